package gh_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
)

func (f *fixture) workflowClient(t *testing.T, issues string) *gh.Client {
	token := f.remote.WorkflowToken(map[string]string{"issues": issues})
	return must(gh.NewTokenClient(f.github.URL, token, func(context.Context, gh.Write) error { return nil }))(t)
}

func TestAWorkflowsToken(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	if _, err := f.workflowClient(t, "read").CreateComment(ctx, f.repo, 1, "No"); !errors.Is(err, gh.ErrForbidden) {
		t.Errorf("a token that only reads got %v", err)
	}
	client := f.workflowClient(t, "write")
	older := f.remote.AddComment(1, ghtest.Comment{Body: "Older"})
	posted := must(client.CreateComment(ctx, f.repo, 1, "Newer"))(t)
	if !gh.Workflows.Is(posted.Author) {
		t.Errorf("it wrote as %+v", posted.Author)
	}
	if newest := must(client.RecentComments(ctx, f.repo, posted.CreatedAt, 1))(t); len(newest) != 1 || newest[0].ID != posted.ID {
		t.Errorf("the newest comment is %+v", newest)
	}
	second := f.remote.AddIssue(ghtest.Issue{Title: "Second"})
	if newest := must(client.RecentIssues(ctx, f.repo, time.Time{}, 1))(t); len(newest) != 1 || newest[0].Number != second {
		t.Errorf("the newest issue is %+v", newest)
	}

	check(t, f.client.React(ctx, f.repo, older, "+1"))
	check(t, client.React(ctx, f.repo, older, "eyes"))
	check(t, client.React(ctx, f.repo, posted.ID, "+1"))
	for id, want := range map[int64]bool{older: false, posted.ID: true} {
		if got := slices.Contains(must(client.ThumbsUp(ctx, f.repo, id))(t), gh.Workflows.Login()); got != want {
			t.Errorf("thumbs up on comment %d: %v", id, got)
		}
	}
}
