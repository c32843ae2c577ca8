package ingest

import (
	"io"
	"slices"

	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// ReadFile reads a file of issues. Only an export has duplicate marks, so for any
// other file it finds those that the comments show.
func ReadFile(r io.Reader) (issuefile.File, error) {
	file, err := issuefile.Read(r)
	if slices.ContainsFunc(file.Issues, func(issue triage.Issue) bool { return issue.DuplicateMark != nil }) {
		return file, err
	}
	for i, issue := range file.Issues {
		file.Issues[i].DuplicateMark = duplicateMark(file.Repo, store.Thread{Issue: issue})
	}
	return file, err
}
