package issuefile

import (
	"io"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/triage"
)

// Writer writes issues as JSON Lines.
type Writer struct {
	out     io.Writer
	repoURL string
}

// NewWriter returns a Writer for the issues of the repository whose web page is repoURL.
func NewWriter(w io.Writer, repoURL string) *Writer {
	return &Writer{out: w, repoURL: repoURL}
}

// Write writes one issue on one line. Verdicts belong to an installation and are left out.
func (w *Writer) Write(issue triage.Issue) error {
	record := issueRecord{
		Number: issue.Number, Title: issue.Title, State: "open",
		post:   newPost(issue.Author, issue.Body, issue.CreatedAt),
		Labels: []named{}, Type: named{Name: issue.Type},
	}
	record.HTMLURL = w.repoURL + "/issues/" + strconv.Itoa(issue.Number)
	for _, name := range issue.Labels {
		record.Labels = append(record.Labels, named{Name: name})
	}
	for _, comment := range issue.Comments {
		written := commentRecord{
			ID:        strconv.AppendInt(nil, comment.ID, 10),
			post:      newPost(comment.Author, comment.Body, comment.CreatedAt),
			Reactions: ghdata.Reactions{ThumbsUp: comment.Upvotes, ThumbsDown: comment.Downvotes},
			Edited:    comment.Edited,
		}
		if comment.Hidden {
			written.Minimized = &struct{}{}
		}
		record.Comments.list = append(record.Comments.list, written)
	}
	if issue.Reopened {
		record.StateReason = ghdata.Reopened
	}
	if closure := issue.Closure; closure != nil {
		record.State, record.StateReason, record.ClosedAt = "closed", closure.Reason, timestamp{closure.At}
		if closure.ByBot {
			record.ClosedBy = &user{Type: "Bot"}
		}
	}
	if mark := issue.DuplicateMark; mark != nil {
		record.DuplicateMark = &duplicateMark{Of: mark.Of, At: timestamp{mark.At}}
	}
	return jsonline.Write(w.out, record)
}

func newPost(author triage.User, body string, created time.Time) post {
	p := post{Body: body, CreatedAt: timestamp{created}, User: &user{Login: author.Login, Type: "User"}, Association: "NONE"}
	if author.Bot {
		p.User.Type = "Bot"
	}
	if author.Maintainer {
		p.Association = "COLLABORATOR"
	}
	return p
}
