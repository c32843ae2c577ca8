package llm

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/llmtest"
)

func TestARetryWaitsAsLongAsItIsTold(t *testing.T) {
	t.Parallel()
	endpoint := llmtest.Start(t, llmtest.Status(http.StatusTooManyRequests, "1", `{"error": {"message": "slow down"}}`), goodAnswer)
	if id, err := opinionOf(endpoint).Class(t.Context(), report()); id != "perpetual-diff" {
		t.Fatalf("got %q, %v", id, err)
	}
	if requests := endpoint.Requests(); requests[1].At.Sub(requests[0].At) < time.Second {
		t.Errorf("tried again after %v", requests[1].At.Sub(requests[0].At))
	}
}

func TestADroppedConnectionIsRetried(t *testing.T) {
	t.Parallel()
	endpoint := llmtest.Start(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, goodAnswer)
	if id, err := opinionOf(endpoint).Class(t.Context(), report()); id != "perpetual-diff" {
		t.Errorf("got %q, %v", id, err)
	}
}

func TestALongPauseHoldsBackLaterQuestionsToo(t *testing.T) {
	for _, pause := range []string{"600", time.Now().Add(10 * time.Minute).UTC().Format(http.TimeFormat)} {
		endpoint := llmtest.Start(t, llmtest.Status(http.StatusServiceUnavailable, pause, "busy"), goodAnswer)
		opinion := opinionOf(endpoint)
		for range 2 {
			if _, err := opinion.Class(t.Context(), report()); err == nil || len(endpoint.Requests()) != 1 {
				t.Errorf("Retry-After %s: %v after %d requests", pause, err, len(endpoint.Requests()))
			}
		}
	}
}

func TestRetriesAreBoundedAndADeadEndpointIsLeftAlone(t *testing.T) {
	endpoint := llmtest.Start(t, llmtest.Status(http.StatusBadGateway, "0", "down"))
	opinion := opinionOf(endpoint)
	for asked := 1; asked <= failuresToRest+2; asked++ {
		_, err := opinion.Class(t.Context(), report())
		if want := min(asked, failuresToRest) * maxAttempts; err == nil || len(endpoint.Requests()) != want {
			t.Errorf("question %d: %v after %d requests, want %d", asked, err, len(endpoint.Requests()), want)
		}
	}
	if tokens := opinion.Client.Usage().Tokens; tokens != 0 {
		t.Errorf("refused requests cost %d tokens", tokens)
	}
}

func TestATimeoutEndsTheQuestionAndIsCharged(t *testing.T) {
	opinion := opinionOf(llmtest.Start(t, llmtest.Hang), func(c *Config) { c.Timeout = 200 * time.Millisecond })
	if _, err := opinion.Class(t.Context(), report()); !errors.Is(err, context.DeadlineExceeded) || opinion.Client.Usage().Tokens == 0 {
		t.Errorf("got %v with usage %+v", err, opinion.Client.Usage())
	}
}

func TestAPromptFollowsNoRedirect(t *testing.T) {
	elsewhere := llmtest.Start(t, goodAnswer)
	endpoint := llmtest.Start(t, http.RedirectHandler(elsewhere.URL+"/chat/completions", http.StatusTemporaryRedirect).ServeHTTP)
	if _, err := opinionOf(endpoint).Class(t.Context(), report()); err == nil || len(elsewhere.Requests()) != 0 {
		t.Errorf("got %v, and %d requests elsewhere", err, len(elsewhere.Requests()))
	}
}
