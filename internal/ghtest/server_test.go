package ghtest_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
)

// The API's answers are tested through package gh. Here is what it cannot reach.

func TestRandomFailuresFollowTheirSeed(t *testing.T) {
	statuses := func(seed uint64) (got []int) {
		s := ghtest.Start(t)
		s.AddRepo("acme/provider")
		s.InjectRandom(seed, 0.3)
		for range 50 {
			if response, err := http.Get(s.URL + "/repos/acme/provider"); err == nil {
				response.Body.Close()
			}
		}
		for _, r := range s.Requests()[:50] {
			got = append(got, r.Status)
		}
		return got
	}
	first := statuses(1)
	if !slices.Equal(first, statuses(1)) || slices.Equal(first, statuses(2)) ||
		!slices.Contains(first, http.StatusOK) || !slices.Contains(first, http.StatusBadGateway) {
		t.Errorf("seed 1 gave %v", first)
	}
}

func TestWriteIsEchoedThoughItsResponseIsLost(t *testing.T) {
	s := ghtest.Start(t)
	repo := s.AddRepo("acme/provider")
	repo.AddIssue(ghtest.Issue{})
	events := make(chan any, 1)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		payload, _ := github.ValidatePayload(r, []byte(s.WebhookSecret))
		event, _ := github.ParseWebHook(github.WebHookType(r), payload)
		events <- event
	}))
	defer receiver.Close()
	s.SetWebhookURL(receiver.URL)
	s.EchoWrites()
	s.Inject(ghtest.Failure{Kind: ghtest.LostResponse, PathSuffix: "/comments"})

	app, err := gh.NewApp(gh.AppConfig{
		APIURL: s.URL, AppID: ghtest.AppID, PrivateKey: s.PrivateKey, BeforeWrite: func(context.Context, gh.Write) error { return nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := app.Installation(repo.InstallationID()).CreateComment(t.Context(), gh.Repo{FullName: "acme/provider"}, 1, "text"); err == nil {
		t.Error("the response arrived")
	}
	var event *github.IssueCommentEvent
	select {
	case received := <-events:
		event, _ = received.(*github.IssueCommentEvent)
	case <-time.After(time.Minute):
	}
	if event.GetAction() != "created" || event.GetSender().GetLogin() != ghtest.BotLogin || event.GetComment().GetBody() != "text" {
		t.Errorf("got %v", event)
	}
}

func BenchmarkFirstPageOf30000Issues(b *testing.B) {
	s := ghtest.Start(b)
	repo := s.AddRepo("acme/provider")
	for range 30_000 {
		repo.AddIssue(ghtest.Issue{Body: "text"})
	}
	client, err := gh.NewClient(s.URL, s.Token)
	for err == nil && b.Loop() {
		_, err = client.ChangedIssues(b.Context(), gh.Repo{FullName: "acme/provider"}, time.Time{}, "")
	}
	if err != nil {
		b.Fatal(err)
	}
}
