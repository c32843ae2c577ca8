-- +goose Up
-- The App whose installation it is. Another App's credentials cannot see it.
ALTER TABLE repositories ADD COLUMN app_id BIGINT NOT NULL DEFAULT 0;
-- Set by an event that GitHub has yet to confirm.
ALTER TABLE repositories ADD COLUMN in_doubt BOOLEAN NOT NULL DEFAULT FALSE;

-- The last revision that was raised by more than a command.
ALTER TABLE issue_work ADD COLUMN changed_revision BIGINT NOT NULL DEFAULT 0;
UPDATE issue_work SET changed_revision = revision;
