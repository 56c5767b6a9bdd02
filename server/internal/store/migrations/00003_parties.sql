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
