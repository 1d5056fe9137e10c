-- Adds the teams numbered from :first to before :last. Rows are dealt to them in rotation, so a team's own lie far apart.
CREATE OR REPLACE FUNCTION made_id(kind integer, number bigint) RETURNS uuid LANGUAGE sql IMMUTABLE
RETURN (lpad(to_hex(kind), 8, '0') || lpad(to_hex(number), 24, '0'))::uuid;
CREATE OR REPLACE FUNCTION by_lot(number bigint, among integer) RETURNS integer LANGUAGE sql IMMUTABLE
RETURN (hashint8(number) & 2147483647) % among;

CREATE TABLE IF NOT EXISTS numbered_templates AS
SELECT (row_number() OVER (ORDER BY key) - 1)::integer AS number, id, rarity, points
FROM card_templates WHERE set_id = (SELECT id FROM card_sets WHERE slug = 'season-2025-2');
ANALYZE numbered_templates;

INSERT INTO teams (id, league_id, name, rating, created_at)
SELECT made_id(1, n), (SELECT id FROM leagues WHERE slug = 'dynasty'), 'Team ' || n, 1200, now()
FROM generate_series(:first, :last - 1) AS n;
