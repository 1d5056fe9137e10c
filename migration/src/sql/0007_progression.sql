-- The key is what keeps a reward to once for each game and team.
CREATE TABLE game_rewards (
    game_id             uuid NOT NULL REFERENCES games,
    team_id             uuid NOT NULL REFERENCES teams,
    -- Null for the computer.
    opponent_id         uuid REFERENCES teams,
    xp                  integer NOT NULL CHECK (xp >= 0),
    coins               integer NOT NULL CHECK (coins >= 0),
    is_over_daily_limit boolean NOT NULL,
    ended_at            timestamptz NOT NULL,
    PRIMARY KEY (game_id, team_id)
);
CREATE INDEX ON game_rewards (team_id, ended_at);

CREATE TABLE card_careers (
    card_id uuid PRIMARY KEY REFERENCES cards,
    line    jsonb NOT NULL
);

-- What achievements are measured by.
CREATE TABLE user_counters (
    user_id uuid NOT NULL REFERENCES users,
    counter text NOT NULL,
    value   integer NOT NULL,
    PRIMARY KEY (user_id, counter)
);

-- One row for each subject. Later news of it, with a higher `serial`, replaces the earlier.
CREATE TABLE notifications (
    id         uuid PRIMARY KEY,
    user_id    uuid NOT NULL REFERENCES users,
    kind       text NOT NULL,
    subject    text NOT NULL,
    serial     integer NOT NULL,
    message    text NOT NULL,
    created_at timestamptz NOT NULL,
    read_at    timestamptz,
    UNIQUE (user_id, subject)
);
CREATE INDEX ON notifications (user_id, created_at, id);
