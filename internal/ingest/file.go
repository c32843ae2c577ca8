package ingest

import (
	"io"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// ReadFile reads a file of issues. Unless it came from Export, which has done so already, it
// drops our own comments and finds the duplicate marks.
func ReadFile(r io.Reader) (issuefile.File, error) {
	file, err := issuefile.Read(r)
	if slices.ContainsFunc(file.Issues, func(issue triage.Issue) bool { return issue.DuplicateMark != nil }) {
		return file, err
	}
	for i := range file.Issues {
		issue := &file.Issues[i]
		// gh does not say that a comment's author is a bot, so the marker alone must tell.
		issue.Comments = slices.DeleteFunc(issue.Comments, func(comment triage.Comment) bool {
			return !comment.Author.Maintainer && strings.Contains(comment.Body, "\n"+ghdata.MarkerPrefix)
		})
		issue.DuplicateMark = duplicateMark(file.Repo, store.Thread{Issue: *issue})
	}
	return file, err
}
