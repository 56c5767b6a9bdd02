-- +goose Up
-- 1 if the account's characters may not be watched.
ALTER TABLE accounts ADD COLUMN private BIGINT NOT NULL DEFAULT 0;

-- The recording of a daily try, a floor at a time. It is the parts in the order in which they began.
CREATE TABLE recordings (
    day        BIGINT NOT NULL,
    account_id BIGINT NOT NULL,
    began_at   BIGINT NOT NULL,
    ended_at   BIGINT NOT NULL,
    size       BIGINT NOT NULL,
    data       BYTEA NOT NULL,
    PRIMARY KEY (day, account_id, began_at)
);
