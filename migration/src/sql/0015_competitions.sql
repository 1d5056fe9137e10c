-- A season or a tournament. Its standings and bracket are worked out from its fixtures.
CREATE TABLE competitions (
    id          uuid PRIMARY KEY,
    league_id   uuid NOT NULL REFERENCES leagues,
    kind        text NOT NULL CHECK (kind IN ('season', 'tournament')),
    name        text NOT NULL,
    status      text NOT NULL CHECK (status IN ('draft', 'active', 'completed', 'cancelled')),
    terms       jsonb NOT NULL,
    -- In the order of their entry.
    teams       jsonb NOT NULL,
    -- Of the bracket, best first. Empty until a season's playoffs.
    seeds       jsonb NOT NULL,
    champion_id uuid REFERENCES teams CHECK ((status = 'completed') = (champion_id IS NOT NULL)),
    starts_at   timestamptz NOT NULL,
    -- When a start or a deadline next needs a look.
    look_at     timestamptz,
    created_at  timestamptz NOT NULL
);
CREATE INDEX ON competitions (league_id, created_at, id);
CREATE INDEX ON competitions (look_at) WHERE look_at IS NOT NULL;

CREATE TABLE fixtures (
    id             uuid PRIMARY KEY,
    competition_id uuid NOT NULL REFERENCES competitions,
    is_playoff     boolean NOT NULL,
    round          integer NOT NULL,
    -- Its place in a round of the schedule, or that of its series in a round of the bracket.
    slot           integer NOT NULL,
    -- Within its series.
    number         integer NOT NULL,
    home_team_id   uuid NOT NULL REFERENCES teams,
    away_team_id   uuid NOT NULL REFERENCES teams CHECK (away_team_id <> home_team_id),
    -- Null in a draft whose sheet gave no date.
    deadline       timestamptz,
    -- Whether the AI has been put in for whoever was absent at the deadline.
    is_overdue     boolean NOT NULL,
    game_id        uuid UNIQUE REFERENCES games ON DELETE SET NULL,
    result         jsonb,
    UNIQUE (competition_id, is_playoff, round, slot, number)
);

-- Its cards are templates, and never owned copies, so nothing of it can be sold or traded.
CREATE TABLE gauntlets (
    id         uuid PRIMARY KEY,
    team_id    uuid NOT NULL REFERENCES teams,
    status     text NOT NULL CHECK (status IN ('drafting', 'playing', 'won', 'lost', 'retired')),
    -- Of the league's rules, which it keeps.
    version    integer NOT NULL,
    picks      jsonb NOT NULL,
    offer      jsonb NOT NULL,
    wins       integer NOT NULL,
    losses     integer NOT NULL,
    -- Until its result is counted.
    game_id    uuid UNIQUE REFERENCES games ON DELETE SET NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON gauntlets (team_id, created_at, id);
CREATE UNIQUE INDEX one_gauntlet_a_team ON gauntlets (team_id) WHERE status IN ('drafting', 'playing');
