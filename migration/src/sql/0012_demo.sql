-- The teams that the demo runs. Their users have no password or address, so nobody can sign in to one.
CREATE TABLE demo_clubs (
    team_id   uuid PRIMARY KEY REFERENCES teams,
    user_id   uuid NOT NULL UNIQUE REFERENCES users,
    league_id uuid NOT NULL REFERENCES leagues,
    name      text NOT NULL,
    UNIQUE (league_id, name)
);

-- The games between two of them.
CREATE VIEW exhibitions AS
SELECT id, league_id, status, home_team_id, away_team_id, sequence, decision, created_at, ended_at FROM games
WHERE home_team_id IN (SELECT team_id FROM demo_clubs) AND away_team_id IN (SELECT team_id FROM demo_clubs);

-- A demo plays over a thousand a day, so the events of a finished one are the only ones that may be deleted.
CREATE FUNCTION refuse_unless_exhibition() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM exhibitions WHERE id = OLD.game_id AND ended_at IS NOT NULL) THEN
        RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
    END IF;
    RETURN OLD;
END $$;
DROP TRIGGER append_only ON game_events;
CREATE TRIGGER append_only BEFORE UPDATE ON game_events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER kept BEFORE DELETE ON game_events
    FOR EACH ROW EXECUTE FUNCTION refuse_unless_exhibition();
