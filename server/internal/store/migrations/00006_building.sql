-- +goose Up
-- Bits: 1 builds, 2 moderates, and 7 is an admin.
ALTER TABLE accounts ADD COLUMN role BIGINT NOT NULL DEFAULT 0;

-- A builder's unsaved work on a file.
CREATE TABLE drafts (
    account_id BIGINT NOT NULL,
    file       TEXT NOT NULL,
    kept_at    BIGINT NOT NULL,
    data       BYTEA NOT NULL,
    PRIMARY KEY (account_id, file)
);

-- What a room's file has been. The data is empty for a file that was deleted.
CREATE TABLE room_versions (
    file     TEXT NOT NULL,
    number   BIGINT NOT NULL,
    saved_at BIGINT NOT NULL,
    author   TEXT NOT NULL,
    data     BYTEA NOT NULL,
    PRIMARY KEY (file, number)
);
