CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TABLE leagues (
    id         uuid PRIMARY KEY,
    slug       text NOT NULL UNIQUE,
    version    integer NOT NULL,
    created_at timestamptz NOT NULL
);

-- The league's TOML file, as it was written.
CREATE TABLE league_versions (
    league_id  uuid NOT NULL REFERENCES leagues,
    version    integer NOT NULL,
    source     text NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (league_id, version)
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON league_versions
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

ALTER TABLE leagues ADD FOREIGN KEY (id, version) REFERENCES league_versions
    DEFERRABLE INITIALLY DEFERRED;
