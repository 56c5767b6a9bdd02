-- One schema serves SQLite and PostgreSQL. Ids are random, and times are Unix milliseconds.

-- +goose Up
CREATE TABLE accounts (
    id         BIGINT PRIMARY KEY,
    created_at BIGINT NOT NULL
);

CREATE TABLE account_keys (
    fingerprint TEXT PRIMARY KEY,
    account_id  BIGINT NOT NULL REFERENCES accounts (id),
    added_at    BIGINT NOT NULL
);
CREATE INDEX account_keys_by_account ON account_keys (account_id);

CREATE TABLE characters (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts (id),
    name       TEXT NOT NULL,
    -- The name with case and Unicode form folded away.
    name_key   TEXT NOT NULL UNIQUE,
    class      TEXT NOT NULL,
    played_at  BIGINT NOT NULL,
    -- Raised each time the character is taken up. A save with an older number is refused.
    fence      BIGINT NOT NULL DEFAULT 0,
    revision   BIGINT NOT NULL DEFAULT 0,
    xp         BIGINT NOT NULL DEFAULT 0,
    gold       BIGINT NOT NULL DEFAULT 0,
    hp         BIGINT NOT NULL DEFAULT 0,
    room       TEXT NOT NULL DEFAULT '',
    -- Null for one who is yet to arrive: beside a glyph, or at the start.
    x          BIGINT,
    y          BIGINT,
    beside     TEXT NOT NULL DEFAULT '',
    -- JSON: items, what is worn, quests, and which copy of the room.
    belongings TEXT NOT NULL DEFAULT '{}'
);
CREATE INDEX characters_by_account ON characters (account_id);
CREATE INDEX characters_by_xp ON characters (xp);

CREATE TABLE link_codes (
    code_hash  TEXT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts (id),
    expires_at BIGINT NOT NULL
);

CREATE TABLE ignores (
    account_id BIGINT NOT NULL REFERENCES accounts (id),
    name_key   TEXT NOT NULL,
    PRIMARY KEY (account_id, name_key)
);

-- Bans, mutes, and the keys that a private server lets in.
CREATE TABLE rulings (
    kind    TEXT NOT NULL,
    -- "account:ID", a key's fingerprint, or an address prefix.
    subject TEXT NOT NULL,
    -- What the admin called the subject.
    label   TEXT NOT NULL,
    reason  TEXT NOT NULL,
    -- 0 is for ever.
    until   BIGINT NOT NULL,
    PRIMARY KEY (kind, subject)
);

-- The private keys that the nodes of a cluster share, and the count of their starts.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
