-- Win probability added and leverage are in millionths, so that they add up exactly. A job fills them in.
-- Each element of `splits` is a count times 65536, plus a split's number times 256, plus a stat's place in its list.
-- `splits` is null in an older game until that job has reached it.
ALTER TABLE stat_lines
    ADD ended_at timestamptz,
    ADD splits integer[],
    ADD batting_chance_added integer NOT NULL DEFAULT 0, ADD batting_leverage integer NOT NULL DEFAULT 0,
    ADD pitching_chance_added integer NOT NULL DEFAULT 0, ADD pitching_leverage integer NOT NULL DEFAULT 0;

DROP INDEX stat_lines_card_id_idx, stat_lines_template_id_idx;
UPDATE stat_lines SET ended_at = games.ended_at FROM games WHERE games.id = game_id;
ALTER TABLE stat_lines ALTER ended_at SET NOT NULL;
CREATE INDEX ON stat_lines (card_id, ended_at);
CREATE INDEX ON stat_lines (template_id, league_id, ended_at);
-- A template may have thousands of lines, so its best games are kept in order.
CREATE INDEX ON stat_lines (template_id, league_id, (batting_chance_added + pitching_chance_added))
    WHERE batting_chance_added + pitching_chance_added > 0;

-- The leaderboards' totals are now kept for each calendar year as well. Year 0 is all time.
TRUNCATE stat_totals;
ALTER TABLE stat_totals
    ADD year integer NOT NULL,
    ADD batting_chance_added bigint NOT NULL, ADD batting_leverage bigint NOT NULL,
    ADD pitching_chance_added bigint NOT NULL, ADD pitching_leverage bigint NOT NULL,
    DROP CONSTRAINT stat_totals_pkey;
DO $$
DECLARE
    old record;
BEGIN
    FOR old IN SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = current_schema() AND tablename = 'stat_totals'
    LOOP
        EXECUTE format('DROP INDEX %I', old.indexname);
        EXECUTE replace(old.indexdef, '(league_id, kind, ', '(league_id, kind, year, ');
    END LOOP;
END $$;
ALTER TABLE stat_totals ADD PRIMARY KEY (subject, kind, league_id, year);

-- Adds the games' counts so many `times`, and their win probability and leverage so many `impact_times`.
-- Rows are locked in one order.
CREATE FUNCTION add_to_stat_totals(game_ids uuid[], times integer, impact_times integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO stat_totals AS old (
        league_id, kind, subject, year, games,
        plate_appearances, at_bats, hits, doubles, triples, home_runs, runs_batted_in, walks, intentional_walks,
        strikeouts, sacrifice_hits, sacrifice_flies, double_plays, runs, stolen_bases, caught_stealing, games_pitched,
        games_started, outs_pitched, batters_faced, hits_allowed, runs_allowed, earned_runs, walks_allowed,
        strikeouts_thrown, home_runs_allowed, wins, losses, saves, hit_by_pitch, reached_on_interference, hit_batters,
        wild_pitches, balks, putouts, assists, errors, double_plays_turned, passed_balls, batting_chance_added,
        batting_leverage, pitching_chance_added, pitching_leverage
    )
    SELECT stat_lines.league_id, kind, subject, year, times * count(DISTINCT game_id),
        times * sum(plate_appearances), times * sum(at_bats), times * sum(hits), times * sum(doubles),
        times * sum(triples), times * sum(home_runs), times * sum(runs_batted_in), times * sum(walks),
        times * sum(intentional_walks), times * sum(strikeouts), times * sum(sacrifice_hits),
        times * sum(sacrifice_flies), times * sum(double_plays), times * sum(runs), times * sum(stolen_bases),
        times * sum(caught_stealing), times * sum(games_pitched), times * sum(games_started), times * sum(outs_pitched),
        times * sum(batters_faced), times * sum(hits_allowed), times * sum(runs_allowed), times * sum(earned_runs),
        times * sum(walks_allowed), times * sum(strikeouts_thrown), times * sum(home_runs_allowed), times * sum(wins),
        times * sum(losses), times * sum(saves), times * sum(hit_by_pitch), times * sum(reached_on_interference),
        times * sum(hit_batters), times * sum(wild_pitches), times * sum(balks), times * sum(putouts),
        times * sum(assists), times * sum(errors), times * sum(double_plays_turned), times * sum(passed_balls),
        impact_times * sum(batting_chance_added), impact_times * sum(batting_leverage),
        impact_times * sum(pitching_chance_added), impact_times * sum(pitching_leverage)
    FROM stat_lines JOIN games ON games.id = game_id,
        LATERAL (VALUES ('card_id', card_id), ('template_id', template_id), ('team_id', team_id)) AS groups (kind, subject),
        LATERAL (VALUES (0), (extract(year FROM games.ended_at AT TIME ZONE 'UTC')::integer)) AS years (year)
    WHERE game_id = ANY (game_ids) AND visibility = 'public' AND subject IS NOT NULL
    GROUP BY subject, kind, stat_lines.league_id, year
    ORDER BY subject, kind, stat_lines.league_id, year
    ON CONFLICT (subject, kind, league_id, year) DO UPDATE SET
        games = old.games + excluded.games,
        plate_appearances = old.plate_appearances + excluded.plate_appearances,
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
        passed_balls = old.passed_balls + excluded.passed_balls,
        batting_chance_added = old.batting_chance_added + excluded.batting_chance_added,
        batting_leverage = old.batting_leverage + excluded.batting_leverage,
        pitching_chance_added = old.pitching_chance_added + excluded.pitching_chance_added,
        pitching_leverage = old.pitching_leverage + excluded.pitching_leverage;
END $$;

-- `times` is 1 once the games' lines are written, and -1 before they are deleted.
CREATE OR REPLACE FUNCTION add_to_stat_totals(game_ids uuid[], times integer) RETURNS void LANGUAGE sql AS $$
    SELECT add_to_stat_totals(game_ids, times, times)
$$;

-- The sums of `stat_lines` over the games that have all of the columns down to `is_on_leaderboards` in common.
-- Any season, year, team or split is the sum of a few of these.
CREATE TABLE stat_parts (
    -- A digest of those columns, some of which may be null.
    id                 uuid PRIMARY KEY,
    -- A player's part is of one card in one team, and a template's of all its copies.
    -- A team's part has no card or template, and a league's no team either.
    kind               text NOT NULL CHECK (kind IN ('player', 'template', 'team', 'league')),
    league_id          uuid NOT NULL,
    team_id            uuid,
    card_id            uuid,
    template_id        uuid,
    competition_id     uuid,
    is_playoff         boolean,
    year               integer NOT NULL,
    is_home            boolean NOT NULL,
    -- The teams whose managers may see these games. Null if anyone may.
    private_to         uuid[],
    is_on_leaderboards boolean NOT NULL,
    -- When the latest of the games ended.
    ended_at           timestamptz NOT NULL,
    games              integer NOT NULL,
    -- The away games that the same template or league also has in a part of the home side.
    repeated_games     integer NOT NULL,
    plate_appearances integer NOT NULL, at_bats integer NOT NULL, hits integer NOT NULL, doubles integer NOT NULL,
    triples integer NOT NULL, home_runs integer NOT NULL, runs_batted_in integer NOT NULL, walks integer NOT NULL,
    intentional_walks integer NOT NULL, strikeouts integer NOT NULL, sacrifice_hits integer NOT NULL,
    sacrifice_flies integer NOT NULL, double_plays integer NOT NULL, runs integer NOT NULL,
    stolen_bases integer NOT NULL, caught_stealing integer NOT NULL, games_pitched integer NOT NULL,
    games_started integer NOT NULL, outs_pitched integer NOT NULL, batters_faced integer NOT NULL,
    hits_allowed integer NOT NULL, runs_allowed integer NOT NULL, earned_runs integer NOT NULL,
    walks_allowed integer NOT NULL, strikeouts_thrown integer NOT NULL, home_runs_allowed integer NOT NULL,
    wins integer NOT NULL, losses integer NOT NULL, saves integer NOT NULL, hit_by_pitch integer NOT NULL,
    reached_on_interference integer NOT NULL, hit_batters integer NOT NULL, wild_pitches integer NOT NULL,
    balks integer NOT NULL, putouts integer NOT NULL, assists integer NOT NULL, errors integer NOT NULL,
    double_plays_turned integer NOT NULL, passed_balls integer NOT NULL,
    batting_chance_added bigint NOT NULL, batting_leverage bigint NOT NULL, pitching_chance_added bigint NOT NULL,
    pitching_leverage bigint NOT NULL,
    splits             bigint[] NOT NULL
) WITH (fillfactor = 80);
CREATE INDEX ON stat_parts (card_id) WHERE card_id IS NOT NULL;
CREATE INDEX ON stat_parts (template_id, kind) WHERE template_id IS NOT NULL;
CREATE INDEX ON stat_parts (team_id) WHERE team_id IS NOT NULL;
CREATE INDEX ON stat_parts (competition_id, kind) WHERE competition_id IS NOT NULL;
CREATE INDEX ON stat_parts (league_id, kind);

-- As `add_to_stat_totals`, for all games, and with the splits added so many `split_times`.
CREATE FUNCTION add_to_stat_parts(game_ids uuid[], times integer, split_times integer, impact_times integer)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WITH lines AS (
        SELECT stat_lines.*, competition_id, is_playoff,
            extract(year FROM games.ended_at AT TIME ZONE 'UTC')::integer AS year,
            CASE WHEN visibility <> 'public' THEN ARRAY[games.home_team_id, games.away_team_id] END AS private_to,
            NOT EXISTS (SELECT FROM off_leaderboard_games AS off WHERE off.game_id = games.id) AS is_on_leaderboards,
            bool_or(is_home) OVER (PARTITION BY games.id, template_id) AS is_on_home_side
        FROM stat_lines JOIN games ON games.id = stat_lines.game_id LEFT JOIN fixtures ON fixtures.game_id = games.id
        WHERE stat_lines.game_id = ANY (game_ids)
    ), parts AS (
        SELECT lines.*, part.*, md5(ROW(
            kind, league_id, part_team, part_card, part_template, competition_id, is_playoff, year, is_home, private_to,
            is_on_leaderboards
        )::text)::uuid AS part_id
        FROM lines, LATERAL (VALUES
            ('player', team_id, card_id, template_id, is_on_home_side AND NOT is_home),
            ('template', NULL, NULL, template_id, is_on_home_side AND NOT is_home),
            ('team', team_id, NULL, NULL, false),
            ('league', NULL, NULL, NULL, NOT is_home)
        ) AS part (kind, part_team, part_card, part_template, is_repeated)
        WHERE CASE kind WHEN 'team' THEN team_id IS NOT NULL WHEN 'template' THEN template_id IS NOT NULL ELSE true END
    ), split_sums AS (
        SELECT part_id, array_agg(total * 65536 + cell) AS cells
        FROM (
            SELECT part_id, packed & 65535 AS cell, split_times * sum(packed >> 16) AS total
            FROM parts, unnest(splits) AS packed WHERE split_times <> 0 GROUP BY part_id, cell
        ) AS totals
        GROUP BY part_id
    )
    INSERT INTO stat_parts AS old (
        id, kind, league_id, team_id, card_id, template_id, competition_id, is_playoff, year, is_home, private_to,
        is_on_leaderboards, ended_at, games, repeated_games,
        plate_appearances, at_bats, hits, doubles, triples, home_runs, runs_batted_in, walks, intentional_walks,
        strikeouts, sacrifice_hits, sacrifice_flies, double_plays, runs, stolen_bases, caught_stealing, games_pitched,
        games_started, outs_pitched, batters_faced, hits_allowed, runs_allowed, earned_runs, walks_allowed,
        strikeouts_thrown, home_runs_allowed, wins, losses, saves, hit_by_pitch, reached_on_interference, hit_batters,
        wild_pitches, balks, putouts, assists, errors, double_plays_turned, passed_balls, batting_chance_added,
        batting_leverage, pitching_chance_added, pitching_leverage,
        splits
    )
    SELECT sums.*, coalesce(cells, '{}') FROM (
        SELECT part_id, kind, league_id, part_team, part_card, part_template, competition_id, is_playoff, year, is_home,
        private_to, is_on_leaderboards, max(ended_at), times * count(DISTINCT game_id),
        times * count(DISTINCT game_id) FILTER (WHERE is_repeated),
        times * sum(plate_appearances), times * sum(at_bats), times * sum(hits), times * sum(doubles),
        times * sum(triples), times * sum(home_runs), times * sum(runs_batted_in), times * sum(walks),
        times * sum(intentional_walks), times * sum(strikeouts), times * sum(sacrifice_hits),
        times * sum(sacrifice_flies), times * sum(double_plays), times * sum(runs), times * sum(stolen_bases),
        times * sum(caught_stealing), times * sum(games_pitched), times * sum(games_started), times * sum(outs_pitched),
        times * sum(batters_faced), times * sum(hits_allowed), times * sum(runs_allowed), times * sum(earned_runs),
        times * sum(walks_allowed), times * sum(strikeouts_thrown), times * sum(home_runs_allowed), times * sum(wins),
        times * sum(losses), times * sum(saves), times * sum(hit_by_pitch), times * sum(reached_on_interference),
        times * sum(hit_batters), times * sum(wild_pitches), times * sum(balks), times * sum(putouts),
        times * sum(assists), times * sum(errors), times * sum(double_plays_turned), times * sum(passed_balls),
        impact_times * sum(batting_chance_added), impact_times * sum(batting_leverage),
        impact_times * sum(pitching_chance_added), impact_times * sum(pitching_leverage)
        FROM parts
        GROUP BY part_id, kind, league_id, part_team, part_card, part_template, competition_id, is_playoff, year, is_home,
            private_to, is_on_leaderboards
    ) AS sums LEFT JOIN split_sums USING (part_id)
    ORDER BY part_id
    ON CONFLICT (id) DO UPDATE SET
        ended_at = greatest(old.ended_at, excluded.ended_at),
        games = old.games + excluded.games,
        repeated_games = old.repeated_games + excluded.repeated_games,
        plate_appearances = old.plate_appearances + excluded.plate_appearances,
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
        passed_balls = old.passed_balls + excluded.passed_balls,
        batting_chance_added = old.batting_chance_added + excluded.batting_chance_added,
        batting_leverage = old.batting_leverage + excluded.batting_leverage,
        pitching_chance_added = old.pitching_chance_added + excluded.pitching_chance_added,
        pitching_leverage = old.pitching_leverage + excluded.pitching_leverage,
        splits = CASE WHEN excluded.splits = '{}' THEN old.splits ELSE ARRAY(
            SELECT sum(packed >> 16)::bigint * 65536 + (packed & 65535) FROM unnest(old.splits || excluded.splits) AS packed
            GROUP BY packed & 65535 HAVING sum(packed >> 16) <> 0
        ) END;
END $$;

SELECT add_to_stat_totals(ARRAY(SELECT game_id FROM game_results EXCEPT SELECT game_id FROM off_leaderboard_games), 1);
SELECT add_to_stat_parts(ARRAY(SELECT game_id FROM game_results), 1, 0, 0);

-- A stored career is now of public games alone. A game reaches it with its rewards, or with its result if it was simulated.
WITH with_private_games AS (
    DELETE FROM card_careers WHERE card_id IN (SELECT card_id FROM stat_parts WHERE private_to IS NOT NULL) RETURNING card_id
)
SELECT card_id INTO TEMPORARY TABLE careers_to_count FROM with_private_games;
INSERT INTO card_careers (card_id, line)
SELECT card_id, to_jsonb(career) - 'card_id' FROM (
    SELECT card_id, count(*) AS games,
        sum(at_bats) AS at_bats, sum(runs) AS runs, sum(hits) AS hits, sum(doubles) AS doubles, sum(triples) AS triples,
        sum(home_runs) AS home_runs, sum(runs_batted_in) AS runs_batted_in, sum(walks) AS walks,
        sum(strikeouts) AS strikeouts, sum(stolen_bases) AS stolen_bases, sum(outs_pitched) AS outs_pitched,
        sum(hits_allowed) AS hits_allowed, sum(earned_runs) AS earned_runs, sum(walks_allowed) AS walks_allowed,
        sum(strikeouts_thrown) AS strikeouts_thrown, sum(wins) AS wins, sum(losses) AS losses, sum(saves) AS saves
    FROM careers_to_count JOIN stat_lines USING (card_id) JOIN games ON games.id = game_id
    WHERE visibility = 'public' AND game_id NOT IN (SELECT game_id FROM off_leaderboard_games)
        AND (terms ? 'is_simulated' OR EXISTS (SELECT FROM game_rewards WHERE game_id = games.id))
    GROUP BY card_id
) AS career;
DROP TABLE careers_to_count;
