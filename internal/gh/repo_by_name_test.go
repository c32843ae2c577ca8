package gh_test

import (
	"errors"
	"testing"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestWithoutIDRoutesTheNameIsUsed(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.github.DisableIDRoutes()
	must(f.client.CreateComment(ctx, f.repo, 1, "first"))(t)
	for range 100 {
		f.remote.AddComment(1, ghtest.Comment{Body: "text"})
	}
	f.remote.Rename("acme/renamed")
	must(f.client.CreateComment(ctx, f.repo, 1, "after a rename"))(t)
	if got := must(f.client.Comments(ctx, f.repo, 1))(t); len(got) != 102 {
		t.Errorf("%d comments on two pages, want 102", len(got))
	}
	if got := must(f.client.Repository(ctx, f.repo))(t); got.FullName != "acme/renamed" {
		t.Errorf("got %+v", got)
	}
	if got := must(f.app.InstallationOf(ctx, f.repo))(t); got.ID != f.remote.InstallationID() {
		t.Errorf("got %+v", got)
	}
	f.remote.TransferIssue(1, f.github.AddRepo("acme/other"))
	if _, err := f.client.Issue(ctx, f.repo, 1); !errors.Is(err, gh.ErrMoved) {
		t.Errorf("a transferred issue: %v", err)
	}
}

func TestTheNameIsNotUsedOnceAnotherRepositoryHasIt(t *testing.T) {
	for _, usedBefore := range []bool{false, true} {
		f, ctx := newFixture(t), t.Context()
		f.github.DisableIDRoutes()
		if usedBefore {
			must(f.client.Issue(ctx, f.repo, 1))(t)
		}
		f.remote.Rename("acme/legacy")
		successor := f.github.AddRepo(f.repo.FullName)
		successor.AddIssue(ghtest.Issue{Title: "Another"})
		if _, err := f.client.CreateComment(ctx, f.repo, 1, "text"); !errors.Is(err, gh.ErrNotFound) || len(successor.Comments(1)) > 0 {
			t.Errorf("a write: %v", err)
		}
		if _, err := f.client.Issue(ctx, f.repo, 1); !errors.Is(err, gh.ErrNotFound) {
			t.Errorf("a read: %v", err)
		}
		if _, err := f.app.InstallationOf(ctx, f.repo); !errors.Is(err, gh.ErrNotFound) {
			t.Errorf("the installation: %v", err)
		}
	}
}

func TestAMissingIssueDoesNotSwitchToNames(t *testing.T) {
	f := newFixture(t)
	for range 3 {
		if _, err := f.client.Issue(t.Context(), f.repo, 99); !errors.Is(err, gh.ErrNotFound) {
			t.Errorf("got %v", err)
		}
	}
	if got := f.github.Requests(); len(got) != 5 {
		t.Errorf("want a token, three reads and one check of the ID route: %+v", got)
	}
}
