-- The teams whose last manager deleted their account. A row goes when the team gets a manager again.
CREATE TABLE closed_teams (
    team_id   uuid PRIMARY KEY REFERENCES teams,
    closed_at timestamptz NOT NULL
);
INSERT INTO closed_teams (team_id, closed_at)
SELECT teams.id, users.deleted_at
FROM users JOIN teams ON teams.founder_id = users.id
WHERE users.deleted_at IS NOT NULL
    AND NOT EXISTS (SELECT FROM team_managers WHERE team_id = teams.id)
    AND NOT EXISTS (SELECT FROM team_claims WHERE team_id = teams.id AND claimed_by IS NULL);
