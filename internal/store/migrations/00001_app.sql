-- Each migration is one text for both SQLite and PostgreSQL. Times are Unix
-- milliseconds, and 0 means never.

-- +goose Up
CREATE TABLE deliveries (
    guid        TEXT PRIMARY KEY,
    received_at BIGINT NOT NULL
);
CREATE INDEX deliveries_by_time ON deliveries (received_at);

CREATE TABLE replicas (
    id          TEXT PRIMARY KEY,
    alive_until BIGINT NOT NULL
);

CREATE TABLE repositories (
    id                BIGINT PRIMARY KEY,
    installation_id   BIGINT NOT NULL,
    owner             TEXT NOT NULL,
    name              TEXT NOT NULL,
    default_branch    TEXT NOT NULL,
    private           BOOLEAN NOT NULL,
    archived          BOOLEAN NOT NULL,
    installed_at      BIGINT NOT NULL,
    settings_revision BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE issue_work (
    repo_id       BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number        BIGINT NOT NULL,
    revision      BIGINT NOT NULL,
    done_revision BIGINT NOT NULL DEFAULT 0,
    seen_opening  BOOLEAN NOT NULL,
    standing      TEXT NOT NULL DEFAULT '',
    muted         BOOLEAN NOT NULL DEFAULT FALSE,
    lease_job     BIGINT NOT NULL DEFAULT 0,
    lease_serial  BIGINT NOT NULL DEFAULT 0,
    lease_until   BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (repo_id, number)
);
CREATE INDEX issue_work_waiting ON issue_work (repo_id) WHERE revision > done_revision;

CREATE TABLE posts (
    repo_id    BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    name       TEXT NOT NULL,
    attempts   BIGINT NOT NULL,
    tried_at   BIGINT NOT NULL,
    comment_id BIGINT NOT NULL,
    PRIMARY KEY (repo_id, number, name)
);
CREATE INDEX posts_by_time ON posts (repo_id, name, tried_at);

CREATE TABLE installation_pace (
    installation_id BIGINT PRIMARY KEY,
    paused_until    BIGINT NOT NULL
);

CREATE TABLE recent_writes (
    installation_id BIGINT NOT NULL,
    written_at      BIGINT NOT NULL
);
CREATE INDEX recent_writes_by_time ON recent_writes (installation_id, written_at);

CREATE TABLE actions (
    -- Nanoseconds, so that the actions of one job keep their order.
    at_nanos BIGINT NOT NULL,
    repo_id  BIGINT REFERENCES repositories (id) ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    kind     TEXT NOT NULL,
    outcome  TEXT NOT NULL,
    cause    TEXT NOT NULL,
    delivery TEXT NOT NULL,
    evidence TEXT NOT NULL,
    content  TEXT NOT NULL
);
CREATE INDEX actions_by_time ON actions (at_nanos);
CREATE INDEX actions_by_issue ON actions (repo_id, number, at_nanos);
