-- Workers rest until the next due time. Whatever may bring that time forward tells them so, when it commits.
CREATE FUNCTION wake_timers() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN PERFORM pg_notify('dugout_work', TG_TABLE_NAME); RETURN NULL; END $$;

CREATE TRIGGER wake_timers AFTER INSERT OR UPDATE OF look_at ON competitions FOR EACH ROW EXECUTE FUNCTION wake_timers();
CREATE TRIGGER wake_timers AFTER INSERT OR UPDATE OF deadline ON drafts FOR EACH ROW EXECUTE FUNCTION wake_timers();
CREATE TRIGGER wake_timers AFTER INSERT OR UPDATE OF claims_at ON franchises FOR EACH ROW EXECUTE FUNCTION wake_timers();
CREATE TRIGGER wake_timers AFTER INSERT ON match_tickets FOR EACH ROW EXECUTE FUNCTION wake_timers();
CREATE TRIGGER wake_timers AFTER INSERT OR UPDATE OF next_try_at ON submissions FOR EACH ROW EXECUTE FUNCTION wake_timers();
CREATE TRIGGER wake_timers AFTER UPDATE OF busy_until, is_paused ON webhooks FOR EACH ROW EXECUTE FUNCTION wake_timers();
CREATE TRIGGER wake_timers AFTER INSERT OR UPDATE OF next_try_at ON webhook_deliveries FOR EACH ROW EXECUTE FUNCTION wake_timers();
CREATE TRIGGER wake_timers AFTER INSERT OR UPDATE ON discord_channels FOR EACH ROW EXECUTE FUNCTION wake_timers();
CREATE TRIGGER wake_timers AFTER INSERT ON discord_lines FOR EACH ROW EXECUTE FUNCTION wake_timers();
CREATE TRIGGER wake_timers AFTER INSERT OR UPDATE OF state ON attendance FOR EACH ROW EXECUTE FUNCTION wake_timers();

-- apalis's own trigger passes over a job that is due later, and one that is put back.
DROP TRIGGER IF EXISTS notify_workers ON apalis.jobs;

CREATE FUNCTION apalis.wake_workers() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN PERFORM pg_notify('dugout_work', NEW.job_type); RETURN NULL; END $$;

CREATE TRIGGER wake_workers AFTER INSERT OR UPDATE OF run_at, status ON apalis.jobs
    FOR EACH ROW WHEN (NEW.status IN ('Pending', 'Failed')) EXECUTE FUNCTION apalis.wake_workers();

CREATE INDEX jobs_in_hand ON apalis.jobs (job_type) WHERE status = 'Queued' OR status = 'Running';
