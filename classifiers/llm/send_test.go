package llm

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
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
	for asked := 1; asked <= failuresToPause+2; asked++ {
		_, err := opinion.Class(t.Context(), report())
		if want := min(asked, failuresToPause) * maxAttempts; err == nil || len(endpoint.Requests()) != want {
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

func TestEachKindOfEndpointGetsTheBoundThatItReads(t *testing.T) {
	type parameters struct {
		MaxCompletionTokens int `json:"max_completion_tokens"`
		MaxTokens           int `json:"max_tokens"`
		Temperature         float64
		ReasoningEffort     string `json:"reasoning_effort"`
	}
	for want, change := range map[parameters]func(*Config){
		{2000, 0, 1, ""}:    func(*Config) {},
		{8000, 0, 1, "low"}: func(c *Config) { c.MaxTokens, c.ReasoningEffort = 8000, "low" },
		{0, 500, 1e-45, ""}: func(c *Config) { c.MaxTokens, c.Ollama = 500, true },
	} {
		endpoint := llmtest.Start(t, goodAnswer)
		if _, err := opinionOf(endpoint, change).Class(t.Context(), report()); err != nil {
			t.Fatal(err)
		}
		got := parameters{Temperature: 1} // The endpoints' default.
		if err := json.Unmarshal([]byte(endpoint.Requests()[0].Body), &got); err != nil || got != want {
			t.Errorf("sent %+v, want %+v (%v)", got, want, err)
		}
	}
}

func TestAQuestionThatUsedUpItsTokensIsPaidForOnce(t *testing.T) {
	endpoint := llmtest.Start(t, llmtest.Completion("content", "", "length"), goodAnswer)
	opinion := opinionOf(endpoint)
	for range 2 {
		if _, err := opinion.Class(t.Context(), report()); !errors.Is(err, errOverrun) || len(endpoint.Requests()) != 1 {
			t.Fatalf("%v after %d requests", err, len(endpoint.Requests()))
		}
	}
	raised := opinionOf(endpoint, func(c *Config) { c.MaxTokens = 8000 })
	raised.Cache = opinion.Cache
	if id, err := raised.Class(t.Context(), report()); id != "perpetual-diff" {
		t.Errorf("with a higher bound: %q, %v", id, err)
	}
}

func TestARefusalShowsItsCodeAndParamAndNoFreeText(t *testing.T) {
	for fields, want := range map[string]string{
		`"code": "unsupported_value", "param": "messages[0].role"`: "400 Bad Request, code unsupported_value, param messages[0].role",
		`"code": null, "param": "reasoning_effort"`:                "400 Bad Request, param reasoning_effort",
		`"code": "test-key", "param": "what the prompt said"`:      "400 Bad Request",
	} {
		endpoint := llmtest.Start(t, llmtest.Status(http.StatusBadRequest, "", `{"error": {"message": "test-key is wrong", `+fields+`}}`))
		if _, err := opinionOf(endpoint).Class(t.Context(), report()); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v", fields, err)
		}
	}
}
