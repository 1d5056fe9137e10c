-- 500 plays for each new team, in copies of the games that the bots played out. A play is counted as a plate appearance.
SET session_replication_role = replica;
SELECT count(*) AS templates FROM numbered_templates \gset
SELECT sum(plate_appearances) AS plays FROM stat_lines WHERE game_id = ANY (:'originals') \gset

CREATE TEMPORARY TABLE copies AS
SELECT made_id(4, :first * 500 + n) AS copy, originals[1 + by_lot(n, cardinality(originals))] AS original,
    n % teams AS home, (n + 1 + by_lot(-n, teams - 1)) % teams AS away, now() - by_lot(n, 30000000) * interval '1 second' AS at
FROM (SELECT :'originals'::uuid[] AS originals, :last - :first AS teams) AS _,
    generate_series(1, ceil(teams * 500.0 * cardinality(originals) / :plays)::integer) AS n;
ANALYZE copies;

INSERT INTO games SELECT new.*
FROM copies JOIN games ON id = original, jsonb_populate_record(games, jsonb_build_object(
    'id', copy, 'home_team_id', made_id(1, :first + home), 'away_team_id', made_id(1, :first + away), 'created_at', at, 'ended_at', at
)) AS new;

INSERT INTO game_setups (game_id, format, bytes) SELECT copy, format, bytes FROM copies JOIN game_setups ON game_id = original;

INSERT INTO game_results SELECT copy, is_home_win, home_runs, away_runs, 0 FROM copies JOIN game_results ON game_id = original;

INSERT INTO packed_games (game_id, last_sequence, format, bytes)
SELECT copy, last_sequence, format, bytes FROM copies JOIN packed_games ON game_id = original;

INSERT INTO game_reviews SELECT new.*
FROM copies JOIN game_reviews ON game_id = original, jsonb_populate_record(game_reviews, jsonb_build_object('game_id', copy)) AS new;

INSERT INTO costly_choices SELECT new.*
FROM copies JOIN costly_choices ON game_id = original, jsonb_populate_record(costly_choices, jsonb_build_object('game_id', copy)) AS new;

INSERT INTO news SELECT new.*
FROM copies JOIN news ON game_id = original, jsonb_populate_record(news, jsonb_build_object(
    'id', gen_random_uuid(), 'game_id', copy, 'created_at', at, 'team_id', made_id(1, :first + home), 'other_team_id', made_id(1, :first + away)
)) AS new;

-- A team fields the first cards that it was dealt.
INSERT INTO stat_lines SELECT new.*
FROM copies JOIN stat_lines ON game_id = original,
    LATERAL (SELECT CASE WHEN is_home THEN home ELSE away END AS team) AS side,
    LATERAL (SELECT :first * 500 + team + roster_slot * (:last - :first) AS card) AS man
    JOIN numbered_templates ON number = by_lot(card, :templates),
    jsonb_populate_record(stat_lines, jsonb_build_object(
        'game_id', copy, 'ended_at', at, 'team_id', made_id(1, :first + team), 'card_id', made_id(2, card), 'template_id', numbered_templates.id
    )) AS new;

SET work_mem = '256MB';
SELECT add_to_stat_totals(array_agg(copy), 1) FROM copies;

-- The parts are added a few teams at a time, so that the sums of their splits fit in memory.
SET jit = off;
SELECT format('SELECT add_to_stat_parts(%L, 1, 1, 1)', array_agg(copy)) FROM copies GROUP BY home / 100 \gexec
