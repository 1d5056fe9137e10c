ALTER TABLE card_sets
    -- Whose commissioners may import into it. Only the operator changes a set without one.
    ADD league_id uuid REFERENCES leagues,
    -- Every import that changes a card adds one, so that no node draws from a stale copy.
    ADD revision  integer NOT NULL DEFAULT 1;
UPDATE card_templates SET card = card || jsonb_build_object('lahman_id', card -> 'player');

-- Each has a session of its own, so whatever ends a user's sessions ends their tokens.
CREATE TABLE api_tokens (
    id         uuid PRIMARY KEY,
    session_id uuid NOT NULL UNIQUE REFERENCES sessions ON DELETE CASCADE,
    user_id    uuid NOT NULL REFERENCES users,
    hash       bytea NOT NULL UNIQUE,
    name       text NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON api_tokens (user_id);

-- A completed game's official result: the one on the field, until a commissioner corrects it.
CREATE TABLE game_results (
    game_id     uuid PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    is_home_win boolean NOT NULL,
    home_runs   integer NOT NULL CHECK (home_runs >= 0),
    away_runs   integer NOT NULL CHECK (away_runs >= 0),
    corrections integer NOT NULL
);

-- Writers take turns, so positions are in the order of commits and a reader that resumes misses none.
CREATE TABLE result_feed (
    position    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    game_id     uuid NOT NULL REFERENCES game_results ON DELETE CASCADE,
    corrections integer NOT NULL,
    created_at  timestamptz NOT NULL,
    UNIQUE (game_id, corrections)
);

-- One man's part in one game. The computer's men have no team or card.
CREATE TABLE stat_lines (
    game_id           uuid NOT NULL REFERENCES game_results ON DELETE CASCADE,
    is_home           boolean NOT NULL,
    roster_slot       smallint NOT NULL,
    league_id         uuid NOT NULL,
    team_id           uuid,
    card_id           uuid,
    template_id       uuid,
    plate_appearances integer NOT NULL,
    at_bats           integer NOT NULL,
    hits              integer NOT NULL,
    doubles           integer NOT NULL,
    triples           integer NOT NULL,
    home_runs         integer NOT NULL,
    runs_batted_in    integer NOT NULL,
    walks             integer NOT NULL,
    intentional_walks integer NOT NULL,
    strikeouts        integer NOT NULL,
    sacrifice_hits    integer NOT NULL,
    sacrifice_flies   integer NOT NULL,
    double_plays      integer NOT NULL,
    runs              integer NOT NULL,
    stolen_bases      integer NOT NULL,
    caught_stealing   integer NOT NULL,
    games_pitched     integer NOT NULL,
    games_started     integer NOT NULL,
    outs_pitched      integer NOT NULL,
    batters_faced     integer NOT NULL,
    hits_allowed      integer NOT NULL,
    runs_allowed      integer NOT NULL,
    earned_runs       integer NOT NULL,
    walks_allowed     integer NOT NULL,
    strikeouts_thrown integer NOT NULL,
    home_runs_allowed integer NOT NULL,
    wins              integer NOT NULL,
    losses            integer NOT NULL,
    saves             integer NOT NULL,
    PRIMARY KEY (game_id, is_home, roster_slot)
);
CREATE INDEX ON stat_lines (league_id);
CREATE INDEX ON stat_lines (team_id);
CREATE INDEX ON stat_lines (card_id);
CREATE INDEX ON stat_lines (template_id);

CREATE INDEX ON games (league_id, created_at, id);
CREATE INDEX ON games (league_id, ended_at, id) WHERE ended_at IS NOT NULL;
CREATE INDEX ON teams (league_id, rating, id);

INSERT INTO apalis.jobs (id, job_type, job, run_at, max_attempts)
SELECT apalis.generate_ulid(), 'record_result', convert_to(json_build_object('game', id)::text, 'UTF8'), now(), 13
FROM games WHERE status = 'completed';
