// Package workflow holds the state that the GitHub Action keeps on GitHub, since it has no
// database. The App reads it too, when it takes a repository over.
//
// Each of the Action's comments begins with a hidden header, and one header on an issue
// holds its State:
//
//	<!-- tftriage-action {"repo":7,"issue":12,"muted":true} -->
//
// Every workflow writes under the same login, and some repeat what a user typed. They put
// words of their own first, so a header counts only at the very start of a comment.
package workflow

import (
	"encoding/json"
	"regexp"

	"github.com/tftriage/tftriage/internal/gh"
)

var headerPattern = regexp.MustCompile(`<!-- tftriage-action (\{.*\} )?-->(\r?\n)?`)

// Header returns the first line of a comment. The state may be nil.
func Header(state *State) string {
	if state == nil {
		return "<!-- tftriage-action -->\n"
	}
	// Marshal escapes ">" and line breaks, so no label's name can end the header.
	encoded, _ := json.Marshal(state)
	return "<!-- tftriage-action " + string(encoded) + " -->\n"
}

// Comment is a comment of the Action's.
type Comment struct {
	// Text is the body without its header.
	Text string
	// State is nil if the header has none for this issue.
	State *State
}

// Read reports whether a comment in a repository is the Action's, and takes it apart.
func Read(c gh.Comment, repoID int64) (_ Comment, ours bool) {
	if !gh.Workflows.Is(c.Author) {
		return Comment{}, false
	}
	at := headerPattern.FindStringSubmatchIndex(c.Body)
	if at == nil || at[0] > 0 {
		return Comment{}, false
	}
	read := Comment{Text: c.Body[at[1]:]}
	var state State
	// A transferred issue brings its comments along, but their numbers mean nothing here.
	if at[2] >= 0 && json.Unmarshal([]byte(c.Body[at[2]:at[3]]), &state) == nil && state.Repo == repoID && state.Issue == c.Issue {
		read.State = &state
	}
	return read, true
}

// MayHaveWritten reports whether a comment could be the Action's, with a person's words put
// above the header. It could as well be another workflow's, so it is only a reason for silence.
func MayHaveWritten(c gh.Comment) bool {
	at := headerPattern.FindStringIndex(c.Body)
	return gh.Workflows.Is(c.Author) && c.UpdatedAt.After(c.CreatedAt) && at != nil && at[0] > 0
}

// Opened reports whether the Action opened an issue.
func Opened(issue gh.Issue) bool {
	_, ours := Read(gh.Comment{Author: issue.Author, Body: issue.Body}, 0)
	return ours
}
