package store

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/tftriage/tftriage/triage"
)

// Override is all that maintainers decided about one issue.
type Override struct {
	IssueKey
	triage.Verdicts
	// WorkaroundHash identifies the text that the endorsed comment had.
	WorkaroundHash string
}

const selectOverrides = `
	SELECT repo_id, number, class, duplicate_of, not_duplicate_of, fixed_by,
		workaround_issue, workaround_comment, workaround_date, workaround_hash, withdrawn
	FROM verdicts `

func scanOverride(r row) (Override, error) {
	var override Override
	var notDuplicateOf []byte
	var date int64
	workaround := triage.ThreadWorkaround{Reason: "endorsed by a maintainer"}
	err := r.Scan(&override.RepoID, &override.Number, &override.Class, &override.DuplicateOf, &notDuplicateOf, &override.FixedBy,
		&workaround.Issue, &workaround.CommentID, &date, &override.WorkaroundHash, &override.Withdrawn)
	if err != nil {
		return Override{}, err
	}
	if workaround.CommentID != 0 {
		workaround.Date = fromMillis(date)
		override.Workaround = &workaround
	}
	return override, json.Unmarshal(notDuplicateOf, &override.NotDuplicateOf)
}

// Override returns the verdicts on an issue, which may be none.
func (q Queries) Override(ctx context.Context, key IssueKey) (Override, error) {
	override, err := scanOverride(q.db.QueryRowContext(ctx, selectOverrides+`WHERE repo_id = $1 AND number = $2`, key.RepoID, key.Number))
	if errors.Is(err, ErrNotFound) {
		return Override{IssueKey: key}, nil
	}
	return override, err
}

// OverridesEndorsing returns the overrides whose workaround is a given comment.
func (q Queries) OverridesEndorsing(ctx context.Context, repoID, commentID int64) ([]Override, error) {
	return collect(ctx, q, scanOverride, selectOverrides+`WHERE repo_id = $1 AND workaround_comment = $2`, repoID, commentID)
}

// OverridesFixedBy returns the overrides whose fix is a given pull request.
func (q Queries) OverridesFixedBy(ctx context.Context, repoID int64, pull int) ([]Override, error) {
	return collect(ctx, q, scanOverride, selectOverrides+`WHERE repo_id = $1 AND fixed_by = $2`, repoID, pull)
}

// Verdicts returns the verdicts on some of a repository's issues, or on all of
// them if no number is given.
func (q Queries) Verdicts(ctx context.Context, repoID int64, numbers ...int) (map[int]triage.Verdicts, error) {
	where := ofIssues(repoID, numbers)
	overrides, err := collect(ctx, q, scanOverride, selectOverrides+where.sql, where.args...)
	verdicts := make(map[int]triage.Verdicts, len(overrides))
	for _, override := range overrides {
		verdicts[override.Number] = override.Verdicts
	}
	return verdicts, err
}

// SaveOverride replaces the verdicts on an issue.
func (tx *Tx) SaveOverride(ctx context.Context, r Override) error {
	notDuplicateOf, err := json.Marshal(r.NotDuplicateOf)
	if err != nil {
		return err
	}
	// Every replica must load the issue again, with its verdicts.
	if _, err := tx.bump(ctx, r.RepoID, r.Number); err != nil {
		return err
	}
	var workaround triage.ThreadWorkaround
	if r.Workaround != nil {
		workaround = *r.Workaround
	}
	return tx.exec(ctx, `
		INSERT INTO verdicts (repo_id, number, class, duplicate_of, not_duplicate_of, fixed_by,
			workaround_issue, workaround_comment, workaround_date, workaround_hash, withdrawn)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (repo_id, number) DO UPDATE
		SET class = $3, duplicate_of = $4, not_duplicate_of = $5, fixed_by = $6, workaround_issue = $7,
			workaround_comment = $8, workaround_date = $9, workaround_hash = $10, withdrawn = $11`,
		r.RepoID, r.Number, r.Class, r.DuplicateOf, string(notDuplicateOf), r.FixedBy,
		workaround.Issue, workaround.CommentID, millis(workaround.Date), r.WorkaroundHash, r.Withdrawn)
}
