CREATE TABLE commissioners (
    league_id uuid NOT NULL REFERENCES leagues,
    user_id   uuid NOT NULL REFERENCES users,
    PRIMARY KEY (league_id, user_id)
);

-- The id of the game, pack, listing or offer that the coins moved for.
ALTER TABLE ledger_transfers ADD subject text;

ALTER TABLE cards ADD crafted_into uuid REFERENCES cards, ADD CHECK (crafted_into IS NULL OR team_id IS NULL);
CREATE INDEX ON cards (crafted_into) WHERE crafted_into IS NOT NULL;

CREATE TABLE packs (
    id         uuid PRIMARY KEY,
    team_id    uuid NOT NULL REFERENCES teams,
    kind       jsonb NOT NULL,
    origin     text NOT NULL,
    -- Each card's id and template. Drawn once; the ids make it impossible to open the pack twice.
    contents   jsonb,
    created_at timestamptz NOT NULL,
    opened_at  timestamptz CHECK (opened_at IS NULL OR contents IS NOT NULL)
);
CREATE INDEX ON packs (team_id, created_at, id) WHERE opened_at IS NULL;

CREATE TABLE listings (
    id          uuid PRIMARY KEY,
    league_id   uuid NOT NULL REFERENCES leagues,
    card_id     uuid NOT NULL REFERENCES cards,
    seller_id   uuid NOT NULL REFERENCES teams,
    buyer_id    uuid REFERENCES teams CHECK (buyer_id <> seller_id),
    status      text NOT NULL CHECK (status IN ('active', 'sold', 'cancelled', 'expired')),
    price       integer NOT NULL CHECK (price > 0),
    -- Repeated from the card, for searching and sorting.
    template_id uuid NOT NULL REFERENCES card_templates,
    rarity      smallint NOT NULL,
    points      integer NOT NULL,
    created_at  timestamptz NOT NULL,
    expires_at  timestamptz NOT NULL,
    closed_at   timestamptz,
    CHECK ((status = 'sold') = (buyer_id IS NOT NULL)),
    CHECK ((status = 'active') = (closed_at IS NULL))
);
CREATE UNIQUE INDEX one_active_listing_a_card ON listings (card_id) WHERE status = 'active';
CREATE INDEX ON listings (league_id, price, id) WHERE status = 'active';
CREATE INDEX ON listings (league_id, created_at, id) WHERE status = 'active';
CREATE INDEX ON listings (seller_id, created_at, id);
CREATE INDEX ON listings (template_id, closed_at, id) WHERE status = 'sold';

-- A counter swaps the two teams, so `to_team_id` is always the one to answer.
CREATE TABLE trade_offers (
    id           uuid PRIMARY KEY,
    league_id    uuid NOT NULL REFERENCES leagues,
    from_team_id uuid NOT NULL REFERENCES teams,
    to_team_id   uuid NOT NULL REFERENCES teams CHECK (to_team_id <> from_team_id),
    offered      jsonb NOT NULL,
    requested    jsonb NOT NULL,
    version      integer NOT NULL,
    status       text NOT NULL,
    created_at   timestamptz NOT NULL,
    expires_at   timestamptz NOT NULL
);
CREATE INDEX ON trade_offers (from_team_id, created_at, id);
CREATE INDEX ON trade_offers (to_team_id, created_at, id);
CREATE INDEX ON trade_offers (league_id) WHERE status = 'awaiting_approval';
