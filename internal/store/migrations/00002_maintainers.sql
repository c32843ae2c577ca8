-- +goose Up
CREATE TABLE good_settings (
    repo_id BIGINT PRIMARY KEY REFERENCES repositories (id) ON DELETE CASCADE,
    content TEXT NOT NULL,
    secret  BOOLEAN NOT NULL
);

CREATE TABLE commands (
    repo_id    BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    comment_id BIGINT NOT NULL,
    plan       TEXT NOT NULL DEFAULT '',
    finished   BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (repo_id, number, comment_id)
);

CREATE TABLE verdicts (
    repo_id            BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number             BIGINT NOT NULL,
    class              TEXT NOT NULL,
    duplicate_of       BIGINT NOT NULL,
    -- A JSON array of issue numbers.
    not_duplicate_of   TEXT NOT NULL,
    fixed_by           BIGINT NOT NULL,
    workaround_issue   BIGINT NOT NULL,
    workaround_comment BIGINT NOT NULL,
    workaround_date    BIGINT NOT NULL,
    workaround_hash    TEXT NOT NULL,
    withdrawn          BOOLEAN NOT NULL,
    PRIMARY KEY (repo_id, number)
);
CREATE INDEX verdicts_by_workaround ON verdicts (repo_id, workaround_comment);

CREATE TABLE applied_labels (
    repo_id BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    number  BIGINT NOT NULL,
    name    TEXT NOT NULL,
    PRIMARY KEY (repo_id, number, name)
);
