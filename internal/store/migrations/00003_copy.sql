-- The copy of each repository's issues. A seen_at is when GitHub last gave us the row.

-- +goose Up
CREATE TABLE copies (
    repo_id           BIGINT PRIMARY KEY REFERENCES repositories (id) ON DELETE CASCADE,
    revision          BIGINT NOT NULL DEFAULT 0,
    -- JSON: how far GitHub's lists have been read.
    bookmark          TEXT NOT NULL DEFAULT '',
    imported          BOOLEAN NOT NULL DEFAULT FALSE,
    catch_up_at       BIGINT NOT NULL DEFAULT 0,
    -- A JSON array of the repository's label names.
    labels            TEXT NOT NULL DEFAULT '[]',
    labels_seen_at    BIGINT NOT NULL DEFAULT 0,
    labels_changed_at BIGINT NOT NULL DEFAULT 0
);

-- One row per issue, which outlives the issue so that every replica hears of its end.
CREATE TABLE copy_changes (
    repo_id        BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number         BIGINT NOT NULL,
    revision       BIGINT NOT NULL,
    thread_seen_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (repo_id, number)
);
CREATE INDEX copy_changes_by_revision ON copy_changes (repo_id, revision);

CREATE TABLE copied_issues (
    repo_id           BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number            BIGINT NOT NULL,
    seen_at           BIGINT NOT NULL,
    created_at        BIGINT NOT NULL,
    author            TEXT NOT NULL,
    author_bot        BOOLEAN NOT NULL,
    author_maintainer BOOLEAN NOT NULL,
    closed_at         BIGINT NOT NULL,
    close_reason      TEXT NOT NULL,
    closed_by_bot     BOOLEAN NOT NULL,
    -- A JSON array of names.
    labels            TEXT NOT NULL,
    title             TEXT NOT NULL,
    body              TEXT NOT NULL,
    PRIMARY KEY (repo_id, number)
);

CREATE TABLE copied_comments (
    repo_id           BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number            BIGINT NOT NULL,
    id                BIGINT NOT NULL,
    seen_at           BIGINT NOT NULL,
    created_at        BIGINT NOT NULL,
    author            TEXT NOT NULL,
    author_bot        BOOLEAN NOT NULL,
    author_maintainer BOOLEAN NOT NULL,
    upvotes           BIGINT NOT NULL,
    downvotes         BIGINT NOT NULL,
    body              TEXT NOT NULL,
    PRIMARY KEY (repo_id, number, id)
);

CREATE TABLE copied_events (
    repo_id    BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    id         BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    actor      TEXT NOT NULL,
    label      TEXT NOT NULL,
    PRIMARY KEY (repo_id, number, id)
);

-- Issues that were triaged before the earlier ones were known.
CREATE TABLE early_triages (
    repo_id BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number  BIGINT NOT NULL,
    PRIMARY KEY (repo_id, number)
);
