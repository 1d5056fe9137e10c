ALTER TABLE users ADD banned_at timestamptz;

CREATE TABLE admin_log (
    id         uuid PRIMARY KEY,
    -- Null for the operator, at the command line.
    admin_id   uuid REFERENCES users,
    action     text NOT NULL,
    -- The id of the user, game, team, league or job.
    subject    text NOT NULL,
    summary    text NOT NULL,
    reason     text,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON admin_log (created_at, id);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON admin_log
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- So that every node can report it, whichever made the backup.
CREATE TABLE last_backup (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    taken_at timestamptz NOT NULL
);
