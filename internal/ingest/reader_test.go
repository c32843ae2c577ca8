package ingest

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
)

type fixture struct {
	*testing.T
	github *ghtest.Server
	remote *ghtest.Repo
	reader Reader
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t, github: ghtest.Start(t)}
	f.remote = f.github.AddRepo("acme/provider")
	client, err := gh.NewClient(f.github.URL, f.github.Token)
	f.ok(err)
	f.reader = Reader{Client: client, Repo: gh.Repo{ID: f.remote.ID, FullName: "acme/provider"}}
	return f
}

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// seed adds issues with a comment each, so many in every second.
func (f *fixture) seed(issues, perSecond int) (commentIDs []int64) {
	for i := range issues {
		at := noon.Add(time.Duration(i/perSecond) * time.Second)
		number := f.remote.AddIssue(ghtest.Issue{CreatedAt: at})
		commentIDs = append(commentIDs, f.remote.AddComment(number, ghtest.Comment{Body: "text", CreatedAt: at}))
	}
	return commentIDs
}

// pass reads to the end of a pass, each page from a bookmark that was stored.
func (f *fixture) pass(from Bookmark, each func(Page)) (collection, Bookmark) {
	f.Helper()
	collected := newCollection()
	for range 100 {
		page, err := f.reader.Read(f.Context(), from)
		f.ok(err)
		collected.add(page.Batch)
		each(page)
		stored, err := json.Marshal(page.Bookmark)
		f.ok(err)
		from = Bookmark{}
		f.ok(json.Unmarshal(stored, &from))
		if page.Last() {
			return collected, from
		}
	}
	f.Fatal("the pass does not end")
	return collected, from
}

func TestPassMissesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 10,000 issues and comments")
	}
	for _, perSecond := range []int{1, 7, 100, 350} {
		f := newFixture(t)
		ids := f.seed(1250, perSecond)
		whole := false
		collected, _ := f.pass(Bookmark{}, func(page Page) {
			if perSecond < 100 {
				// An item that was read already moves to the end of its list.
				f.remote.EditComment(ids[0], "edited")
			}
			ids, whole = ids[1:], whole || !page.AllSeenSince.IsZero()
		})
		if len(collected.issues) != 1250 || len(collected.comments) != 1250 || !whole {
			t.Errorf("%d a second: %d issues, %d comments, whole is %v", perSecond, len(collected.issues), len(collected.comments), whole)
		}
	}
}

func TestPassThatSkippedProvesNoDeletion(t *testing.T) {
	f := newFixture(t)
	f.seed(1100, 1100)
	f.remote.AddComment(f.remote.AddIssue(ghtest.Issue{}), ghtest.Comment{})
	skipped := false
	collected, _ := f.pass(Bookmark{}, func(page Page) {
		skipped = skipped || page.Skipped
		if !page.AllSeenSince.IsZero() {
			t.Error("claims to have seen everything")
		}
	})
	if !skipped || len(collected.comments[1101]) != 1 {
		t.Errorf("skipped is %v, and the later comment is %v", skipped, collected.comments[1101])
	}
}

func TestRefusedCursorIsDropped(t *testing.T) {
	f := newFixture(t)
	f.seed(450, 1)
	f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: 422, PathSuffix: "/issues", Skip: 2})
	if collected, _ := f.pass(Bookmark{}, func(Page) {}); len(collected.issues) != 450 {
		t.Errorf("%d issues", len(collected.issues))
	}
}

func TestCatchUpReadsOnlyWhatChanged(t *testing.T) {
	f := newFixture(t)
	ids := f.seed(300, 1)
	for range 1100 {
		f.remote.AddEvent(1, ghtest.Event{Kind: "mentioned", At: noon})
	}
	_, bookmark := f.pass(Bookmark{}, func(Page) {})

	f.remote.EditComment(ids[4], "edited")
	f.remote.CloseIssue(9, "stale[bot]", "not_planned")
	before := len(f.github.Requests())
	collected, bookmark := f.pass(bookmark, func(Page) {})
	if requests := len(f.github.Requests()) - before; requests != 3 || len(collected.issues) != 2 ||
		collected.comments[5][ids[4]].Body != "edited" || len(collected.events[9]) != 1 {
		t.Errorf("%d requests brought %+v", requests, collected)
	}

	bookmark.RereadAt = time.Now().Add(-rereadAfter - time.Hour)
	if collected, _ = f.pass(bookmark, func(Page) {}); len(collected.issues) != 300 || len(collected.comments) != 300 {
		t.Errorf("a week later: %d issues, %d comments", len(collected.issues), len(collected.comments))
	}
}

func TestSkippedEventsWaitForTheNextReadingOfEverything(t *testing.T) {
	f := newFixture(t)
	f.seed(1, 1)
	f.remote.AddEvent(1, ghtest.Event{Kind: "marked_as_duplicate"})
	_, from := f.pass(Bookmark{}, func(Page) {})
	from.List, from.Event = Events, 0 // As if the page after the newest event had failed.

	collected, from := f.pass(SkipEvents(from).Bookmark, func(Page) {})
	if len(collected.events) != 0 {
		t.Errorf("a catch-up read %v again", collected.events)
	}
	from.RereadAt = from.RereadAt.Add(-2 * rereadAfter)
	if collected, _ = f.pass(from, func(Page) {}); len(collected.events) != 1 {
		t.Errorf("the reading of everything gave %v", collected.events)
	}
}
