-- +goose Up
-- A party is its members. A guest has a row here, and none among the characters.
CREATE TABLE party_members (
    character_id BIGINT PRIMARY KEY,
    party_id     BIGINT NOT NULL,
    -- From 0 to 3. That no two have the same is what keeps a party to four.
    place        BIGINT NOT NULL,
    name         TEXT NOT NULL,
    UNIQUE (party_id, place)
);

-- A gift between the save of its giver without it and that of its receiver with it.
-- It is for its sender again if there is no character with the receiver's id.
CREATE TABLE parcels (
    sender_id      BIGINT NOT NULL,
    number         BIGINT NOT NULL,
    -- What the bounds are counted by, since one account can have many characters.
    sender_account BIGINT NOT NULL,
    sender_name    TEXT NOT NULL,
    receiver_id    BIGINT NOT NULL,
    receiver_name  TEXT NOT NULL,
    -- JSON.
    goods          TEXT NOT NULL,
    PRIMARY KEY (sender_id, number)
);
CREATE INDEX parcels_by_receiver ON parcels (receiver_id);
CREATE INDEX parcels_by_account ON parcels (sender_account);

-- The number of the last parcel that was stored, so that none is stored twice.
ALTER TABLE characters ADD COLUMN parcels_sent BIGINT NOT NULL DEFAULT 0;
