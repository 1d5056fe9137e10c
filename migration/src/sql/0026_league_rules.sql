-- The rules that each version plays by: its file with every default filled in, as TOML.
-- A node fills in the versions that have no row when it starts, since SQL cannot read their files.
CREATE TABLE league_rules (
    league_id uuid NOT NULL,
    version   integer NOT NULL,
    -- The number of the format that `rules` is written in.
    format    smallint NOT NULL,
    rules     text NOT NULL,
    PRIMARY KEY (league_id, version),
    FOREIGN KEY (league_id, version) REFERENCES league_versions
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON league_rules
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
