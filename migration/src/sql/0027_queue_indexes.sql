-- apalis makes each of these twice, and every job is written to both copies three times.
DROP INDEX IF EXISTS apalis.unique_job_id, apalis.lidx;
