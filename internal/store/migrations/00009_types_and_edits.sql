-- +goose Up
-- The name of GitHub's issue type. An issue that was copied earlier gets it when it is next read.
ALTER TABLE copied_issues ADD COLUMN issue_type TEXT NOT NULL DEFAULT '';

-- When the App last heard that the reporter edited the issue.
ALTER TABLE issue_work ADD COLUMN edited_at BIGINT NOT NULL DEFAULT 0;
