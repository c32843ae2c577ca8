package store

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/tftriage/tftriage/triage"
)

// Ruling is all that maintainers decided about one issue.
type Ruling struct {
	IssueKey
	triage.Verdicts
	// WorkaroundHash identifies the text that the endorsed comment had.
	WorkaroundHash string
}

const selectRulings = `
	SELECT repo_id, number, class, duplicate_of, not_duplicate_of, fixed_by,
		workaround_issue, workaround_comment, workaround_date, workaround_hash, withdrawn
	FROM verdicts `

func scanRuling(r row) (Ruling, error) {
	var ruling Ruling
	var notDuplicateOf []byte
	var date int64
	workaround := triage.ThreadWorkaround{Reason: "endorsed by a maintainer"}
	err := r.Scan(&ruling.RepoID, &ruling.Number, &ruling.Class, &ruling.DuplicateOf, &notDuplicateOf, &ruling.FixedBy,
		&workaround.Issue, &workaround.CommentID, &date, &ruling.WorkaroundHash, &ruling.Withdrawn)
	if err != nil {
		return Ruling{}, err
	}
	if workaround.CommentID != 0 {
		workaround.Date = fromMillis(date)
		ruling.Workaround = &workaround
	}
	return ruling, json.Unmarshal(notDuplicateOf, &ruling.NotDuplicateOf)
}

// Ruling returns the verdicts on an issue, which may be none.
func (q Queries) Ruling(ctx context.Context, key IssueKey) (Ruling, error) {
	ruling, err := scanRuling(q.db.QueryRowContext(ctx, selectRulings+`WHERE repo_id = $1 AND number = $2`, key.RepoID, key.Number))
	if errors.Is(err, ErrNotFound) {
		return Ruling{IssueKey: key}, nil
	}
	return ruling, err
}

// RulingsEndorsing returns the rulings whose workaround is a given comment.
func (q Queries) RulingsEndorsing(ctx context.Context, repoID, commentID int64) ([]Ruling, error) {
	return collect(ctx, q, scanRuling, selectRulings+`WHERE repo_id = $1 AND workaround_comment = $2`, repoID, commentID)
}

// RulingsFixedBy returns the rulings whose fix is a given pull request.
func (q Queries) RulingsFixedBy(ctx context.Context, repoID int64, pull int) ([]Ruling, error) {
	return collect(ctx, q, scanRuling, selectRulings+`WHERE repo_id = $1 AND fixed_by = $2`, repoID, pull)
}

// Verdicts returns the verdicts on some of a repository's issues, or on all of
// them if no number is given.
func (q Queries) Verdicts(ctx context.Context, repoID int64, numbers ...int) (map[int]triage.Verdicts, error) {
	where := ofIssues(repoID, numbers)
	rulings, err := collect(ctx, q, scanRuling, selectRulings+where.sql, where.args...)
	verdicts := make(map[int]triage.Verdicts, len(rulings))
	for _, ruling := range rulings {
		verdicts[ruling.Number] = ruling.Verdicts
	}
	return verdicts, err
}

// SaveRuling replaces the verdicts on an issue.
func (tx *Tx) SaveRuling(ctx context.Context, r Ruling) error {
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
