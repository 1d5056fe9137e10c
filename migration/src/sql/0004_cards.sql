CREATE TABLE card_sets (
    id     uuid PRIMARY KEY,
    slug   text NOT NULL UNIQUE,
    name   text NOT NULL,
    season integer NOT NULL,
    credit text NOT NULL
);

-- `card` is what is printed. The other columns repeat parts of it, for searching and sorting.
CREATE TABLE card_templates (
    id          uuid PRIMARY KEY,
    set_id      uuid NOT NULL REFERENCES card_sets,
    key         text NOT NULL,
    card        jsonb NOT NULL,
    search_name text COLLATE "C" NOT NULL,
    search_club text COLLATE "C" NOT NULL,
    points      integer NOT NULL,
    rarity      smallint NOT NULL CHECK (rarity BETWEEN 0 AND 4),
    positions   text[] NOT NULL,
    UNIQUE (set_id, key)
);
CREATE INDEX ON card_templates (set_id, points, id);
CREATE INDEX ON card_templates (set_id, search_name, id);

-- A card is never deleted: one that is used up has no team.
CREATE TABLE cards (
    id           uuid PRIMARY KEY,
    template_id  uuid NOT NULL REFERENCES card_templates,
    team_id      uuid REFERENCES teams,
    rarity       smallint NOT NULL CHECK (rarity BETWEEN 0 AND 4),
    origin       text NOT NULL,
    is_tradeable boolean NOT NULL,
    acquired_at  timestamptz NOT NULL
);
CREATE INDEX ON cards (team_id, acquired_at, id);

CREATE TABLE card_transfers (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    card_id      uuid NOT NULL REFERENCES cards,
    from_team_id uuid REFERENCES teams,
    to_team_id   uuid REFERENCES teams,
    reason       text NOT NULL,
    created_at   timestamptz NOT NULL,
    CHECK (from_team_id IS DISTINCT FROM to_team_id)
);
CREATE INDEX ON card_transfers (card_id, id);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON card_transfers
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- A deck is checked whenever it is read or played, so it may name a card that the team has lost.
CREATE TABLE decks (
    id         uuid PRIMARY KEY,
    team_id    uuid NOT NULL REFERENCES teams,
    name       text NOT NULL,
    contents   jsonb NOT NULL,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL
);
CREATE INDEX ON decks (team_id);
