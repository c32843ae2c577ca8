-- +goose Up
-- The name of GitHub's issue type. An issue that was copied earlier gets it when it is next read.
ALTER TABLE copied_issues ADD COLUMN issue_type TEXT NOT NULL DEFAULT '';

-- When the App last heard that the reporter edited the issue.
ALTER TABLE issue_work ADD COLUMN edited_at BIGINT NOT NULL DEFAULT 0;

-- A comment that was mirrored earlier counts as edited until it is next read.
ALTER TABLE copied_comments ADD COLUMN edited BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE copied_comments ADD COLUMN hidden BOOLEAN NOT NULL DEFAULT FALSE;

-- The number of the original, for an issue that was closed as a duplicate.
ALTER TABLE copied_issues ADD COLUMN duplicate_of BIGINT NOT NULL DEFAULT 0;

-- Cached roles of those authors whose role matters. Once checked_at is set, maintainer
-- overrides author_maintainer, which comes from GitHub's author association.
CREATE TABLE roles (
    repo_id    BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    login      TEXT NOT NULL,
    -- How often the person's texts were found to depend on the role, and the newest one's date.
    texts      BIGINT NOT NULL,
    wrote_at   BIGINT NOT NULL,
    checked_at BIGINT NOT NULL DEFAULT 0,
    maintainer BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (repo_id, login)
);
CREATE INDEX copied_issues_by_author ON copied_issues (repo_id, author);
CREATE INDEX copied_comments_by_author ON copied_comments (repo_id, author);

-- A JSON object: for each subject of commands, the ID of the newest comment that decided it.
ALTER TABLE issue_work ADD COLUMN decided_by TEXT NOT NULL DEFAULT 'null';

-- The comment that the issue's triage comment last offered as a workaround.
ALTER TABLE issue_work ADD COLUMN linked_comment BIGINT NOT NULL DEFAULT 0;
CREATE INDEX issue_work_links ON issue_work (repo_id, linked_comment);

-- A hash of the commands as they were first posted.
ALTER TABLE commands ADD COLUMN fingerprint TEXT NOT NULL DEFAULT '';

-- How many releases the clones had when released fixes were last announced.
ALTER TABLE digests ADD COLUMN releases BIGINT NOT NULL DEFAULT 0;
