ALTER TABLE users ADD display_name text;
ALTER TABLE achievements ADD claimed_at timestamptz;

-- Where a game's result came from. All but the costs are in the home side's win probability.
CREATE TABLE game_reviews (
    game_id        uuid PRIMARY KEY REFERENCES game_results ON DELETE CASCADE,
    opening        double precision NOT NULL,
    dice           double precision NOT NULL,
    home_decisions double precision NOT NULL,
    away_decisions double precision NOT NULL,
    -- What each side gave up against its best options.
    home_cost      double precision NOT NULL,
    away_cost      double precision NOT NULL,
    -- These three have an element for each play.
    sequences      integer[] NOT NULL,
    chances        real[] NOT NULL,
    leverages      real[] NOT NULL
);

CREATE TABLE costly_choices (
    game_id       uuid NOT NULL REFERENCES game_reviews ON DELETE CASCADE,
    sequence      integer NOT NULL,
    is_home       boolean NOT NULL,
    inning        integer NOT NULL,
    is_bottom     boolean NOT NULL,
    is_by_manager boolean NOT NULL,
    cost          double precision NOT NULL,
    chosen        text NOT NULL,
    better        text NOT NULL,
    PRIMARY KEY (game_id, sequence)
);

-- The decisions that one user made in person in one game.
CREATE TABLE manager_reviews (
    game_id   uuid NOT NULL REFERENCES game_reviews ON DELETE CASCADE,
    user_id   uuid NOT NULL REFERENCES users,
    ended_at  timestamptz NOT NULL,
    decisions integer NOT NULL,
    cost      double precision NOT NULL,
    PRIMARY KEY (game_id, user_id)
);
CREATE INDEX ON manager_reviews (user_id, ended_at, game_id);

CREATE TABLE season_odds (
    competition_id uuid PRIMARY KEY REFERENCES competitions ON DELETE CASCADE,
    -- A digest of the results that the odds follow from.
    basis          bytea NOT NULL,
    -- These four have an element for each team.
    team_ids       uuid[] NOT NULL,
    playoffs       double precision[] NOT NULL,
    divisions      double precision[] NOT NULL,
    titles         double precision[] NOT NULL
);

CREATE TABLE news (
    id             uuid PRIMARY KEY,
    league_id      uuid NOT NULL REFERENCES leagues,
    kind           text NOT NULL,
    headline       text NOT NULL,
    text           text NOT NULL,
    game_id        uuid REFERENCES game_results ON DELETE CASCADE,
    -- News of a season has a key, by which it is found again after a correction.
    competition_id uuid REFERENCES competitions ON DELETE CASCADE,
    key            text,
    team_id        uuid,
    other_team_id  uuid,
    card_id        uuid,
    author_id      uuid REFERENCES users,
    is_pinned      boolean NOT NULL,
    created_at     timestamptz NOT NULL,
    UNIQUE (competition_id, key)
);
CREATE INDEX ON news (league_id, created_at, id);
CREATE INDEX ON news (league_id) WHERE is_pinned;
CREATE INDEX ON news (game_id) WHERE game_id IS NOT NULL;
CREATE INDEX ON news (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX ON news (team_id);
CREATE INDEX ON news (other_team_id);

-- The operator's notice to everyone. There is one at most.
CREATE TABLE server_notice (
    is_only    boolean PRIMARY KEY CHECK (is_only),
    text       text NOT NULL,
    expires_at timestamptz
);

CREATE TABLE spectator_messages (
    game_id    uuid NOT NULL REFERENCES games ON DELETE CASCADE,
    number     integer NOT NULL,
    -- Each message and each deletion takes the game's next revision.
    revision   integer NOT NULL,
    user_id    uuid NOT NULL REFERENCES users,
    -- Null once it is deleted.
    text       text,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (game_id, number),
    UNIQUE (game_id, revision)
);
CREATE INDEX ON spectator_messages (user_id);

CREATE TABLE chat_mutes (
    league_id  uuid NOT NULL REFERENCES leagues,
    user_id    uuid NOT NULL REFERENCES users,
    -- Null until a commissioner lifts it.
    expires_at timestamptz,
    PRIMARY KEY (league_id, user_id)
);

-- What a card's player did, or as a pitcher allowed, in the real season. A hit batsman is a walk.
CREATE TABLE real_lines (
    set_id          uuid NOT NULL REFERENCES card_sets ON DELETE CASCADE,
    key             text NOT NULL,
    at_bats         bigint NOT NULL,
    hits            bigint NOT NULL,
    total_bases     bigint NOT NULL,
    walks           bigint NOT NULL,
    sacrifice_flies bigint NOT NULL,
    PRIMARY KEY (set_id, key)
);

CREATE INDEX ON season_rosters (team_id);
CREATE INDEX ON cards (template_id, acquired_at, id) INCLUDE (team_id) WHERE team_id IS NOT NULL;
CREATE INDEX ON games (league_id, created_at, id) WHERE status = 'active' AND visibility = 'public';

-- Earlier games get their splits and reviews, the latest first, and seasons under way get their odds.
INSERT INTO apalis.jobs (id, job_type, job, run_at, max_attempts)
SELECT apalis.generate_ulid(), 'review_games', convert_to(json_build_object('games', json_agg(game_id))::text, 'UTF8'),
    now() + batch * interval '5 seconds', 13
FROM (SELECT game_id, (row_number() OVER (ORDER BY game_id DESC) - 1) / 20 AS batch FROM game_results) AS batches
GROUP BY batch;

INSERT INTO apalis.jobs (id, job_type, job, run_at, max_attempts)
SELECT apalis.generate_ulid(), 'update_race', convert_to(json_build_object('competition', id)::text, 'UTF8'), now(), 13
FROM competitions WHERE status = 'active';
