-- The sum of `change` is the number of active listings of each kind of card. Rows are only added,
-- so that no two deals wait for each other, and upkeep folds them together.
CREATE TABLE listing_counts (
    league_id   uuid NOT NULL,
    template_id uuid NOT NULL,
    rarity      smallint NOT NULL,
    change      integer NOT NULL
);
CREATE INDEX ON listing_counts (league_id);

CREATE FUNCTION count_listing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.status = 'active' THEN
        INSERT INTO listing_counts (league_id, template_id, rarity, change) VALUES (OLD.league_id, OLD.template_id, OLD.rarity, -1);
    END IF;
    IF NEW.status = 'active' THEN
        INSERT INTO listing_counts (league_id, template_id, rarity, change) VALUES (NEW.league_id, NEW.template_id, NEW.rarity, 1);
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER count_listing AFTER INSERT OR DELETE OR UPDATE OF status, league_id, template_id, rarity ON listings
    FOR EACH ROW EXECUTE FUNCTION count_listing();

INSERT INTO listing_counts (league_id, template_id, rarity, change)
SELECT league_id, template_id, rarity, count(*) FROM listings WHERE status = 'active' GROUP BY league_id, template_id, rarity;

-- This finds the listings that have run out, and that their jobs have yet to close.
CREATE INDEX ON listings (league_id, expires_at) WHERE status = 'active';
