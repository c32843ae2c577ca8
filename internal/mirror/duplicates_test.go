package mirror

import (
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
)

// closeAsDuplicate adds an issue by "reporter", and has someone close it with the button.
func (f *fixture) closeAsDuplicate(actor string, original ghtest.Issue) int {
	number := f.remote.AddIssue(ghtest.Issue{Author: "reporter"})
	f.remote.CloseAsDuplicate(number, actor, original)
	return number
}

func (f *fixture) addOriginal() ghtest.Issue { return f.remote.Issue(f.oldThread()) }

func (f *fixture) wantOriginal(number, want int) {
	f.Helper()
	got := 0
	if mark := f.issue(number).DuplicateMark; mark != nil {
		got = mark.Of
	}
	if got != want {
		f.Errorf("#%d is a duplicate of #%d, want #%d", number, got, want)
	}
}

func TestImportReadsWhatWasClosedAsADuplicate(t *testing.T) {
	eachDatabase(t, func(f *fixture) {
		original, other := f.addOriginal(), f.github.AddRepo("acme/other")
		undone := f.closeAsDuplicate("ada", original)
		f.remote.AddEvent(undone, ghtest.Event{Kind: "unmarked_as_duplicate"})
		corrected := f.closeAsDuplicate("ada", original)
		f.remote.SetRole("ada", "triage")
		f.remote.AddComment(corrected, ghtest.Comment{Author: "ada", Body: "Duplicate of #2", CreatedAt: time.Now().Add(time.Minute)})
		want := map[int]int{undone: 0, corrected: 2}
		want[f.closeAsDuplicate("ada", original)] = original.Number
		want[f.closeAsDuplicate("reporter", original)] = 0
		want[f.closeAsDuplicate("guesser[bot]", original)] = 0
		want[f.closeAsDuplicate("ada", other.Issue(other.AddIssue(ghtest.Issue{})))] = 0

		f.catchUp()
		for number, original := range want {
			f.wantOriginal(number, original)
		}
		f.wantRequests("/graphql", 1)
	})
}

func TestAClosureMarksUntilTheIssueIsReopened(t *testing.T) {
	eachDatabase(t, func(f *fixture) {
		f.connect(f.github.URL+"/api/v3", f.github.Token)
		original := f.addOriginal()
		f.catchUp()
		number := f.closeAsDuplicate("ada", original)
		f.saveThread(number)
		f.wantOriginal(number, original.Number)
		f.wantRequests("/api/graphql", 1)

		f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/graphql", Times: 2})
		f.saveThread(number)
		f.catchUp()
		f.wantOriginal(number, original.Number)

		f.remote.ReopenIssue(number, "ada")
		f.saveThread(number)
		f.wantOriginal(number, 0)
	})
}

func TestTheMirrorDoesWithoutGraphQL(t *testing.T) {
	for name, c := range map[string]struct {
		prepare  func(f *fixture)
		requests int
	}{
		"no such field": {func(f *fixture) { f.github.RemoveGraphQLField("duplicateOf") }, 1},
		"no token":      {func(f *fixture) { f.connect(f.github.URL, "") }, 0},
		"no endpoint": {func(f *fixture) {
			f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: 404, PathSuffix: "/graphql", Times: 9})
		}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			eachDatabase(t, func(f *fixture) {
				number := f.closeAsDuplicate("ada", f.addOriginal())
				c.prepare(f)
				f.catchUp()
				f.saveThread(number)
				f.wantOriginal(number, 0)
				f.wantRequests("/graphql", c.requests)
			})
		})
	}
}
