-- +goose Up
-- One row: how far GitHub's list of the webhook's attempts has been read.
CREATE TABLE delivery_search (
    id          BIGINT PRIMARY KEY,
    began_at    BIGINT NOT NULL,
    read_until  BIGINT NOT NULL DEFAULT 0,
    next_page   TEXT NOT NULL DEFAULT '',
    pass_newest BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE missed_deliveries (
    guid       TEXT PRIMARY KEY,
    -- The first and the last attempt that are known to have come to nothing.
    first_at   BIGINT NOT NULL,
    last_at    BIGINT NOT NULL,
    attempt_id BIGINT NOT NULL,
    wanted     BOOLEAN NOT NULL DEFAULT TRUE,
    asks       BIGINT NOT NULL DEFAULT 0,
    ask_after  BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX missed_deliveries_wanted ON missed_deliveries (first_at) WHERE wanted;
