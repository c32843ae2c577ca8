package ingest

import (
	"context"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/triage"
)

// ClosureMarks returns, by number, the marks that "Close as duplicate" left on some
// issues. A closure by the reporter is no mark, since anyone can close their own issue,
// and neither is a bot's. Whoever else closes an issue has the triage role or more.
func (r *Reader) ClosureMarks(ctx context.Context, issues ...gh.Issue) (map[int]*triage.DuplicateMark, error) {
	closures, err := r.Client.DuplicateClosures(ctx, issues)
	marks := map[int]*triage.DuplicateMark{}
	for _, issue := range issues {
		closure, found := closures[issue.Number]
		if by := closure.By; found && !by.Bot && !ghdata.IsDeleted(by.Login) && by.Login != issue.Author.Login {
			marks[issue.Number] = &triage.DuplicateMark{Of: closure.Original, At: issue.ClosedAt}
		}
	}
	return marks, err
}
