-- 500 cards for each new team, and a listing for one in ten.
SET session_replication_role = replica;
SELECT count(*) AS templates FROM numbered_templates \gset
SELECT id AS league FROM leagues WHERE slug = 'dynasty' \gset

CREATE TEMPORARY VIEW dealt AS
SELECT n, made_id(1, :first + (n - :first * 500) % (:last - :first)) AS team, numbered_templates.*,
    now() - by_lot(n, 86400) * interval '1 second' AS at
FROM generate_series(:first * 500, :last * 500 - 1) AS n JOIN numbered_templates ON number = by_lot(n, :templates);

INSERT INTO cards (id, template_id, team_id, rarity, origin, is_tradeable, acquired_at)
SELECT made_id(2, n), id, team, rarity, 'pack', true, at FROM dealt;

INSERT INTO listings (id, league_id, card_id, seller_id, status, price, template_id, rarity, points, created_at, expires_at)
SELECT made_id(3, n), :'league', made_id(2, n), team, 'active', 10 + points + by_lot(-n, 500), id, rarity, points, at, at + interval '7 days'
FROM dealt WHERE n >= :last * 500 - (:last - :first) * 50;

-- Triggers are off, so the counts are made here, as upkeep would leave them.
DELETE FROM listing_counts;
INSERT INTO listing_counts (league_id, template_id, rarity, change)
SELECT league_id, template_id, rarity, count(*) FROM listings WHERE status = 'active' GROUP BY league_id, template_id, rarity;
