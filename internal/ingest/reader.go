// Package ingest copies a repository's issues from GitHub, and only reads.
//
// A pass goes through three repository-wide lists, a hundred items a request:
// issues, comments, and the events that tell of closures and duplicate marks.
// Reader takes one page at a time and returns a Bookmark with it, so whoever
// stores the two together can be killed at any point. The first pass is the
// import, and each later one catches up from where the last ended.
//
// The App keeps the pages in its store and Export keeps them in memory. Both
// then use Assemble, so a replay sees the issues that the App would.
package ingest

import (
	"context"
	"errors"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	// overlap is how far a pass reaches back into the one before, for clocks that
	// differ and changes that were slow to show.
	overlap = 5 * time.Minute
	// rereadAfter is how often a full pass reads every issue and comment again. Nothing else
	// shows new reactions, renamed labels, and deletions whose webhook was lost.
	rereadAfter = 7 * 24 * time.Hour
	// maxEventPages limits the list of events, which is the longest and the least useful.
	maxEventPages = 300
)

// List is one of the lists of a pass.
type List string

// The lists, in their order.
const (
	Issues   List = "issues"
	Comments List = "comments"
	Events   List = "events"
)

// Bookmark is how far a repository has been read. The zero value is the start. Its JSON is stored.
type Bookmark struct {
	// List is empty between passes.
	List List `json:"list,omitempty"`
	// Next is GitHub's link to the List's next page, and NextFrom the time from which that list starts.
	Next     string    `json:"next,omitempty"`
	NextFrom time.Time `json:"next_from,omitzero"`

	// Issues and Comments are the times before which every change has been read.
	Issues   time.Time `json:"issues,omitzero"`
	Comments time.Time `json:"comments,omitzero"`
	// Events come newest first: Event is the last pass's newest, and NewestEvent this one's.
	Event       int64 `json:"event,omitempty"`
	NewestEvent int64 `json:"newest_event,omitempty"`
	EventPages  int   `json:"event_pages,omitempty"`
	// EventsSkipped makes the next full pass try the older events again.
	EventsSkipped bool `json:"events_skipped,omitempty"`

	// RereadAt is when the last full pass began. Whole is true while it runs, unless it had to
	// skip something.
	RereadAt time.Time `json:"reread_at,omitzero"`
	Whole    bool      `json:"whole,omitempty"`
}

// Page is one page of a list.
type Page struct {
	store.Batch
	// Marked holds the comments of any tftriage App or Action, which the Batch leaves out.
	Marked []gh.Comment
	// Bookmark is where to go on from.
	Bookmark Bookmark
	// Size counts the items that GitHub gave, kept or not, and CommentCount the comments that they say they have.
	Size, CommentCount int
	// Skipped reports that GitHub would not give some items.
	Skipped bool
	// MarksErr is why the issues lack the marks of "Close as duplicate". It does not fail
	// the page, since a proxy may block GraphQL for good. The next full pass asks again.
	MarksErr error
	// AllSeenSince is set when a full pass has read everything: whatever was last seen before
	// then has been deleted.
	AllSeenSince time.Time
}

// Last reports that the page ends its pass.
func (p Page) Last() bool { return p.Bookmark.List == "" }

// Reader reads one repository.
type Reader struct {
	Client *gh.Client
	Repo   gh.Repo
	// Self is the App's login, or empty if that is unknown.
	Self string
}

// Read reads one page.
func (r *Reader) Read(ctx context.Context, from Bookmark) (Page, error) {
	p := Page{Batch: newBatch(time.Now()), Bookmark: from}
	b := &p.Bookmark
	if b.List == "" {
		b.List = Issues
		if p.SeenAt.Sub(b.RereadAt) > rereadAfter {
			b.Issues, b.Comments, b.RereadAt, b.Whole = time.Time{}, time.Time{}, p.SeenAt, true
			if b.EventsSkipped {
				b.Event, b.EventsSkipped = 0, false
			}
		}
	}
	var err error
	switch b.List {
	case Issues:
		err = r.readIssues(ctx, &p)
	case Comments:
		err = r.readComments(ctx, &p)
	default:
		err = r.readEvents(ctx, &p)
	}
	return p, err
}

func (r *Reader) readIssues(ctx context.Context, p *Page) error {
	b := &p.Bookmark
	list, err := r.Client.ChangedIssues(ctx, r.Repo, b.Issues, b.Next)
	if err != nil {
		return p.restartList(&b.Issues, err)
	}
	if r.addIssues(ctx, p, list.Items); gh.Classify(p.MarksErr).RateLimited {
		return p.MarksErr
	}
	if advance(p, &b.Issues, list, func(issue gh.Issue) time.Time { return issue.UpdatedAt }) {
		b.List = Comments
	}
	return nil
}

func (r *Reader) readComments(ctx context.Context, p *Page) error {
	b := &p.Bookmark
	list, err := r.Client.ChangedComments(ctx, r.Repo, b.Comments, b.Next)
	if err != nil {
		return p.restartList(&b.Comments, err)
	}
	r.addComments(p, list.Items)
	if advance(p, &b.Comments, list, func(comment gh.Comment) time.Time { return comment.UpdatedAt }) {
		b.List = Events
		if b.Whole {
			p.AllSeenSince, b.Whole = b.RereadAt, false
		}
	}
	return nil
}

func (r *Reader) addIssues(ctx context.Context, p *Page, issues []gh.Issue) {
	marks, err := r.ClosureMarks(ctx, issues...)
	p.MarksErr = err
	for _, issue := range issues {
		p.CommentCount += issue.Comments
		if r.keepsIssue(issue) {
			converted := issueOf(issue)
			converted.DuplicateMark = marks[issue.Number]
			p.Issues = append(p.Issues, converted)
		}
	}
}

func (r *Reader) addComments(p *Page, comments []gh.Comment) {
	for _, comment := range comments {
		if hasOurMarker(comment.Author, comment.Body) && !comment.OnPull {
			p.Marked = append(p.Marked, comment)
			if r.Self == "" && !gh.Workflows.Is(comment.Author) { // Every workflow shares that login.
				r.Self = comment.Author.Login
			}
		}
		if r.keepsComment(comment) {
			p.Comments[comment.Issue] = append(p.Comments[comment.Issue], commentOf(comment))
		}
	}
}

// advance moves past a page of a list that is sorted by time of change, and
// reports whether that was the last.
//
// A link with a cursor is followed. A link with a page number is not: it would skip an item
// whenever an earlier one changes, and large lists refuse high numbers. The list is then
// requested again from the last time reached. The number is used only if a whole page changed
// in the same second, and anything that this skips is read by the next full pass.
func advance[T any](p *Page, since *time.Time, list gh.Page[T], changedAt func(T) time.Time) (ended bool) {
	b := &p.Bookmark
	if b.Next == "" {
		b.NextFrom = *since
	}
	p.Size, b.Next = len(list.Items), list.Next
	if list.Next == "" {
		*since = p.SeenAt.Add(-overlap)
		return true
	}
	if len(list.Items) > 0 {
		*since = changedAt(list.Items[len(list.Items)-1])
	}
	if !list.NextIsCursor() && since.After(b.NextFrom) {
		b.Next = ""
	}
	return false
}

// restartList handles a next-page link that GitHub refuses, by requesting the list again from
// the time reached. It returns any other error.
func (p *Page) restartList(since *time.Time, err error) error {
	b := &p.Bookmark
	if b.Next == "" || !errors.Is(err, gh.ErrInvalid) {
		return err
	}
	if b.Next = ""; !since.After(b.NextFrom) {
		// More changed in one second than GitHub will list.
		*since, b.Whole, p.Skipped = since.Add(time.Second), false, true
	}
	return nil
}

// SkipEvents ends a pass whose list of events keeps failing. The mirror is usable without
// them. Later passes read only newer events, or each would run into the same page again.
func SkipEvents(from Bookmark) Page {
	from.List, from.Next, from.EventPages = "", "", 0
	from.Event, from.EventsSkipped = from.NewestEvent, true
	return Page{Batch: newBatch(time.Now()), Bookmark: from, Skipped: true}
}

func (r *Reader) readEvents(ctx context.Context, p *Page) error {
	b := &p.Bookmark
	list, err := r.Client.RecentEvents(ctx, r.Repo, b.Next)
	if err != nil && !errors.Is(err, gh.ErrInvalid) { // GitHub answers 422 past the last page that it will give.
		return err
	}
	p.Size, b.Next = len(list.Items), list.Next
	for _, event := range list.Items {
		if event.ID <= b.Event {
			b.Next = ""
			continue
		}
		b.NewestEvent = max(b.NewestEvent, event.ID)
		if kept, ok := r.eventOf(event); ok {
			p.Events[event.Issue] = append(p.Events[event.Issue], kept)
		}
	}
	if b.EventPages++; b.Next == "" || b.EventPages >= maxEventPages {
		b.List, b.Next, b.Event, b.EventPages = "", "", b.NewestEvent, 0
	}
	return nil
}
