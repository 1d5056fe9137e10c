CREATE TABLE games (
    id             uuid PRIMARY KEY,
    league_id      uuid NOT NULL,
    league_version integer NOT NULL,
    mode           text NOT NULL CHECK (mode IN ('live', 'async', 'vs_ai')),
    visibility     text NOT NULL CHECK (visibility IN ('public', 'private')),
    status         text NOT NULL CHECK (status IN ('pending', 'active', 'completed', 'abandoned')),
    home_team_id   uuid NOT NULL REFERENCES teams,
    -- Null when the computer is the visitor.
    away_team_id   uuid REFERENCES teams,
    seed           bytea NOT NULL CHECK (length(seed) = 32),
    -- Of `seats`, `clock` and `state`.
    format         smallint NOT NULL,
    seats          jsonb NOT NULL,
    clock          jsonb,
    state          jsonb,
    -- Every write checks it and adds one.
    version        integer NOT NULL,
    -- The number of the last event, and of the pending decision.
    sequence       integer NOT NULL,
    decision       integer NOT NULL,
    deadline       timestamptz,
    -- When the game's one pending deadline check runs.
    check_at       timestamptz,
    created_at     timestamptz NOT NULL,
    started_at     timestamptz,
    ended_at       timestamptz,
    FOREIGN KEY (league_id, league_version) REFERENCES league_versions,
    CHECK (home_team_id <> away_team_id),
    CHECK (deadline IS NULL OR status = 'active')
);
CREATE INDEX ON games (home_team_id, created_at, id);
CREATE INDEX ON games (away_team_id, created_at, id);
CREATE INDEX ON games (deadline) WHERE deadline IS NOT NULL;

-- The rules and the copies of both sides' cards, written once when the game starts.
CREATE TABLE game_setups (
    game_id uuid PRIMARY KEY REFERENCES games,
    format  smallint NOT NULL,
    copies  jsonb NOT NULL
);

CREATE TABLE game_events (
    game_id    uuid NOT NULL REFERENCES games,
    sequence   integer NOT NULL CHECK (sequence >= 1),
    format     smallint NOT NULL,
    kind       text NOT NULL,
    event      jsonb NOT NULL,
    -- On an answer: the decision that it answers, and the manager who gave it, if one did.
    decision   integer,
    user_id    uuid,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (game_id, sequence)
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON game_events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- When any node was last known to be up. A gap is an outage, and is charged to no game's clock.
CREATE TABLE heartbeat (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    beat_at  timestamptz NOT NULL
);
INSERT INTO heartbeat (beat_at) VALUES (now());
