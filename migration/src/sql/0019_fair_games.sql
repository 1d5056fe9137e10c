-- Each save raises it, so that a change made from an older copy of a deck can be refused.
ALTER TABLE decks ADD COLUMN version integer NOT NULL DEFAULT 1;

-- A result that has no game says here whether it is a forfeit, and when it was given.
ALTER TABLE fixtures ADD COLUMN forfeit text, ADD COLUMN awarded_at timestamptz;
UPDATE fixtures SET forfeit = 'awarded'
WHERE is_overdue AND game_id IS NULL AND result -> 'runs' = '{"home": 0, "away": 0}';
CREATE INDEX ON fixtures (home_team_id) WHERE game_id IS NULL AND result IS NOT NULL;
CREATE INDEX ON fixtures (away_team_id) WHERE game_id IS NULL AND result IS NOT NULL;

-- Finds the live games that a team is playing, without a look at all that it has played.
CREATE INDEX ON attendance (team_id);
