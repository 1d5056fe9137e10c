-- Games in format 2: see `service::games::storage`. No game is read or rewritten here, and format 1 stays readable.

ALTER TABLE games
    -- The seats, clock, state and undo. Their own columns are then null.
    ADD snapshot bytea,
    -- How a completed game ended. Read it by `ending_of`.
    ADD ending   text,
    -- A release that knows only format 1 fails on this, and so cannot take the game for an empty one.
    ALTER seats SET DEFAULT 'null',
    ADD CONSTRAINT one_format CHECK ((format = 1) = (snapshot IS NULL)) NOT VALID;

-- One of 'last_out', 'walk_off', 'concession' and 'forfeit', in either format. Null unless the game is completed.
CREATE FUNCTION ending_of(game games) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(game.ending, game.state #>> '{phase,over,ending}')
$$;

ALTER TABLE game_setups
    -- In place of `copies`. It is compressed already.
    ADD bytes bytea,
    ALTER bytes SET STORAGE EXTERNAL,
    ALTER copies DROP NOT NULL,
    ADD CONSTRAINT one_format CHECK ((copies IS NULL) <> (bytes IS NULL)) NOT VALID;

-- The events of one change to a game, until the game is packed.
-- Only the statement that updates a game inserts its turn, so no foreign key is checked.
CREATE TABLE game_turns (
    game_id        uuid NOT NULL,
    created_at     timestamptz NOT NULL,
    first_sequence integer NOT NULL,
    last_sequence  integer NOT NULL,
    format         smallint NOT NULL,
    bytes          bytea NOT NULL,
    PRIMARY KEY (game_id, last_sequence),
    CHECK (first_sequence BETWEEN 1 AND last_sequence)
);

-- All the events of a game that is over, in place of its rows of `game_turns` and `game_events`.
CREATE TABLE packed_games (
    game_id       uuid PRIMARY KEY REFERENCES games,
    last_sequence integer NOT NULL,
    format        smallint NOT NULL,
    bytes         bytea NOT NULL
);
-- They are compressed already.
ALTER TABLE packed_games ALTER bytes SET STORAGE EXTERNAL;

-- An event may be deleted only if it has a packed or archived copy, or is of a finished game between the demo's clubs.
CREATE FUNCTION refuse_to_lose_turns() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM (SELECT game_id, max(last_sequence) AS last_sequence FROM deleted GROUP BY game_id) AS gone
        WHERE NOT EXISTS (SELECT FROM packed_games WHERE game_id = gone.game_id AND last_sequence >= gone.last_sequence)
            AND NOT EXISTS (SELECT FROM exhibitions WHERE id = gone.game_id AND ended_at IS NOT NULL)
    ) THEN
        RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER append_only BEFORE UPDATE ON game_turns
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER kept AFTER DELETE ON game_turns REFERENCING OLD TABLE AS deleted
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_lose_turns();

CREATE FUNCTION refuse_unless_exhibition() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM exhibitions WHERE id = OLD.game_id AND ended_at IS NOT NULL) THEN
        RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
    END IF;
    RETURN OLD;
END $$;
CREATE TRIGGER append_only BEFORE UPDATE ON packed_games
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER kept BEFORE DELETE ON packed_games
    FOR EACH ROW EXECUTE FUNCTION refuse_unless_exhibition();

-- This one guards `game_events`.
CREATE OR REPLACE FUNCTION refuse_unless_archived_or_exhibition() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM packed_games WHERE game_id = OLD.game_id AND last_sequence >= OLD.sequence)
        AND NOT EXISTS (SELECT FROM game_archives WHERE game_id = OLD.game_id)
        AND NOT EXISTS (SELECT FROM exhibitions WHERE id = OLD.game_id AND ended_at IS NOT NULL) THEN
        RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
    END IF;
    RETURN OLD;
END $$;
