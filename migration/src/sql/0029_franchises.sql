-- The leagues that users have founded. Nobody is put in one without being asked.
CREATE TABLE league_founders (
    league_id uuid PRIMARY KEY REFERENCES leagues,
    user_id   uuid NOT NULL REFERENCES users
);
CREATE INDEX ON league_founders (user_id);

-- Whoever has a league's code may join it.
CREATE TABLE league_links (
    league_id uuid PRIMARY KEY REFERENCES leagues,
    code      text NOT NULL UNIQUE
);

-- A team with no row has none of these.
CREATE TABLE team_profiles (
    team_id       uuid PRIMARY KEY REFERENCES teams,
    abbreviation  text,
    primary_color text,
    accent_color  text,
    logo          text,
    division      text,
    is_autopilot  boolean NOT NULL
);

-- Every change of a player's or a pick's owner is made under the lock of this row.
CREATE TABLE franchises (
    league_id uuid PRIMARY KEY REFERENCES leagues,
    year      integer NOT NULL CHECK (year >= 1),
    -- This year's season, once it has been opened.
    season_id uuid REFERENCES competitions,
    claims_at timestamptz NOT NULL
);
CREATE INDEX ON franchises (claims_at);

CREATE TABLE roster_players (
    league_id uuid NOT NULL REFERENCES franchises,
    player    text NOT NULL,
    team_id   uuid NOT NULL REFERENCES teams,
    -- Null unless he is on the injured list. At 0 he is fit, and waits for a place.
    games_out integer CHECK (games_out >= 0),
    CONSTRAINT one_owner_a_player PRIMARY KEY (league_id, player),
    UNIQUE (team_id, player)
);

-- A franchise's card names its player, and so can be held only by the team that owns him.
ALTER TABLE cards ADD player text,
    ADD CONSTRAINT card_follows_its_player FOREIGN KEY (team_id, player) REFERENCES roster_players (team_id, player)
        DEFERRABLE INITIALLY DEFERRED NOT VALID;

-- What a GM has decided, besides the deck that is the active roster.
CREATE TABLE roster_plans (
    team_id             uuid PRIMARY KEY REFERENCES teams,
    reserve             text[] NOT NULL,
    rotation            jsonb NOT NULL,
    lineup_against_left jsonb,
    -- Null leaves them to the computer.
    keepers             text[],
    draft_queue         jsonb NOT NULL
);

CREATE TABLE roster_moves (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    league_id     uuid NOT NULL REFERENCES franchises,
    year          integer NOT NULL,
    kind          text NOT NULL,
    -- In a trade, this is the team that receives.
    team_id       uuid NOT NULL REFERENCES teams,
    other_team_id uuid REFERENCES teams,
    player        text,
    template_id   uuid REFERENCES card_templates,
    -- A change of the rules may delete a pick that has not been used, so this cannot refer to it.
    pick_id       uuid,
    -- The coins of a trade, the price in an auction, or the games of an injury.
    amount        integer,
    created_at    timestamptz NOT NULL
);
CREATE INDEX ON roster_moves (league_id, id);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON roster_moves FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- The players who have been dropped since claims were last settled.
CREATE TABLE waivers (
    league_id uuid NOT NULL REFERENCES franchises,
    player    text NOT NULL,
    PRIMARY KEY (league_id, player)
);

CREATE TABLE player_claims (
    team_id      uuid NOT NULL REFERENCES teams,
    rank         integer NOT NULL,
    template_id  uuid NOT NULL REFERENCES card_templates,
    drop_card_id uuid REFERENCES cards,
    PRIMARY KEY (team_id, rank)
);

CREATE TABLE drafts (
    id              uuid PRIMARY KEY,
    league_id       uuid NOT NULL REFERENCES franchises,
    year            integer NOT NULL,
    status          text NOT NULL CHECK (status IN ('pending', 'active', 'paused', 'completed')),
    -- The league's rules at its start. Null until then.
    terms           jsonb,
    -- The order of the first round. Before the start, it is empty unless it has been given or earned.
    teams           jsonb NOT NULL,
    seed            bytea NOT NULL CHECK (length(seed) = 32),
    -- The number of its last event.
    sequence        integer NOT NULL,
    -- The pick that is on the clock, and the team whose clock it is.
    pick_number     integer,
    clock_team_id   uuid REFERENCES teams,
    -- In an auction, the player who is up for bids.
    lot_template_id uuid REFERENCES card_templates,
    -- As a game's is, this is stored less the server's downtime.
    deadline        timestamptz,
    -- What was left on the clock when it was paused.
    paused_with_ms  bigint,
    created_at      timestamptz NOT NULL,
    UNIQUE (league_id, year)
);
CREATE INDEX ON drafts (deadline) WHERE deadline IS NOT NULL;

-- A pick exists from a year before its draft, so that it can be traded. An auction makes one for each lot.
CREATE TABLE draft_picks (
    id               uuid PRIMARY KEY,
    league_id        uuid NOT NULL REFERENCES franchises,
    year             integer NOT NULL,
    round            integer NOT NULL,
    original_team_id uuid NOT NULL REFERENCES teams,
    team_id          uuid NOT NULL REFERENCES teams,
    -- Null until its draft starts.
    number           integer,
    -- Null until it has been used.
    outcome          text CHECK (outcome IN ('manager', 'queue', 'computer', 'auction', 'passed')),
    template_id      uuid REFERENCES card_templates,
    price            integer,
    CHECK ((template_id IS NOT NULL) = (coalesce(outcome, 'passed') <> 'passed')),
    UNIQUE (league_id, year, number)
);
CREATE INDEX ON draft_picks (team_id) WHERE outcome IS NULL;

-- The sealed bids for the lot that is open. A pass is 0.
CREATE TABLE draft_bids (
    draft_id uuid NOT NULL REFERENCES drafts,
    team_id  uuid NOT NULL REFERENCES teams,
    amount   integer NOT NULL CHECK (amount >= 0),
    PRIMARY KEY (draft_id, team_id)
);

CREATE TABLE draft_events (
    draft_id    uuid NOT NULL REFERENCES drafts,
    sequence    integer NOT NULL,
    kind        text NOT NULL,
    pick_number integer,
    team_id     uuid REFERENCES teams,
    template_id uuid REFERENCES card_templates,
    price       integer,
    created_at  timestamptz NOT NULL,
    PRIMARY KEY (draft_id, sequence)
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON draft_events FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- A team agrees that its games may be simulated, up to and including this one.
CREATE TABLE simulation_requests (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    competition_id uuid NOT NULL REFERENCES competitions,
    -- Null for a commissioner with no team, who can ask only for the computer's games.
    team_id        uuid REFERENCES teams,
    is_playoff     boolean NOT NULL,
    round          integer NOT NULL,
    number         integer NOT NULL
);
CREATE INDEX ON simulation_requests (competition_id);

-- These two are written when a season ends.
CREATE TABLE season_honours (
    competition_id uuid NOT NULL REFERENCES competitions,
    honour         text NOT NULL,
    team_id        uuid NOT NULL REFERENCES teams,
    card_id        uuid NOT NULL REFERENCES cards,
    value          double precision NOT NULL,
    PRIMARY KEY (competition_id, honour)
);

CREATE TABLE season_rosters (
    competition_id uuid NOT NULL REFERENCES competitions,
    team_id        uuid NOT NULL REFERENCES teams,
    wins           integer NOT NULL,
    losses         integer NOT NULL,
    card_ids       uuid[] NOT NULL,
    PRIMARY KEY (competition_id, team_id)
);

-- Why the computer accepted or declined.
ALTER TABLE trade_offers ADD answer text;
