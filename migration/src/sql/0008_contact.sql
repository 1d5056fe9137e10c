-- Notifications go only to an address whose owner has followed a link sent to it.
ALTER TABLE users
    ADD is_email_confirmed boolean NOT NULL DEFAULT false,
    ADD pending_email text;

CREATE TABLE discord_accounts (
    user_id      uuid PRIMARY KEY REFERENCES users,
    snowflake    text NOT NULL CONSTRAINT discord_accounts_snowflake_key UNIQUE,
    username     text NOT NULL,
    display_name text,
    avatar       text
);

-- Secrets that work once: the steps of a Discord sign-in, and the links in emails.
CREATE TABLE tickets (
    hash       bytea PRIMARY KEY,
    purpose    text NOT NULL,
    user_id    uuid REFERENCES users,
    contents   jsonb NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON tickets (user_id);

-- A kind without a row has its default channels.
CREATE TABLE notification_preferences (
    user_id  uuid NOT NULL REFERENCES users,
    kind     text NOT NULL,
    channels jsonb NOT NULL,
    PRIMARY KEY (user_id, kind)
);

-- The team that the news is for, if it is for one, and what became of the news outside the inbox.
ALTER TABLE notifications
    ADD team_id uuid REFERENCES teams,
    ADD sent_by jsonb NOT NULL DEFAULT '[]',
    ADD is_direct_message_refused boolean NOT NULL DEFAULT false;

-- The URL is a secret: whoever has it can post in the league's channel.
CREATE TABLE league_webhooks (
    league_id  uuid PRIMARY KEY REFERENCES leagues,
    url        text NOT NULL,
    is_refused boolean NOT NULL
);
