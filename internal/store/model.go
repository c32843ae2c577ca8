package store

import (
	"context"
	"errors"
)

// ModelAnswers caches a language model's answers on one repository.
type ModelAnswers struct {
	q      Queries
	repoID int64
}

// ModelAnswers returns a repository's cache.
func (q Queries) ModelAnswers(repoID int64) ModelAnswers { return ModelAnswers{q, repoID} }

// Answer returns "" for a question that has none.
func (m ModelAnswers) Answer(ctx context.Context, question string) (string, error) {
	answer, err := scanValue[string](m.q.db.QueryRowContext(ctx,
		`SELECT answer FROM model_answers WHERE repo_id = $1 AND question = $2`, m.repoID, question))
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return answer, err
}

// SaveAnswer stores an answer.
func (m ModelAnswers) SaveAnswer(ctx context.Context, question, answer string) error {
	return m.q.exec(ctx, `
		INSERT INTO model_answers (repo_id, question, answer) VALUES ($1, $2, $3)
		ON CONFLICT (repo_id, question) DO UPDATE SET answer = excluded.answer`, m.repoID, question, answer)
}

// ReserveTokens adds to a day's count of model tokens, unless that would take it
// past the limit. It is one statement, so replicas cannot overrun the limit together.
func (q Queries) ReserveTokens(ctx context.Context, day string, tokens, limit int) (bool, error) {
	if tokens > limit {
		return false, nil
	}
	return q.changed(ctx, `
		INSERT INTO model_tokens (day, used) VALUES ($1, $2)
		ON CONFLICT (day) DO UPDATE SET used = model_tokens.used + excluded.used
		WHERE model_tokens.used + excluded.used <= $3`, day, tokens, limit)
}

// CorrectTokens adds to a day's count, or takes from it.
func (q Queries) CorrectTokens(ctx context.Context, day string, tokens int) error {
	return q.exec(ctx, `UPDATE model_tokens SET used = used + $2 WHERE day = $1`, day, tokens)
}
