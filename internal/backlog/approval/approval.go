// Package approval is the file of approved rows, which the review page saves and
// `backlog apply` reads.
//
// Each row has a checksum over itself and its review, so that only what was shown on the
// page gets posted. That catches an edit or a mix-up. It is no signature: whoever applies
// a file that someone else sent should read the plan.
package approval

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/gh"
)

// format names this kind of file, and its version.
const format = "tftriage-approvals/1"

// File is one review's approved rows.
type File struct {
	Format string `json:"format"`
	// Repo is OWNER/NAME, and WebURL the address of its GitHub host.
	Repo     string    `json:"repo"`
	WebURL   string    `json:"web_url"`
	JudgedAt time.Time `json:"judged_at"`
	// Count is how many rows the page saved.
	Count int   `json:"count"`
	Rows  []Row `json:"rows"`
}

// Row is the approval to comment on one issue and to close it.
type Row struct {
	Number  int             `json:"number"`
	Finding backlog.Finding `json:"finding"`
	// Keep is the issue that a duplicate is closed in favour of.
	Keep     int              `json:"keep,omitempty"`
	Comment  string           `json:"comment"`
	Revision backlog.Revision `json:"revision"`
	Checksum string           `json:"checksum"`
}

// All returns the file that approves every finding of a result. The page saves a part of it.
func All(result backlog.Result) File {
	file := File{
		Format: format, Repo: result.Repo, WebURL: cmp.Or(result.WebURL, "https://github.com"),
		JudgedAt: result.At.UTC().Truncate(time.Second), Count: len(result.Rows),
	}
	for _, found := range result.Rows {
		row := Row{
			Number: found.Number, Finding: found.Finding, Keep: found.Keep,
			Comment: strings.ToValidUTF8(found.Comment, "\uFFFD"), Revision: backlog.RevisionOf(found.Issue),
		}
		row.Checksum = file.checksum(row)
		file.Rows = append(file.Rows, row)
	}
	return file
}

// CommentID identifies what a row says. It stays the same from one review to the next.
func (r Row) CommentID() string {
	return digest("%d %q %d %q", r.Number, r.Finding, r.Keep, r.Comment)
}

// Reason returns GitHub's reason for closing the issue.
func (r Row) Reason() string {
	switch r.Finding {
	case backlog.Duplicate:
		return gh.Duplicate
	case backlog.Removed:
		return gh.NotPlanned
	}
	return gh.Completed
}

// Closure is the Reason in words that follow "closed as".
func (r Row) Closure() string {
	if r.Finding == backlog.Duplicate {
		return fmt.Sprintf("a duplicate of #%d", r.Keep)
	}
	return strings.ReplaceAll(r.Reason(), "_", " ")
}

// checksum covers values and not their spelling, so a file may be saved again by any editor.
func (f File) checksum(r Row) string {
	return digest("%q %q %d %s %q %q %d",
		f.Repo, f.WebURL, f.JudgedAt.Unix(), r.CommentID(), r.Revision.Text, r.Revision.Comments, r.Revision.LastPost.Unix())
}

func digest(layout string, values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, layout, values...))
	return fmt.Sprintf("%x", sum[:8])
}
