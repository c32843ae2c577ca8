-- +goose Up
CREATE TABLE model_answers (
    repo_id  BIGINT NOT NULL REFERENCES repositories (id) ON DELETE CASCADE,
    -- A hash of the question, and the entry of our list that was picked.
    question TEXT NOT NULL,
    answer   TEXT NOT NULL,
    PRIMARY KEY (repo_id, question)
);

CREATE TABLE model_tokens (
    day  TEXT PRIMARY KEY,
    used BIGINT NOT NULL
);
