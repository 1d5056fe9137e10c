-- A generated set's own numbers for the contests.
ALTER TABLE card_sets ADD era jsonb;

-- Earlier games had no misplays and named no fielders, so 0 is right for them.
ALTER TABLE stat_lines
    ADD hit_by_pitch integer NOT NULL DEFAULT 0, ADD reached_on_interference integer NOT NULL DEFAULT 0,
    ADD hit_batters integer NOT NULL DEFAULT 0, ADD wild_pitches integer NOT NULL DEFAULT 0,
    ADD balks integer NOT NULL DEFAULT 0, ADD putouts integer NOT NULL DEFAULT 0,
    ADD assists integer NOT NULL DEFAULT 0, ADD errors integer NOT NULL DEFAULT 0,
    ADD double_plays_turned integer NOT NULL DEFAULT 0, ADD passed_balls integer NOT NULL DEFAULT 0;
ALTER TABLE stat_totals
    ADD hit_by_pitch bigint NOT NULL DEFAULT 0, ADD reached_on_interference bigint NOT NULL DEFAULT 0,
    ADD hit_batters bigint NOT NULL DEFAULT 0, ADD wild_pitches bigint NOT NULL DEFAULT 0,
    ADD balks bigint NOT NULL DEFAULT 0, ADD putouts bigint NOT NULL DEFAULT 0, ADD assists bigint NOT NULL DEFAULT 0,
    ADD errors bigint NOT NULL DEFAULT 0, ADD double_plays_turned bigint NOT NULL DEFAULT 0,
    ADD passed_balls bigint NOT NULL DEFAULT 0;

-- `times` is 1 once the games' lines are written, and -1 before they are deleted. Rows are locked in one order.
CREATE OR REPLACE FUNCTION add_to_stat_totals(game_ids uuid[], times integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO stat_totals AS old (
        league_id, kind, subject, games, plate_appearances, at_bats, hits, doubles, triples, home_runs,
        runs_batted_in, walks, intentional_walks, strikeouts, sacrifice_hits, sacrifice_flies, double_plays, runs,
        stolen_bases, caught_stealing, games_pitched, games_started, outs_pitched, batters_faced, hits_allowed,
        runs_allowed, earned_runs, walks_allowed, strikeouts_thrown, home_runs_allowed, wins, losses, saves,
        hit_by_pitch, reached_on_interference, hit_batters, wild_pitches, balks, putouts, assists, errors,
        double_plays_turned, passed_balls
    )
    SELECT stat_lines.league_id, kind, subject, times * count(DISTINCT game_id),
        times * sum(plate_appearances), times * sum(at_bats), times * sum(hits), times * sum(doubles),
        times * sum(triples), times * sum(home_runs), times * sum(runs_batted_in), times * sum(walks),
        times * sum(intentional_walks), times * sum(strikeouts), times * sum(sacrifice_hits),
        times * sum(sacrifice_flies), times * sum(double_plays), times * sum(runs), times * sum(stolen_bases),
        times * sum(caught_stealing), times * sum(games_pitched), times * sum(games_started),
        times * sum(outs_pitched), times * sum(batters_faced), times * sum(hits_allowed), times * sum(runs_allowed),
        times * sum(earned_runs), times * sum(walks_allowed), times * sum(strikeouts_thrown),
        times * sum(home_runs_allowed), times * sum(wins), times * sum(losses), times * sum(saves),
        times * sum(hit_by_pitch), times * sum(reached_on_interference), times * sum(hit_batters),
        times * sum(wild_pitches), times * sum(balks), times * sum(putouts), times * sum(assists),
        times * sum(errors), times * sum(double_plays_turned), times * sum(passed_balls)
    FROM stat_lines JOIN games ON games.id = game_id,
        LATERAL (VALUES ('card_id', card_id), ('template_id', template_id), ('team_id', team_id)) AS groups (kind, subject)
    WHERE game_id = ANY (game_ids) AND visibility = 'public' AND subject IS NOT NULL
    GROUP BY subject, kind, stat_lines.league_id ORDER BY subject, kind, stat_lines.league_id
    ON CONFLICT (subject, kind, league_id) DO UPDATE SET
        games = old.games + excluded.games, plate_appearances = old.plate_appearances + excluded.plate_appearances,
        at_bats = old.at_bats + excluded.at_bats, hits = old.hits + excluded.hits,
        doubles = old.doubles + excluded.doubles, triples = old.triples + excluded.triples,
        home_runs = old.home_runs + excluded.home_runs, runs_batted_in = old.runs_batted_in + excluded.runs_batted_in,
        walks = old.walks + excluded.walks, intentional_walks = old.intentional_walks + excluded.intentional_walks,
        strikeouts = old.strikeouts + excluded.strikeouts,
        sacrifice_hits = old.sacrifice_hits + excluded.sacrifice_hits,
        sacrifice_flies = old.sacrifice_flies + excluded.sacrifice_flies,
        double_plays = old.double_plays + excluded.double_plays, runs = old.runs + excluded.runs,
        stolen_bases = old.stolen_bases + excluded.stolen_bases,
        caught_stealing = old.caught_stealing + excluded.caught_stealing,
        games_pitched = old.games_pitched + excluded.games_pitched,
        games_started = old.games_started + excluded.games_started,
        outs_pitched = old.outs_pitched + excluded.outs_pitched,
        batters_faced = old.batters_faced + excluded.batters_faced,
        hits_allowed = old.hits_allowed + excluded.hits_allowed,
        runs_allowed = old.runs_allowed + excluded.runs_allowed, earned_runs = old.earned_runs + excluded.earned_runs,
        walks_allowed = old.walks_allowed + excluded.walks_allowed,
        strikeouts_thrown = old.strikeouts_thrown + excluded.strikeouts_thrown,
        home_runs_allowed = old.home_runs_allowed + excluded.home_runs_allowed, wins = old.wins + excluded.wins,
        losses = old.losses + excluded.losses, saves = old.saves + excluded.saves,
        hit_by_pitch = old.hit_by_pitch + excluded.hit_by_pitch,
        reached_on_interference = old.reached_on_interference + excluded.reached_on_interference,
        hit_batters = old.hit_batters + excluded.hit_batters, wild_pitches = old.wild_pitches + excluded.wild_pitches,
        balks = old.balks + excluded.balks, putouts = old.putouts + excluded.putouts,
        assists = old.assists + excluded.assists, errors = old.errors + excluded.errors,
        double_plays_turned = old.double_plays_turned + excluded.double_plays_turned,
        passed_balls = old.passed_balls + excluded.passed_balls;
END $$;

-- OBP and OPS now count hit batsmen. An index serves only the very words of `stats::leaders`.
DO $$
DECLARE name text;
BEGIN
    FOR name IN
        SELECT indexname FROM pg_indexes
        WHERE schemaname = current_schema() AND tablename = 'stat_totals' AND indexdef LIKE '%sacrifice_flies%'
    LOOP
        EXECUTE format('DROP INDEX %I', name);
    END LOOP;
END $$;
CREATE INDEX stat_totals_on_base ON stat_totals (league_id, kind,
    ((hits + walks + hit_by_pitch)::float8 / nullif(at_bats + walks + hit_by_pitch + sacrifice_flies, 0)) DESC, subject)
    WHERE plate_appearances >= 27;
CREATE INDEX stat_totals_on_base_plus_slugging ON stat_totals (league_id, kind,
    ((hits + walks + hit_by_pitch)::float8 / nullif(at_bats + walks + hit_by_pitch + sacrifice_flies, 0)
    + (hits + doubles + 2 * triples + 3 * home_runs)::float8 / nullif(at_bats, 0)) DESC, subject)
    WHERE plate_appearances >= 27;
CREATE INDEX ON stat_totals (league_id, kind, hit_by_pitch DESC, subject) WHERE hit_by_pitch >= 1;
CREATE INDEX ON stat_totals (league_id, kind, wild_pitches DESC, subject) WHERE wild_pitches >= 1;
CREATE INDEX ON stat_totals (league_id, kind, assists DESC, subject) WHERE assists >= 1;
CREATE INDEX ON stat_totals (league_id, kind, errors DESC, subject) WHERE errors >= 1;
