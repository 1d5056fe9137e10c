CREATE TABLE teams (
    id         uuid PRIMARY KEY,
    league_id  uuid NOT NULL REFERENCES leagues,
    -- Set only on a user's main team, the one that got the starter cards and coins.
    founder_id uuid REFERENCES users,
    name       text NOT NULL,
    rating     integer NOT NULL,
    created_at timestamptz NOT NULL,
    CONSTRAINT teams_founder_key UNIQUE (founder_id, league_id)
);
CREATE INDEX ON teams (league_id, name, id);

CREATE TABLE team_managers (
    team_id uuid NOT NULL REFERENCES teams,
    user_id uuid NOT NULL REFERENCES users,
    PRIMARY KEY (team_id, user_id)
);
CREATE INDEX ON team_managers (user_id);

-- The mint and the fee sink keep no balance, or every transfer in a league would queue on one row.
CREATE TABLE ledger_accounts (
    id        uuid PRIMARY KEY,
    league_id uuid NOT NULL REFERENCES leagues,
    kind      text NOT NULL CHECK (kind IN ('team', 'mint', 'fee_sink')),
    team_id   uuid UNIQUE REFERENCES teams,
    balance   integer CHECK (balance >= 0),
    CHECK ((kind = 'team') = (team_id IS NOT NULL)),
    CHECK ((kind = 'team') = (balance IS NOT NULL))
);
CREATE UNIQUE INDEX ON ledger_accounts (league_id, kind) WHERE kind <> 'team';

CREATE TABLE ledger_transfers (
    id              uuid PRIMARY KEY,
    from_account_id uuid NOT NULL REFERENCES ledger_accounts,
    to_account_id   uuid NOT NULL REFERENCES ledger_accounts,
    amount          integer NOT NULL CHECK (amount > 0),
    reason          text NOT NULL,
    created_at      timestamptz NOT NULL,
    CHECK (from_account_id <> to_account_id)
);
CREATE INDEX ON ledger_transfers (from_account_id, id);
CREATE INDEX ON ledger_transfers (to_account_id, id);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON ledger_transfers
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
