-- A token with a team may play that team's games. One without may only read.
ALTER TABLE api_tokens ADD plays_for_team_id uuid REFERENCES teams ON DELETE CASCADE;
CREATE INDEX api_tokens_by_team ON api_tokens (plays_for_team_id) WHERE plays_for_team_id IS NOT NULL;

-- A token counts only while its user manages the team.
CREATE VIEW bot_teams AS
SELECT DISTINCT team_id FROM api_tokens JOIN team_managers USING (user_id) WHERE team_id = plays_for_team_id;

-- These find the games that wait for a team, without reading those that are over.
CREATE INDEX games_under_way_at_home ON games (home_team_id) WHERE status IN ('pending', 'active');
CREATE INDEX games_under_way_away ON games (away_team_id) WHERE status IN ('pending', 'active');

-- A browser that takes a user's notifications. It stops when its session ends.
CREATE TABLE push_subscriptions (
    id          uuid PRIMARY KEY,
    user_id     uuid NOT NULL REFERENCES users,
    session_id  uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
    endpoint    text NOT NULL UNIQUE,
    public_key  bytea NOT NULL,
    auth_secret bytea NOT NULL,
    label       text NOT NULL,
    -- The last news that it was sent, so that a retry for another device passes it over.
    last_key    text,
    created_at  timestamptz NOT NULL
);
CREATE INDEX push_subscriptions_by_user ON push_subscriptions (user_id);
CREATE INDEX push_subscriptions_by_session ON push_subscriptions (session_id);

CREATE TABLE webhooks (
    id         uuid PRIMARY KEY,
    league_id  uuid NOT NULL REFERENCES leagues,
    url        text NOT NULL,
    secret     text NOT NULL,
    events     jsonb NOT NULL,
    is_paused  boolean NOT NULL,
    -- A node that is sending to it holds it until then at most.
    busy_until timestamptz NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX webhooks_by_league ON webhooks (league_id);

CREATE TABLE webhook_deliveries (
    id               uuid PRIMARY KEY,
    webhook_id       uuid NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    event            text NOT NULL,
    body             text NOT NULL,
    created_at       timestamptz NOT NULL,
    tries            integer NOT NULL DEFAULT 0,
    -- This is null once it is delivered or given up.
    next_try_at      timestamptz,
    is_delivered     boolean NOT NULL DEFAULT false,
    last_tried_at    timestamptz,
    last_status_code integer,
    last_answer      text
);
CREATE INDEX webhook_deliveries_by_age ON webhook_deliveries (webhook_id, created_at, id);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (webhook_id, next_try_at, id) WHERE next_try_at IS NOT NULL;

-- The Discord server in which a league lives.
CREATE TABLE discord_servers (
    league_id  uuid PRIMARY KEY REFERENCES leagues,
    snowflake  text NOT NULL UNIQUE,
    created_at timestamptz NOT NULL
);

CREATE TABLE discord_channels (
    league_id  uuid NOT NULL REFERENCES discord_servers ON DELETE CASCADE,
    purpose    text NOT NULL CHECK (purpose IN ('scores', 'transactions')),
    snowflake  text NOT NULL,
    name       text NOT NULL,
    -- Whether Discord refused the last post, because the channel is gone or closed to the bot.
    is_refused boolean NOT NULL,
    -- A node that is posting to it holds it until then at most.
    busy_until timestamptz NOT NULL,
    PRIMARY KEY (league_id, purpose)
);

-- The lines that wait to be posted in a channel.
CREATE TABLE discord_lines (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    league_id  uuid NOT NULL REFERENCES leagues,
    purpose    text NOT NULL,
    text       text NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX discord_lines_in_order ON discord_lines (league_id, purpose, id);

-- The message that shows a game in its league's channel of scores.
CREATE TABLE discord_scores (
    game_id    uuid PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    league_id  uuid NOT NULL REFERENCES leagues,
    -- These two are null until it is posted.
    channel    text,
    message    text,
    content    text NOT NULL DEFAULT '',
    -- The version of the game that it shows.
    version    integer NOT NULL DEFAULT -1,
    -- Each new or corrected result adds one, so that an edit which was under way meanwhile settles nothing.
    results    integer NOT NULL DEFAULT 0,
    is_settled boolean NOT NULL DEFAULT false
);
CREATE INDEX discord_scores_unsettled ON discord_scores (league_id) WHERE NOT is_settled;

-- What a league's own service says of a player besides his card.
CREATE TABLE scouting_reports (
    template_id uuid PRIMARY KEY REFERENCES card_templates ON DELETE CASCADE,
    entries     jsonb NOT NULL
);
