-- The logs of cards and coins refer to a team for good, so one that is removed or merged keeps its row.
ALTER TABLE teams
    ADD removed_at     timestamptz,
    ADD merged_into_id uuid REFERENCES teams,
    ADD CHECK (merged_into_id IS NULL OR removed_at IS NOT NULL AND merged_into_id <> id);
CREATE INDEX ON teams (merged_into_id) WHERE merged_into_id IS NOT NULL;

-- Two names with one key read as the same name: they differ only in case, accents, spaces and small marks.
CREATE FUNCTION team_name_key(name text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN lower(translate(
    name,
    'ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöøùúûüýÿ ''’.-_',
    'aaaaaaceeeeiiiinoooooouuuuyaaaaaaceeeeiiiinoooooouuuuyy'
));
CREATE INDEX ON teams (league_id, team_name_key(name), id) WHERE removed_at IS NULL;

-- Set once its result has been changed, to how far its competition had got by then.
ALTER TABLE fixtures ADD correction text CHECK (correction IN ('in_time', 'after_playoffs_began', 'after_finish'));

-- The league's log has the earlier corrections. The first result that is set for a fixture is not one, unless it was imported with one.
WITH corrected AS (
    SELECT fixtures.id, max(admin_log.created_at) AS corrected_at
    FROM fixtures JOIN admin_log
        ON subject = coalesce('game_' || replace(game_id::text, '-', ''), 'fixture_' || replace(fixtures.id::text, '-', ''))
    WHERE action = 'correct_result' AND result IS NOT NULL
    GROUP BY fixtures.id HAVING count(*) > 1 OR awarded_at IS NULL
)
UPDATE fixtures SET correction = CASE
    WHEN is_playoff THEN 'in_time'
    WHEN EXISTS (
        SELECT FROM ledger_transfers
        WHERE reason = 'prize' AND subject = 'competition_' || replace(competition_id::text, '-', '') AND created_at < corrected_at
    ) THEN 'after_finish'
    WHEN EXISTS (
        SELECT FROM fixtures AS playoff LEFT JOIN games ON games.id = playoff.game_id
        WHERE playoff.competition_id = fixtures.competition_id AND playoff.is_playoff
            AND coalesce(games.started_at, playoff.awarded_at) < corrected_at
    ) THEN 'after_playoffs_began'
    ELSE 'in_time'
END
FROM corrected WHERE corrected.id = fixtures.id;
