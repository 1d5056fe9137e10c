-- The SHA-256 of the shipped file that the league last took. While its current version still has it,
-- nobody has changed the league, and it takes the file of a newer release.
ALTER TABLE leagues ADD shipped_digest bytea;
UPDATE leagues SET shipped_digest = sha256(convert_to(source, 'UTF8'))
FROM league_versions WHERE league_id = leagues.id AND league_versions.version = 1;
