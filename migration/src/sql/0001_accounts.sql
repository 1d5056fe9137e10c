-- Shared by every node, so that a token from one is good on another.
CREATE TABLE secrets (
    name  text PRIMARY KEY,
    value bytea NOT NULL
);

CREATE TABLE users (
    id            uuid PRIMARY KEY,
    username      text NOT NULL,
    -- Kept in lower case. Both are null for a user who signs in some other way.
    email         text CONSTRAINT users_email_key UNIQUE,
    password_hash text,
    role          text NOT NULL CHECK (role IN ('player', 'admin')),
    xp            integer NOT NULL CHECK (xp >= 0),
    level         integer NOT NULL CHECK (level >= 1),
    created_at    timestamptz NOT NULL
);
CREATE UNIQUE INDEX users_username_key ON users (lower(username COLLATE "C"));

CREATE TABLE achievements (
    user_id   uuid NOT NULL REFERENCES users,
    key       text NOT NULL,
    earned_at timestamptz NOT NULL,
    PRIMARY KEY (user_id, key)
);

-- One sign-in. Deleting it revokes its family of tokens.
CREATE TABLE sessions (
    id         uuid PRIMARY KEY,
    user_id    uuid NOT NULL REFERENCES users,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON sessions (user_id);

CREATE TABLE refresh_tokens (
    hash       bytea PRIMARY KEY,
    session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
    expires_at timestamptz NOT NULL,
    used_at    timestamptz
);
CREATE INDEX ON refresh_tokens (session_id);
CREATE INDEX ON refresh_tokens (expires_at);

CREATE TABLE idempotency_keys (
    user_id    uuid NOT NULL REFERENCES users,
    mutation   text NOT NULL,
    key        text NOT NULL,
    input_hash bytea NOT NULL,
    result     jsonb NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (user_id, mutation, key)
);
CREATE INDEX ON idempotency_keys (expires_at);
