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

-- The managers who were given a team without being asked, and have yet to keep or refuse it.
CREATE TABLE appointments (
    user_id uuid NOT NULL,
    team_id uuid NOT NULL,
    PRIMARY KEY (user_id, team_id),
    FOREIGN KEY (team_id, user_id) REFERENCES team_managers ON DELETE CASCADE
);
-- Orders the news of who manages a team, whose jobs may run in any order.
CREATE SEQUENCE manager_news_serials AS integer;

-- The sales and trades in which a new team gave far more than it got. Both figures are in coins.
CREATE TABLE lopsided_deals (
    id              uuid PRIMARY KEY,
    league_id       uuid NOT NULL REFERENCES leagues,
    team_id         uuid NOT NULL REFERENCES teams,
    other_team_id   uuid NOT NULL REFERENCES teams,
    listing_id      uuid REFERENCES listings,
    offer_id        uuid REFERENCES trade_offers,
    worth_given     integer NOT NULL,
    worth_received  integer NOT NULL,
    games_completed integer NOT NULL,
    created_at      timestamptz NOT NULL,
    CHECK ((listing_id IS NULL) <> (offer_id IS NULL))
);
CREATE INDEX ON lopsided_deals (league_id, created_at, id);

-- For a team's purchases, and the fee on a sale.
CREATE INDEX ON listings (buyer_id, closed_at, id) WHERE buyer_id IS NOT NULL;
CREATE INDEX ON ledger_transfers (subject) WHERE reason = 'market_fee';
