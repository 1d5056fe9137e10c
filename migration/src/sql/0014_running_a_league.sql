-- Null for an act that is in no one league.
ALTER TABLE admin_log ADD league_id uuid REFERENCES leagues;
CREATE INDEX ON admin_log (league_id, created_at, id) WHERE league_id IS NOT NULL;

CREATE TABLE league_invitations (
    league_id uuid NOT NULL REFERENCES leagues,
    user_id   uuid NOT NULL REFERENCES users,
    PRIMARY KEY (user_id, league_id)
);

-- The GMs that a sheet or the league's own service names. Each gets the team at their first Discord sign-in.
CREATE TABLE team_claims (
    team_id    uuid NOT NULL REFERENCES teams,
    snowflake  text NOT NULL,
    claimed_by uuid REFERENCES users,
    PRIMARY KEY (team_id, snowflake)
);
CREATE INDEX ON team_claims (snowflake);
CREATE INDEX ON team_claims (claimed_by);

-- Who has left a team of their own accord, and may have it back.
CREATE TABLE departures (
    user_id uuid NOT NULL REFERENCES users,
    team_id uuid NOT NULL REFERENCES teams,
    PRIMARY KEY (user_id, team_id)
);
CREATE INDEX ON departures (team_id);

ALTER TABLE teams ADD upstream_id text, ADD is_brought_over boolean NOT NULL DEFAULT false;
CREATE UNIQUE INDEX ON teams (league_id, upstream_id) WHERE upstream_id IS NOT NULL;

CREATE TABLE upstream_keys (
    league_id uuid PRIMARY KEY REFERENCES leagues,
    key       text NOT NULL
);

-- The results that the league's own service has yet to take. One that has been given up has no next try.
CREATE TABLE submissions (
    game_id     uuid PRIMARY KEY REFERENCES game_results ON DELETE CASCADE,
    league_id   uuid NOT NULL REFERENCES leagues,
    corrections integer NOT NULL,
    tries       integer NOT NULL,
    next_try_at timestamptz,
    last_error  text
);
CREATE INDEX ON submissions (next_try_at);

CREATE TABLE disputes (
    id         uuid PRIMARY KEY,
    league_id  uuid NOT NULL REFERENCES leagues,
    game_id    uuid NOT NULL REFERENCES games ON DELETE CASCADE,
    -- Of the selection's event.
    sequence   integer NOT NULL,
    team_id    uuid NOT NULL REFERENCES teams,
    -- The cards, the dice and the choice in words, since a commissioner cannot see a private game.
    play       text NOT NULL,
    reason     text NOT NULL,
    status     text NOT NULL CHECK (status IN ('open', 'upheld', 'dismissed')),
    ruling     text,
    created_at timestamptz NOT NULL,
    UNIQUE (game_id, sequence)
);
CREATE INDEX ON disputes (league_id, created_at, id);

ALTER TABLE games
    ADD is_paused   boolean NOT NULL DEFAULT false,
    ADD is_archived boolean NOT NULL DEFAULT false;
CREATE INDEX ON games (league_id, ended_at) WHERE status = 'completed' AND NOT is_archived;

-- An old game's rows of `game_events`, as one value, which Postgres compresses.
CREATE TABLE game_archives (
    game_id uuid PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    events  jsonb NOT NULL
);
CREATE TRIGGER append_only BEFORE UPDATE ON game_archives
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

ALTER FUNCTION refuse_unless_exhibition RENAME TO refuse_unless_archived_or_exhibition;
CREATE OR REPLACE FUNCTION refuse_unless_archived_or_exhibition() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM game_archives WHERE game_id = OLD.game_id)
        AND NOT EXISTS (SELECT FROM exhibitions WHERE id = OLD.game_id AND ended_at IS NOT NULL) THEN
        RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
    END IF;
    RETURN OLD;
END $$;
