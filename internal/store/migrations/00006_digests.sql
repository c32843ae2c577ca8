-- +goose Up
CREATE TABLE digests (
    repo_id        BIGINT PRIMARY KEY REFERENCES repositories (id) ON DELETE CASCADE,
    -- When the weekly digest was found switched on, or 0 while it is off.
    enabled_at     BIGINT NOT NULL DEFAULT 0,
    -- The end of the last week that was given a job.
    week_end       BIGINT NOT NULL DEFAULT 0,
    issue_number   BIGINT NOT NULL DEFAULT 0,
    issue_tried_at BIGINT NOT NULL DEFAULT 0
);
