-- +goose Up
-- The servers that share this database. Each raises its beat every second, and
-- the others delete its row once that has stood still. The row is its lease.
CREATE TABLE nodes (
    id   BIGINT PRIMARY KEY,
    beat BIGINT NOT NULL
);

-- The node that has the character in memory, or 0 once it is handed back.
ALTER TABLE characters ADD COLUMN holder BIGINT NOT NULL DEFAULT 0;
-- Set by a node that waits for the character: its login's resume token, or 0 for a new login.
ALTER TABLE characters ADD COLUMN wanted BIGINT;
-- The last fence under which the character was taken from a holder that had not handed it back.
ALTER TABLE characters ADD COLUMN seized BIGINT NOT NULL DEFAULT 0;
CREATE INDEX characters_by_holder ON characters (holder) WHERE holder <> 0;

-- "account", "key" or "range".
ALTER TABLE rulings ADD COLUMN subject_kind TEXT NOT NULL DEFAULT 'key';
UPDATE rulings SET subject_kind = 'account' WHERE subject LIKE 'account:%';
UPDATE rulings SET subject_kind = 'range'
WHERE ltrim(subject, '0123456789abcdef.:/') = '' AND (subject LIKE '%.%.%.%/%' OR subject LIKE '%:%:%/%');
