-- How a league's commissioners corrected its imports: answers, by the keys of their questions.
CREATE TABLE import_choices (
    league_id uuid NOT NULL REFERENCES leagues ON DELETE CASCADE,
    kind      text NOT NULL,
    answers   jsonb NOT NULL,
    PRIMARY KEY (league_id, kind)
);

-- The next three tables hold what imports last wrote. Whatever differs from that is people's work, and stays.

CREATE TABLE imported_teams (
    team_id    uuid PRIMARY KEY REFERENCES teams ON DELETE CASCADE,
    sheet_name text NOT NULL,
    -- Discord ids and user ids. Null if the GMs were replaced by hand and the sheet's are not known.
    managers   text[]
);
INSERT INTO imported_teams (team_id, sheet_name, managers)
SELECT id, name, CASE
    WHEN 'team_' || replace(id::text, '-', '') NOT IN (SELECT subject FROM admin_log WHERE action = 'replace_managers')
    THEN ARRAY(SELECT snowflake FROM team_claims WHERE team_id = teams.id)
END
FROM teams WHERE is_brought_over AND upstream_id IS NULL;

CREATE TABLE imported_fixtures (
    -- A schedule's rows are written anew at each change, so this cannot refer to them.
    fixture_id     uuid PRIMARY KEY,
    competition_id uuid NOT NULL REFERENCES competitions ON DELETE CASCADE,
    deadline       timestamptz,
    result         jsonb
);
CREATE INDEX ON imported_fixtures (competition_id);
-- A fixture that a commissioner has changed gets no row, so all that it holds counts as theirs.
INSERT INTO imported_fixtures (fixture_id, competition_id, deadline, result)
SELECT fixtures.id, competition_id, deadline, result
FROM fixtures JOIN competitions ON competitions.id = competition_id
WHERE status = 'draft' AND game_id IS NULL
    AND 'fixture_' || replace(fixtures.id::text, '-', '') NOT IN (SELECT subject FROM admin_log);

CREATE TABLE roster_decks (
    team_id uuid PRIMARY KEY REFERENCES teams ON DELETE CASCADE,
    -- It outlives the deck, so that one which a GM has deleted is not made again.
    deck_id uuid NOT NULL,
    version integer NOT NULL
);
INSERT INTO roster_decks (team_id, deck_id, version)
SELECT DISTINCT ON (team_id) team_id, decks.id, version
FROM decks JOIN teams ON teams.id = team_id
WHERE is_brought_over AND decks.name = 'Roster' AND EXISTS (
    SELECT FROM card_transfers
    WHERE team_id IN (from_team_id, to_team_id) AND reason IN ('import', 'upstream')
        AND decks.updated_at - card_transfers.created_at BETWEEN '0' AND '2 seconds'
);
