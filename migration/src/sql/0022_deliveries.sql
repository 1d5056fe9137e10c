-- Discord asks bots to open a user's direct-message channel once, and to keep its id.
ALTER TABLE discord_accounts ADD direct_channel_id text;

-- Set by an email's unsubscribe link. It also stops the emails that stand in for a refused direct message.
ALTER TABLE users ADD is_unsubscribed boolean NOT NULL DEFAULT false;

-- The key that signs unsubscribe links.
INSERT INTO secrets (name, value)
VALUES ('unsubscribe_links', uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));

-- The licence of the Lahman database asks that its URI goes with every copy.
UPDATE card_sets
SET credit = rtrim(credit, '.') || ' (https://creativecommons.org/licenses/by-sa/3.0/).'
WHERE credit = 'Fitted to the SABR Lahman Baseball Database (copyright SABR, donated by Sean Lahman), and shared like it under CC BY-SA 3.0.';
