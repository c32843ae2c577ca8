package gh_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestLabelNamesAreEscaped(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	odd := []string{"c#", "100%", "service/dns", "needs info?"}
	f.remote.SetLabels(append([]string{"c"}, odd...)...)
	names := must(f.client.Labels(ctx, f.repo))(t)
	check(t, f.client.AddLabels(ctx, f.repo, 1, names))
	for _, name := range append(odd, "absent") {
		check(t, f.client.RemoveLabel(ctx, f.repo, 1, name))
	}
	if got := f.remote.Issue(1).Labels; !slices.Equal(got, []string{"c"}) {
		t.Errorf("labels left: %q", got)
	}
	if err := f.client.RemoveLabel(ctx, f.repo, 1, "."); !errors.Is(err, gh.ErrInvalid) {
		t.Errorf("a name that is a path: %v", err)
	}
}

func TestEventsSayWhoDidWhat(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	check(t, f.client.AddLabels(ctx, f.repo, 1, []string{"bug"}))
	f.remote.RemoveLabel(1, "ada", "bug")
	f.remote.CloseIssue(1, "stale[bot]", "not_planned")

	events := must(f.client.Events(ctx, f.repo, 1))(t)
	var got []string
	for _, e := range events {
		got = append(got, fmt.Sprint(e.Issue, " ", e.Kind, " ", e.Label, e.Actor))
	}
	if diff := cmp.Diff([]string{"1 labeled bug{tftriage[bot] true}", "1 unlabeled bug{ada false}", "1 closed {stale[bot] true}"}, got); diff != "" {
		t.Error(diff)
	}
	slices.Reverse(events)
	if diff := cmp.Diff(events, must(f.client.RecentEvents(ctx, f.repo, ""))(t).Items); diff != "" {
		t.Error(diff)
	}
}

func TestRoles(t *testing.T) {
	f := newFixture(t)
	for role, want := range map[string]bool{"admin": true, "maintain": true, "write": true, "triage": true, "read": false, "auditor": false} {
		f.remote.SetRole("ada", role)
		if got := must(f.client.Role(t.Context(), f.repo, "ada"))(t); got != (gh.Role{Name: role, Triage: want}) {
			t.Errorf("%s: got %+v", role, got)
		}
	}
}

func TestACustomRoleCountsAsItsBase(t *testing.T) {
	f := newFixture(t)
	for base, want := range map[string]bool{"write": true, "triage": true, "read": false} {
		f.remote.SetCustomRole("ada", "gardener", base)
		if got := must(f.client.Role(t.Context(), f.repo, "ada"))(t); got != (gh.Role{Name: "gardener", Triage: want}) {
			t.Errorf("on %s: got %+v", base, got)
		}
	}
}

func TestReactingTwiceCountsOnce(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	id := f.remote.AddComment(1, ghtest.Comment{Body: "text", Reactions: map[string]int{"-1": 2}})
	check(t, f.client.React(ctx, f.repo, id, "+1"))
	check(t, f.client.React(ctx, f.repo, id, "+1"))
	if got := must(f.client.Comment(ctx, f.repo, id))(t).Reactions; got != (ghdata.Reactions{ThumbsUp: 1, ThumbsDown: 2}) {
		t.Errorf("got %+v", got)
	}
}

func TestCreateAndCloseAsDuplicate(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	original := must(f.client.Issue(ctx, f.repo, 1))(t)
	created := must(f.client.CreateIssue(ctx, f.repo, "Second", "Text"))(t)
	if err := f.client.CloseAsDuplicate(ctx, f.repo, created.Number, int64(original.Number)); !errors.Is(err, gh.ErrInvalid) {
		t.Errorf("by number: %v", err)
	}
	check(t, f.client.CloseAsDuplicate(ctx, f.repo, created.Number, original.ID))
	ours := must(f.client.IssuesBy(ctx, f.repo, ghtest.BotLogin))(t)
	if len(ours) != 1 || !ours[0].Closed || ours[0].StateReason != "duplicate" || f.remote.Issue(2).DuplicateOf != original.ID {
		t.Errorf("got %+v", ours)
	}
}

func TestIssueListFollowsCursors(t *testing.T) {
	f := newFixture(t)
	for range 1200 {
		f.remote.AddIssue(ghtest.Issue{})
	}
	var page gh.Page[gh.Issue]
	seen := 0
	for more := true; more; more = page.NextIsCursor() {
		page = must(f.client.ChangedIssues(t.Context(), f.repo, f.remote.Issue(1).CreatedAt, page.Next))(t)
		seen += len(page.Items)
	}
	if latest := must(f.client.LatestNumber(t.Context(), f.repo))(t); seen != 1201 || latest != 1201 {
		t.Errorf("saw %d issues of %d", seen, latest)
	}
}

func TestPulls(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	file := ghtest.PullFile{Path: "new.go", Patch: "@@ -1 +1 @@"}
	f.remote.CloseIssue(f.remote.AddPull(ghtest.Issue{}, ghtest.Pull{}), "ada", "")
	number := f.remote.AddPull(ghtest.Issue{Title: "Fix"}, ghtest.Pull{HeadSHA: "abc", Files: slices.Repeat([]ghtest.PullFile{file}, 250)})

	pull := must(f.client.Pull(ctx, f.repo, number))(t)
	if open := must(f.client.OpenPulls(ctx, f.repo, 10))(t); len(open) != 1 || open[0] != pull || pull.HeadSHA != "abc" || pull.Base != "main" {
		t.Errorf("open %+v, read %+v", open, pull)
	}
	if files := must(f.client.PullFiles(ctx, f.repo, number, 120))(t); len(files) != 120 || files[0] != gh.PullFile(file) {
		t.Errorf("%d files, the first %+v", len(files), files[0])
	}
	if _, err := f.client.Pull(ctx, f.repo, 1); !errors.Is(err, gh.ErrNotFound) {
		t.Errorf("an issue as a pull request: %v", err)
	}
}

func TestRepositoryWhoseNameWasTaken(t *testing.T) {
	f := newFixture(t)
	f.remote.Rename("acme/renamed")
	if got := must(f.client.Repository(t.Context(), f.repo))(t); got.FullName != "acme/renamed" || got.DefaultBranch != "main" {
		t.Errorf("got %+v", got)
	}
	f.github.AddRepo(f.repo.FullName)
	if got := must(f.client.Repository(t.Context(), f.repo))(t); got.ID != f.repo.ID {
		t.Errorf("got %+v", got)
	}
}
