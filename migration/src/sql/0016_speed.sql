-- With no index on what every turn changes, and room in its page, a turn rewrites its row and nothing else.
DROP INDEX games_deadline_idx;
UPDATE games SET check_at = deadline WHERE deadline IS NOT NULL AND (check_at IS NULL OR check_at > deadline);
CREATE INDEX ON games (check_at) WHERE check_at IS NOT NULL;
-- A row is a little over the size at which Postgres would compress it at every turn.
ALTER TABLE games SET (fillfactor = 70, toast_tuple_target = 4080);

-- These are written at every turn and read whole. As `json` they are half the size, and Postgres has only to check them.
ALTER TABLE games ALTER seats TYPE json, ALTER clock TYPE json, ALTER state TYPE json, ALTER undo TYPE json;
-- Only the statement that updates a game inserts its events, and the key was checked again for each.
ALTER TABLE game_events ALTER event TYPE json, DROP CONSTRAINT game_events_game_id_fkey;

CREATE INDEX ON listings (league_id, points, id) WHERE status = 'active';
CREATE INDEX ON listings (league_id, rarity, id) WHERE status = 'active';
-- For each order of the market again, within one template and rarity: see `market::search`.
CREATE INDEX ON listings (league_id, template_id, rarity, id) INCLUDE (expires_at) WHERE status = 'active';
CREATE INDEX ON listings (league_id, template_id, rarity, price, id) INCLUDE (expires_at) WHERE status = 'active';
CREATE INDEX ON listings (league_id, template_id, rarity, points, id) INCLUDE (expires_at) WHERE status = 'active';
CREATE INDEX ON listings (league_id, template_id, rarity, created_at, id) INCLUDE (expires_at) WHERE status = 'active';

-- The sums of `stat_lines` over all of a league's public games, for its leaderboards.
CREATE TABLE stat_totals (
    league_id uuid NOT NULL,
    -- The column of `stat_lines` that `subject` is from.
    kind      text NOT NULL CHECK (kind IN ('card_id', 'template_id', 'team_id')),
    subject   uuid NOT NULL,
    games     bigint NOT NULL,
    plate_appearances bigint NOT NULL, at_bats bigint NOT NULL, hits bigint NOT NULL, doubles bigint NOT NULL,
    triples bigint NOT NULL, home_runs bigint NOT NULL, runs_batted_in bigint NOT NULL, walks bigint NOT NULL,
    intentional_walks bigint NOT NULL, strikeouts bigint NOT NULL, sacrifice_hits bigint NOT NULL,
    sacrifice_flies bigint NOT NULL, double_plays bigint NOT NULL, runs bigint NOT NULL, stolen_bases bigint NOT NULL,
    caught_stealing bigint NOT NULL, games_pitched bigint NOT NULL, games_started bigint NOT NULL, outs_pitched bigint NOT NULL,
    batters_faced bigint NOT NULL, hits_allowed bigint NOT NULL, runs_allowed bigint NOT NULL, earned_runs bigint NOT NULL,
    walks_allowed bigint NOT NULL, strikeouts_thrown bigint NOT NULL, home_runs_allowed bigint NOT NULL, wins bigint NOT NULL,
    losses bigint NOT NULL, saves bigint NOT NULL,
    PRIMARY KEY (subject, kind, league_id)
);

-- `times` is 1 once the games' lines are written, and -1 before they are deleted. Rows are locked in one order.
CREATE FUNCTION add_to_stat_totals(game_ids uuid[], times integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO stat_totals AS old
    SELECT stat_lines.league_id, kind, subject, times * count(DISTINCT game_id),
        times * sum(plate_appearances), times * sum(at_bats), times * sum(hits), times * sum(doubles), times * sum(triples),
        times * sum(home_runs), times * sum(runs_batted_in), times * sum(walks), times * sum(intentional_walks),
        times * sum(strikeouts), times * sum(sacrifice_hits), times * sum(sacrifice_flies), times * sum(double_plays),
        times * sum(runs), times * sum(stolen_bases), times * sum(caught_stealing), times * sum(games_pitched),
        times * sum(games_started), times * sum(outs_pitched), times * sum(batters_faced), times * sum(hits_allowed),
        times * sum(runs_allowed), times * sum(earned_runs), times * sum(walks_allowed), times * sum(strikeouts_thrown),
        times * sum(home_runs_allowed), times * sum(wins), times * sum(losses), times * sum(saves)
    FROM stat_lines JOIN games ON games.id = game_id,
        LATERAL (VALUES ('card_id', card_id), ('template_id', template_id), ('team_id', team_id)) AS groups (kind, subject)
    WHERE game_id = ANY (game_ids) AND visibility = 'public' AND subject IS NOT NULL
    GROUP BY subject, kind, stat_lines.league_id ORDER BY subject, kind, stat_lines.league_id
    ON CONFLICT (subject, kind, league_id) DO UPDATE SET
        games = old.games + excluded.games, plate_appearances = old.plate_appearances + excluded.plate_appearances,
        at_bats = old.at_bats + excluded.at_bats, hits = old.hits + excluded.hits, doubles = old.doubles + excluded.doubles,
        triples = old.triples + excluded.triples, home_runs = old.home_runs + excluded.home_runs,
        runs_batted_in = old.runs_batted_in + excluded.runs_batted_in, walks = old.walks + excluded.walks,
        intentional_walks = old.intentional_walks + excluded.intentional_walks, strikeouts = old.strikeouts + excluded.strikeouts,
        sacrifice_hits = old.sacrifice_hits + excluded.sacrifice_hits,
        sacrifice_flies = old.sacrifice_flies + excluded.sacrifice_flies, double_plays = old.double_plays + excluded.double_plays,
        runs = old.runs + excluded.runs, stolen_bases = old.stolen_bases + excluded.stolen_bases,
        caught_stealing = old.caught_stealing + excluded.caught_stealing,
        games_pitched = old.games_pitched + excluded.games_pitched, games_started = old.games_started + excluded.games_started,
        outs_pitched = old.outs_pitched + excluded.outs_pitched, batters_faced = old.batters_faced + excluded.batters_faced,
        hits_allowed = old.hits_allowed + excluded.hits_allowed, runs_allowed = old.runs_allowed + excluded.runs_allowed,
        earned_runs = old.earned_runs + excluded.earned_runs, walks_allowed = old.walks_allowed + excluded.walks_allowed,
        strikeouts_thrown = old.strikeouts_thrown + excluded.strikeouts_thrown,
        home_runs_allowed = old.home_runs_allowed + excluded.home_runs_allowed, wins = old.wins + excluded.wins,
        losses = old.losses + excluded.losses, saves = old.saves + excluded.saves;
END $$;
SELECT add_to_stat_totals(ARRAY(SELECT game_id FROM game_results), 1);

-- One for each measure, in the words of `stats::leaders`, over those who qualify unless the caller lowers the minimum.
CREATE INDEX ON stat_totals (league_id, kind, hits DESC, subject) WHERE hits >= 1;
CREATE INDEX ON stat_totals (league_id, kind, doubles DESC, subject) WHERE doubles >= 1;
CREATE INDEX ON stat_totals (league_id, kind, triples DESC, subject) WHERE triples >= 1;
CREATE INDEX ON stat_totals (league_id, kind, home_runs DESC, subject) WHERE home_runs >= 1;
CREATE INDEX ON stat_totals (league_id, kind, runs_batted_in DESC, subject) WHERE runs_batted_in >= 1;
CREATE INDEX ON stat_totals (league_id, kind, walks DESC, subject) WHERE walks >= 1;
CREATE INDEX ON stat_totals (league_id, kind, runs DESC, subject) WHERE runs >= 1;
CREATE INDEX ON stat_totals (league_id, kind, stolen_bases DESC, subject) WHERE stolen_bases >= 1;
CREATE INDEX ON stat_totals (league_id, kind, outs_pitched DESC, subject) WHERE outs_pitched >= 1;
CREATE INDEX ON stat_totals (league_id, kind, strikeouts_thrown DESC, subject) WHERE strikeouts_thrown >= 1;
CREATE INDEX ON stat_totals (league_id, kind, wins DESC, subject) WHERE wins >= 1;
CREATE INDEX ON stat_totals (league_id, kind, saves DESC, subject) WHERE saves >= 1;
CREATE INDEX ON stat_totals (league_id, kind, ((hits)::float8 / nullif(at_bats, 0)) DESC, subject)
    WHERE plate_appearances >= 27;
CREATE INDEX ON stat_totals (league_id, kind, ((hits + walks)::float8 / nullif(at_bats + walks + sacrifice_flies, 0)) DESC, subject)
    WHERE plate_appearances >= 27;
CREATE INDEX ON stat_totals (league_id, kind, ((hits + doubles + 2 * triples + 3 * home_runs)::float8 / nullif(at_bats, 0)) DESC, subject)
    WHERE plate_appearances >= 27;
CREATE INDEX ON stat_totals (league_id, kind, ((hits + walks)::float8 / nullif(at_bats + walks + sacrifice_flies, 0)
    + (hits + doubles + 2 * triples + 3 * home_runs)::float8 / nullif(at_bats, 0)) DESC, subject)
    WHERE plate_appearances >= 27;
CREATE INDEX ON stat_totals (league_id, kind, ((stolen_bases)::float8 / nullif(stolen_bases + caught_stealing, 0)) DESC, subject)
    WHERE stolen_bases >= 3;
CREATE INDEX ON stat_totals (league_id, kind, ((27 * earned_runs)::float8 / nullif(outs_pitched, 0)), subject)
    WHERE outs_pitched >= 27;
CREATE INDEX ON stat_totals (league_id, kind, ((3 * walks_allowed + 3 * hits_allowed)::float8 / nullif(outs_pitched, 0)), subject)
    WHERE outs_pitched >= 27;
CREATE INDEX ON stat_totals (league_id, kind, ((27 * strikeouts_thrown)::float8 / nullif(outs_pitched, 0)) DESC, subject)
    WHERE outs_pitched >= 27;
