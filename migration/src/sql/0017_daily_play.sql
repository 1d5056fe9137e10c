-- A team's week, from its first feat. `coins` is set when it is paid, and the days then stay as they are.
CREATE TABLE feat_weeks (
    id      uuid PRIMARY KEY,
    team_id uuid NOT NULL REFERENCES teams,
    monday  date NOT NULL,
    days    jsonb NOT NULL,
    ends_at timestamptz NOT NULL,
    coins   integer CHECK (coins >= 0),
    UNIQUE (team_id, monday)
);

CREATE TABLE pots (
    game_id  uuid PRIMARY KEY REFERENCES games,
    pots     jsonb NOT NULL,
    -- Whether they have been priced again, for the cards that took the field.
    is_final boolean NOT NULL
);

CREATE TABLE stakes (
    game_id    uuid NOT NULL REFERENCES pots,
    team_id    uuid NOT NULL REFERENCES teams,
    pot        text NOT NULL,
    bid        text NOT NULL,
    amount     integer NOT NULL CHECK (amount >= 0),
    status     text NOT NULL CHECK (status IN ('held', 'settled', 'refunded')),
    payout     integer CHECK ((status = 'held') = (payout IS NULL)),
    created_at timestamptz NOT NULL,
    PRIMARY KEY (game_id, team_id, pot)
);
CREATE INDEX ON stakes (team_id);

-- Where a league's stakes are held.
ALTER TABLE ledger_accounts
    DROP CONSTRAINT ledger_accounts_kind_check,
    ADD CHECK (kind IN ('team', 'mint', 'fee_sink', 'pots'));
INSERT INTO ledger_accounts (id, league_id, kind) SELECT gen_random_uuid(), id, 'pots' FROM leagues;

CREATE TABLE tutorials (
    user_id    uuid PRIMARY KEY REFERENCES users,
    done       text[] NOT NULL,
    is_skipped boolean NOT NULL
);

CREATE TABLE client_events (
    user_id    uuid NOT NULL REFERENCES users,
    name       text NOT NULL,
    detail     text,
    created_at timestamptz NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    PRIMARY KEY (user_id, id)
);
CREATE INDEX ON client_events (created_at);

-- A deleted account keeps a blank row, to which its games' records still point.
ALTER TABLE users
    ADD shares_telemetry boolean NOT NULL DEFAULT true,
    ADD deleted_at       timestamptz;

-- For the admins' view of recent days.
CREATE INDEX ON ledger_transfers USING brin (created_at);
