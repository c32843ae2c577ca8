package gh_test

import (
	"context"
	"errors"
	"testing"

	"github.com/tftriage/tftriage/internal/gh"
)

func TestAPersonsToken(t *testing.T) {
	f := newFixture(t)
	client := must(gh.NewTokenClient(f.github.URL, f.github.TokenOf("ada"), func(context.Context, gh.Write) error { return nil }))(t)
	if owner := must(client.TokenOwner(t.Context()))(t); owner != (gh.User{Login: "ada"}) {
		t.Errorf("the owner is %+v", owner)
	}
	if _, err := f.client.TokenOwner(t.Context()); !errors.Is(err, gh.ErrForbidden) {
		t.Errorf("an App's token: %v", err)
	}
	if err := client.Close(t.Context(), f.repo, 1, gh.NotPlanned); !errors.Is(err, gh.ErrForbidden) {
		t.Errorf("a stranger closes: %v", err)
	}
	for role, want := range map[string]bool{"read": false, "triage": true, "admin": true} {
		f.remote.SetRole("ada", role)
		if got := must(client.MayTriage(t.Context(), f.repo))(t); got != want {
			t.Errorf("%s may triage: %v", role, got)
		}
	}
	f.remote.SetRole("ada", "triage")
	check(t, client.Close(t.Context(), f.repo, 1, gh.NotPlanned))
	if issue := f.remote.Issue(1); issue.StateReason != "not_planned" || issue.ClosedBy != "ada" {
		t.Errorf("got %+v", issue)
	}
}
