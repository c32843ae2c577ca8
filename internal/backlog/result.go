// Package backlog judges a repository's open issues as of now, each with its whole
// thread: fixed, shipped, removed or a duplicate. It writes nothing to GitHub.
package backlog

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// Finding is why an open issue can be closed.
type Finding string

// The findings.
const (
	// Fixed is a bug that a released change fixes, and that nobody reports since.
	Fixed Finding = "fixed"
	// Shipped is a request for something that exists now, and did not then.
	Shipped Finding = "shipped"
	// Removed is an issue about a type or argument that no longer exists.
	Removed Finding = "removed"
	// Duplicate is an issue that another, earlier or later, also covers.
	Duplicate Finding = "duplicate"
)

// Findings lists them by rank. An issue gets the first that holds.
var Findings = []Finding{Fixed, Shipped, Removed, Duplicate}

// Result is the judgement of a repository's open issues.
type Result struct {
	// Repo is OWNER/NAME, or empty if unknown. WebURL is its GitHub host, or empty for github.com.
	Repo, WebURL string
	// At is the moment of the judgement.
	At time.Time
	// Open counts the issues that were judged.
	Open int
	// Rows are in the order of Findings, and within one finding the surest come first.
	Rows []Row
	// Leads are too weak to act on, and are only for reading. An issue has a row or a lead, never both.
	Leads []Row
}

// Row is a finding on one issue. Reason, Doubt and Comment are Markdown in the bot's own
// words, and hold nothing of a user's but checked identifiers, in code spans.
type Row struct {
	Number  int     `json:"number"`
	Finding Finding `json:"finding"`
	// Pull made the change, and Release first had it. A change without a pull request has Pull 0.
	Pull    int    `json:"pull,omitempty"`
	Release string `json:"release,omitempty"`
	// ChangeTitle is that of the merged change, in its author's words: escape it before showing it.
	ChangeTitle string `json:"change_title,omitempty"`
	// Rule is an ID from package rule.
	Rule string `json:"rule"`
	// Reason is a sentence without links: "#812 adds a nil check above the line that panicked."
	Reason string `json:"reason"`
	// Doubt says why a lead is not a finding. Only a lead has one.
	Doubt string `json:"doubt,omitempty"`
	// Resource is the type that the issue is about, if it names one.
	Resource string `json:"resource,omitempty"`
	// Successor takes the place of a removed type or argument, if anything is known to.
	Successor string `json:"successor,omitempty"`
	// Keep is the issue that a duplicate should be closed in favour of.
	Keep     int        `json:"keep,omitempty"`
	Evidence []Evidence `json:"evidence,omitempty"`
	// Comment is what to post on closing the issue, without a hidden marker. A lead has none.
	Comment string `json:"comment,omitempty"`

	// Issue is the issue as it was judged, with its labels and thread. Its text is users':
	// escape it before showing it.
	Issue triage.Issue `json:"-"`
	// KeepIssue is the issue that Keep names, if that is open.
	KeepIssue triage.Issue `json:"-"`
}

// Evidence is a page that shows a finding. The URL is empty if the repository is unknown.
type Evidence struct {
	// Text is plain text: "#812", "schema", "docs".
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`
}

// Revision is what tells whether an issue changed after it was judged. GitHub's updated_at
// would not do: not every file has it, and a label or our own comment moves it.
type Revision struct {
	// Text is a digest of the title and the body, and Comments one of the comments that are not a bot's.
	Text     string `json:"text"`
	Comments string `json:"comments"`
	// LastPost is the time of the newest comment that is not a bot's, or else of the opening.
	LastPost time.Time `json:"last_post"`
}

// RevisionOf returns an issue's revision.
func RevisionOf(issue triage.Issue) Revision {
	revision := Revision{Text: digestOfWords(issue.Title, issue.Body), LastPost: issue.CreatedAt.UTC()}
	var bodies []string
	for _, comment := range issue.Comments {
		if comment.Author.Bot {
			continue
		}
		if bodies = append(bodies, comment.Body); comment.CreatedAt.After(revision.LastPost) {
			revision.LastPost = comment.CreatedAt.UTC()
		}
	}
	revision.Comments = digestOfWords(bodies...)
	return revision
}

// digestOfWords ignores white space, which tools save in different ways.
func digestOfWords(texts ...string) string {
	hash := sha256.New()
	for _, text := range texts {
		hash.Write([]byte(strings.Join(strings.Fields(text), " ") + "\n"))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}
