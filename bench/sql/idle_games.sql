-- Copies the async games in play until there are :games, each with its cards, events and pending check.
SET session_replication_role = replica;

CREATE TEMPORARY TABLE copies AS
SELECT gen_random_uuid() AS copy, originals[1 + n % cardinality(originals)] AS original
FROM (SELECT array_agg(id) AS originals FROM games WHERE mode = 'async' AND status = 'active') AS _,
    generate_series(cardinality(originals) + 1, :games) AS n
ORDER BY copy;
ANALYZE copies;

INSERT INTO games SELECT new.*
FROM copies JOIN games ON id = original, jsonb_populate_record(games, jsonb_build_object('id', copy)) AS new;

INSERT INTO game_setups (game_id, format, bytes) SELECT copy, format, bytes FROM copies JOIN game_setups ON game_id = original;

INSERT INTO game_turns (game_id, created_at, first_sequence, last_sequence, format, bytes)
SELECT copy, created_at, first_sequence, last_sequence, format, bytes FROM copies JOIN game_turns ON game_id = original;

INSERT INTO apalis.jobs (id, job_type, job, run_at, idempotency_key)
SELECT copy, 'check_deadline', convert_to(json_build_object('game', copy)::text, 'UTF8'), check_at, copy
FROM copies JOIN games ON id = original;
