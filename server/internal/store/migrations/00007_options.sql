-- +goose Up
-- A JSON object of texts, whose meaning is the client's, or '' for none.
ALTER TABLE accounts ADD COLUMN options TEXT NOT NULL DEFAULT '';
