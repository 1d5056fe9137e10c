ALTER TABLE games
    -- What the league's settings were when the game was made, and the computer's level.
    ADD terms      jsonb NOT NULL DEFAULT '{}',
    ADD is_ranked  boolean NOT NULL DEFAULT false,
    -- Lets whoever has it see a private game, and take its open seat.
    ADD share_code text,
    ADD rematch_of uuid REFERENCES games,
    -- How to take the last answer back, for as long as that is allowed.
    ADD undo       jsonb,
    ADD is_warned  boolean NOT NULL DEFAULT false,
    -- The teams that must act next.
    ADD waits_for  uuid[] NOT NULL DEFAULT '{}',
    -- A lobby has a deadline too.
    DROP CONSTRAINT games_check1,
    ADD CHECK (deadline IS NULL OR status IN ('pending', 'active'));
UPDATE games SET deadline = now() + interval '7 days' WHERE status = 'pending';
-- Both, until the game's next change says which.
UPDATE games SET waits_for = array_remove(ARRAY[home_team_id, away_team_id], NULL) WHERE status IN ('pending', 'active');
CREATE UNIQUE INDEX one_rematch_a_game ON games (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX ON games (league_id, created_at, id) WHERE status = 'pending' AND away_team_id IS NULL;
CREATE INDEX ON games (created_at, id) WHERE status = 'active' AND visibility = 'public';

-- Adding one closes the session's sockets, which may show what its user has since lost the right to.
ALTER TABLE sessions ADD generation integer NOT NULL DEFAULT 0;
ALTER TABLE teams ADD standing_orders jsonb NOT NULL DEFAULT '{}';
ALTER TABLE game_rewards ADD rating_change integer NOT NULL DEFAULT 0;

-- A team has room for one more manager, so it has one invitation at most.
CREATE TABLE team_invitations (
    team_id    uuid PRIMARY KEY REFERENCES teams,
    user_id    uuid NOT NULL REFERENCES users,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON team_invitations (user_id);

CREATE TABLE chat_messages (
    game_id    uuid NOT NULL REFERENCES games,
    number     integer NOT NULL CHECK (number >= 1),
    user_id    uuid NOT NULL REFERENCES users,
    team_id    uuid NOT NULL REFERENCES teams,
    text       text NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (game_id, number)
);

CREATE TABLE match_tickets (
    id         uuid PRIMARY KEY,
    league_id  uuid NOT NULL REFERENCES leagues,
    team_id    uuid NOT NULL REFERENCES teams,
    user_id    uuid NOT NULL REFERENCES users,
    -- The deck may be deleted while the ticket waits.
    deck_id    uuid NOT NULL,
    mode       text NOT NULL CHECK (mode IN ('live', 'async')),
    is_ranked  boolean NOT NULL,
    status     text NOT NULL,
    game_id    uuid REFERENCES games CHECK ((status = 'matched') = (game_id IS NOT NULL)),
    connection text NOT NULL,
    created_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX one_waiting_ticket_a_team ON match_tickets (team_id) WHERE status = 'waiting';

-- Each node's word on who has a socket open, and how many watch each game. It is given afresh every second.
CREATE UNLOGGED TABLE nodes (
    id        uuid PRIMARY KEY,
    seen_at   timestamptz NOT NULL,
    users     uuid[] NOT NULL,
    audiences jsonb NOT NULL
);
CREATE VIEW live_nodes AS SELECT * FROM nodes WHERE seen_at > now() - interval '5 seconds';

-- Both sides of each live game in play, and each side of an async one for which the coach has taken over.
CREATE TABLE attendance (
    game_id        uuid NOT NULL REFERENCES games,
    team_id        uuid NOT NULL REFERENCES teams,
    state          text NOT NULL,
    since          timestamptz NOT NULL,
    return_seconds integer NOT NULL,
    PRIMARY KEY (game_id, team_id)
);
