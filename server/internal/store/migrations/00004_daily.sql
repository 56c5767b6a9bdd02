-- +goose Up
-- An account's first try at a day's run. It stays when its character is deleted.
CREATE TABLE daily_tries (
    -- As in 20261225.
    day        BIGINT NOT NULL,
    account_id BIGINT NOT NULL,
    -- The members of a party have the same.
    run_id     BIGINT NOT NULL,
    name       TEXT NOT NULL,
    class      TEXT NOT NULL,
    -- All the names of a party, or '' for a lone player.
    company    TEXT NOT NULL,
    depth      BIGINT NOT NULL,
    -- How long it took to reach that depth.
    time_ms    BIGINT NOT NULL,
    PRIMARY KEY (day, account_id)
);
CREATE INDEX daily_tries_by_rank ON daily_tries (day, depth DESC, time_ms);
