-- The repositories that each replica clones, and what git cannot tell about them.

-- +goose Up
CREATE TABLE clones (
    -- GitHub's id. An upstream is not among the repositories.
    id             BIGINT PRIMARY KEY,
    full_name      TEXT NOT NULL,
    url            TEXT NOT NULL,
    default_branch TEXT NOT NULL,
    -- Grows whenever the default branch or a tag may have moved.
    revision       BIGINT NOT NULL DEFAULT 1,
    checked_at     BIGINT NOT NULL DEFAULT 0,
    indexed        BOOLEAN NOT NULL DEFAULT FALSE,
    pulls_listed   BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE clone_uses (
    repo_id  BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    clone_id BIGINT NOT NULL REFERENCES clones (id),
    PRIMARY KEY (repo_id, clone_id)
);
CREATE INDEX clone_uses_by_clone ON clone_uses (clone_id);

CREATE TABLE open_pulls (
    clone_id  BIGINT NOT NULL REFERENCES clones (id) ON DELETE CASCADE,
    number    BIGINT NOT NULL,
    head      TEXT NOT NULL,
    opened_at BIGINT NOT NULL,
    -- JSON: the lines that it changes in each Go file.
    files     TEXT NOT NULL,
    PRIMARY KEY (clone_id, number)
);

-- Issues to triage again once history has more to say than it had at the stamp.
CREATE TABLE history_waits (
    repo_id BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number  BIGINT NOT NULL,
    stamp   TEXT NOT NULL,
    PRIMARY KEY (repo_id, number)
);
