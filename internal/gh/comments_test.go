package gh_test

import (
	"errors"
	"testing"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestCommentLifecycle(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	for range 230 {
		f.remote.AddComment(1, ghtest.Comment{Body: "Me too"})
	}
	created := must(f.client.CreateComment(ctx, f.repo, 1, "one"))(t)
	must(f.client.EditComment(ctx, f.repo, created.ID, "two"))(t)

	self := must(f.app.Identity(ctx))(t)
	comments := must(f.client.Comments(ctx, f.repo, 1))(t)
	if last := comments[len(comments)-1]; len(comments) != 231 || last.Body != "two" || last.Issue != 1 || !self.Is(last.Author) {
		t.Errorf("%d comments, the last %+v", len(comments), last)
	}
	if self.Is(comments[0].Author) {
		t.Error("a person's comment counts as ours")
	}

	check(t, f.client.DeleteComment(ctx, f.repo, created.ID))
	check(t, f.client.DeleteComment(ctx, f.repo, created.ID))
	if _, err := f.client.Comment(ctx, f.repo, created.ID); !errors.Is(err, gh.ErrNotFound) {
		t.Errorf("reading a deleted comment: %v", err)
	}
}

func TestIssuesThatTakeNoComment(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*fixture)
		want   error
	}{
		"deleted":     {func(f *fixture) { f.remote.DeleteIssue(1) }, gh.ErrGone},
		"transferred": {func(f *fixture) { f.remote.TransferIssue(1, f.github.AddRepo("acme/other")) }, gh.ErrMoved},
		"locked":      {func(f *fixture) { f.remote.EditIssue(1, func(i *ghtest.Issue) { i.Locked = true }) }, gh.ErrForbidden},
		"archived":    {func(f *fixture) { f.remote.SetArchived(true) }, gh.ErrForbidden},
		"not permitted": {func(f *fixture) {
			f.github.SetRegistration(map[string]string{"issues": "read", "metadata": "read"}, nil)
			f.remote.Rename("globex/moved")
			f.client = f.app.Installation(f.remote.InstallationID())
		}, gh.ErrForbidden},
		"uninstalled":              {func(f *fixture) { f.github.Uninstall(f.remote.InstallationID()) }, gh.ErrUninstalled},
		"suspended, with no token": {func(f *fixture) { f.github.RevokeTokens(); f.github.Suspend(f.remote.InstallationID(), true) }, gh.ErrUninstalled},
		"suspended":                {func(f *fixture) { f.github.Suspend(f.remote.InstallationID(), true) }, gh.ErrUninstalled},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			must(f.client.Issue(t.Context(), f.repo, 1))(t)
			test.change(f)
			_, err := f.client.CreateComment(t.Context(), f.repo, 1, "text")
			if !errors.Is(err, test.want) || gh.Classify(err) != (gh.Failure{}) {
				t.Errorf("got %v (%+v), want a final %v", err, gh.Classify(err), test.want)
			}
			for _, write := range f.github.Writes() {
				if write.Applied {
					t.Errorf("wrote %s", write.Path)
				}
			}
		})
	}
}
