package ingest

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/triage"
)

type waits struct {
	count   int
	skipped []List
}

func (*waits) Read(List, int, int)            {}
func (w *waits) Skipped(list List)            { w.skipped = append(w.skipped, list) }
func (w *waits) Waiting(time.Duration, error) { w.count++ }

func (f *fixture) export() ([]triage.Issue, waits, error) {
	var progress waits
	export := Export{Client: f.reader.Client, Progress: &progress, RetryDelay: time.Millisecond}
	_, issues, err := export.Run(f.Context(), gh.Repo{FullName: "acme/provider"})
	return issues, progress, err
}

func TestExportKeepsWhatIsTheRepositorys(t *testing.T) {
	f, later := newFixture(t), noon.Add(time.Hour)
	f.remote.AddIssue(ghtest.Issue{Title: "Stale", Author: "bo", CreatedAt: noon, ClosedAt: later, StateReason: "not_planned"})
	f.remote.AddEvent(1, ghtest.Event{Kind: "closed", Actor: "stale[bot]", At: later})
	f.remote.AddIssue(ghtest.Issue{Title: "Again", Author: "cy", CreatedAt: noon, ClosedAt: later, StateReason: "duplicate"})
	f.remote.AddEvent(2, ghtest.Event{Kind: "closed", Actor: "stale[bot]", At: noon})
	f.remote.AddComment(2, ghtest.Comment{Author: ghtest.BotLogin, Body: "Ours <!-- tftriage:triage 0 -->"})
	f.remote.AddLabel(2, ghtest.BotLogin, "ours")
	f.remote.AddLabel(2, "other[bot]", "theirs")
	const mark = "Duplicate of #1\n<!-- tftriage:triage 0 -->"
	id := f.remote.AddComment(2, ghtest.Comment{
		Author: "ada", Association: "MEMBER", Body: mark, CreatedAt: later, Reactions: map[string]int{"+1": 2, "heart": 1, "-1": 1, "eyes": 5},
	})
	f.remote.AddComment(f.remote.AddPull(ghtest.Issue{}, ghtest.Pull{}), ghtest.Comment{})
	f.remote.AddIssue(ghtest.Issue{Author: ghtest.BotLogin, Body: "<!-- tftriage:digest -->"})

	got, _, err := f.export()
	f.ok(err)
	want := []triage.Issue{{
		Number: 1, Title: "Stale", Author: triage.User{Login: "bo"}, CreatedAt: noon,
		Closure: &triage.Closure{At: later, Reason: "not_planned", ByBot: true},
	}, {
		Number: 2, Title: "Again", Author: triage.User{Login: "cy"}, CreatedAt: noon, Labels: []string{"theirs"},
		Closure: &triage.Closure{At: later, Reason: "duplicate"}, DuplicateMark: &triage.DuplicateMark{Of: 1, At: later},
		Comments: []triage.Comment{{ID: id, Author: maintainer, Body: mark, CreatedAt: later, Upvotes: 3, Downvotes: 1}},
	}}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestExportRetriesAfterErrors(t *testing.T) {
	f := newFixture(t)
	f.seed(250, 1)
	f.github.Inject(ghtest.Failure{Kind: ghtest.SecondaryLimit, Status: 429, Wait: time.Second, PathSuffix: "/issues", Skip: 2})
	f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: 503, PathSuffix: "/comments", Skip: 1, Times: 3})
	issues, waited, err := f.export()
	f.ok(err)
	if len(issues) != 250 || waited.count != 4 {
		t.Errorf("%d issues after %d waits", len(issues), waited.count)
	}
	for _, issue := range issues {
		if len(issue.Comments) != 1 {
			t.Fatalf("issue %d has %d comments", issue.Number, len(issue.Comments))
		}
	}

	f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/comments", Times: -1})
	if _, _, err := f.export(); err == nil {
		t.Error("an outage went unreported")
	}
}

func TestExportGetsPastPagesThatAlwaysTimeOut(t *testing.T) {
	f := newFixture(t)
	f.seed(150, 1)
	for _, list := range []string{"/issues", "/comments", "/events"} {
		f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: list, Query: "per_page=100", Times: -1})
	}
	issues, progress, err := f.export()
	f.ok(err)
	if !slices.Equal(progress.skipped, []List{Events}) {
		t.Errorf("the user heard that %q were left out", progress.skipped)
	}
	if len(issues) != 150 || slices.ContainsFunc(issues, func(issue triage.Issue) bool { return len(issue.Comments) != 1 }) {
		t.Errorf("got %d issues, or one without its comment", len(issues))
	}
}
