-- +goose Up
-- What a name shares with those that may look like it. The server fills it in. It is not
-- unique, since two characters who looked alike before there was a rule keep their names.
ALTER TABLE characters ADD COLUMN look TEXT NOT NULL DEFAULT '';
CREATE INDEX characters_by_look ON characters (look);

-- Who had the name when it was ignored: "account:ID", "key:FINGERPRINT", "guest:PREFIX", or '' if nobody had.
ALTER TABLE ignores ADD COLUMN mark TEXT NOT NULL DEFAULT '';
ALTER TABLE ignores ADD COLUMN made_at BIGINT NOT NULL DEFAULT 0;
UPDATE ignores SET mark = coalesce((SELECT 'account:' || c.account_id FROM characters AS c WHERE c.name_key = ignores.name_key), '');

-- The moderator who made it, or '' for the host.
ALTER TABLE rulings ADD COLUMN author TEXT NOT NULL DEFAULT '';
-- 1 if that moderator was an admin.
ALTER TABLE rulings ADD COLUMN by_admin BIGINT NOT NULL DEFAULT 0;
-- A ruling on the guests at an address, "guest:PREFIX", spares the accounts that are older than it.
ALTER TABLE rulings ADD COLUMN made_at BIGINT NOT NULL DEFAULT 0;
-- In release 1, a link left a copy of each ruling on the account that was gone.
DELETE FROM rulings WHERE subject_kind = 'account' AND subject NOT IN (SELECT 'account:' || id FROM accounts);

CREATE TABLE reports (
    number        BIGINT PRIMARY KEY,
    made_at       BIGINT NOT NULL,
    reporter      TEXT NOT NULL,
    reporter_mark TEXT NOT NULL,
    name          TEXT NOT NULL,
    mark          TEXT NOT NULL,
    reason        TEXT NOT NULL,
    -- What the reported player had said, with a line break after each line.
    said          TEXT NOT NULL,
    -- '' while it is open.
    closed_by     TEXT NOT NULL DEFAULT ''
);
