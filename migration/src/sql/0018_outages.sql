-- From here on, `games.deadline` is stored less the sum of all outages, so that an outage rewrites no game.
ALTER TABLE heartbeat
    ADD downtime_ms bigint NOT NULL DEFAULT 0,
    -- When a node last found that turns cannot be stored.
    ADD storage_failed_at timestamptz NOT NULL DEFAULT '-infinity';

-- A node that finds so says it again twice a second.
CREATE FUNCTION is_storage_failing(heartbeat) RETURNS boolean LANGUAGE sql STABLE
AS $$ SELECT $1.storage_failed_at > now() - interval '3 seconds' $$;

CREATE FUNCTION is_after_outage(heartbeat) RETURNS boolean LANGUAGE sql STABLE
AS $$ SELECT $1.beat_at < now() - interval '3 seconds' OR $1.storage_failed_at > $1.beat_at $$;
