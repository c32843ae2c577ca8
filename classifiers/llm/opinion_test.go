package llm

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/llmtest"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

const symptom = "wants to change the record again"

var goodAnswer = llmtest.Pick("perpetual-diff", symptom)

func report() triage.Reading {
	return triage.Reading{Facts: evidence.Facts{
		Kind:      evidence.Bug,
		Title:     "acme_dns_record never settles",
		Resources: []string{"acme_dns_record"},
		Prose:     "After each apply it wants to change\nthe record again.",
	}}
}

type mapCache map[string]string

func (m mapCache) Answer(_ context.Context, key string) (string, error) { return m[key], nil }

func (m mapCache) SaveAnswer(_ context.Context, key, answer string) error {
	m[key] = answer
	return nil
}

func earlierIssue(_ context.Context, number int) (evidence.Facts, error) {
	return evidence.Facts{Title: fmt.Sprintf("Earlier report %d with password=opensesame", number)}, nil
}

func opinionOf(endpoint *llmtest.Server, changes ...func(*Config)) Opinion {
	config := Config{Model: "test-model", URL: endpoint.URL + "/", APIKey: "test-key", DailyTokens: 100_000}
	for _, change := range changes {
		change(&config)
	}
	return Opinion{
		Client:  NewClient(config),
		Cache:   mapCache{},
		Classes: []Class{{"perpetual-diff", "Every plan shows the same change."}, {"crash", "The provider panics."}},
		Earlier: earlierIssue,
	}
}

func TestClass(t *testing.T) {
	endpoint := llmtest.Start(t, goodAnswer)
	// go-openai checks a reasoning model's parameters before it sends them.
	opinion := opinionOf(endpoint, func(c *Config) { c.Model = "gpt-5-mini" })
	if id, err := opinion.Class(t.Context(), report()); id != "perpetual-diff" || err != nil {
		t.Fatalf("got %q, %v", id, err)
	}
	request := endpoint.Requests()[0]
	if request.Authorization != "Bearer test-key" || !strings.Contains(request.Body, `"enum":["none","perpetual-diff","crash"]`) {
		t.Errorf("sent %+v", request)
	}
}

func TestSameBugSendsScrubbedCandidates(t *testing.T) {
	endpoint := llmtest.Start(t, llmtest.Pick("7", symptom))
	if number, err := opinionOf(endpoint).SameBug(t.Context(), report(), []triage.Match{{Number: 7}}); number != 7 || err != nil {
		t.Fatalf("got %d, %v", number, err)
	}
	body := endpoint.Requests()[0].Body
	if !strings.Contains(body, `"enum":["none","7"]`) || !strings.Contains(body, "Earlier report 7") || strings.Contains(body, "opensesame") {
		t.Errorf("sent %s", body)
	}
}

func TestUnusableAnswersGiveNoClassAndNoneOfTheirWords(t *testing.T) {
	const words = "ping @everyone"
	for want, reply := range map[string]http.HandlerFunc{
		"not on the list":       llmtest.Pick(words, symptom),
		"quotation is not in":   llmtest.Pick("crash", words+" about the panic"),
		"quotation is not in t": llmtest.Pick("crash", "record"),
		"not the JSON":          llmtest.Completion("content", words, "stop"),
		"refused":               llmtest.Completion("refusal", words, "stop"),
		"cut short":             llmtest.Completion("content", `{"quote": "`+words, "length"),
		"no single answer":      llmtest.Status(http.StatusOK, "", `{}`),
		"not a chat completion": llmtest.Status(http.StatusOK, "", "<html>"+words),
		"not a chat":            llmtest.Pick("perpetual-diff", symptom+strings.Repeat(" ", maxResponse)),
		"401 Unauthorized":      llmtest.Status(http.StatusUnauthorized, "", `{"error": {"message": "`+words+`"}}`),
		"quota is used up":      llmtest.Status(http.StatusTooManyRequests, "0", `{"error": {"message": "m", "code": "insufficient_quota"}}`),
	} {
		endpoint := llmtest.Start(t, reply)
		opinion := opinionOf(endpoint)
		id, err := opinion.Class(t.Context(), report())
		if id != "" || err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), words) {
			t.Errorf("got %q, %v; want an error with %q", id, err, want)
		}
		if len(endpoint.Requests()) != 1 || opinion.Client.Usage().Failed != 1 {
			t.Errorf("%s: %d requests, usage %+v", want, len(endpoint.Requests()), opinion.Client.Usage())
		}
	}
}

func TestAnswersAreCachedByContentAndModel(t *testing.T) {
	endpoint := llmtest.Start(t, goodAnswer, llmtest.Pick("none", ""))
	opinion := opinionOf(endpoint)
	expect := func(o Opinion, reading triage.Reading, want string, requests int) {
		t.Helper()
		if id, err := o.Class(t.Context(), reading); id != want || err != nil || len(endpoint.Requests()) != requests {
			t.Errorf("got %q, %v after %d requests; want %q after %d", id, err, len(endpoint.Requests()), want, requests)
		}
	}
	expect(opinion, report(), "perpetual-diff", 1)
	expect(opinion, report(), "perpetual-diff", 1)

	edited := report()
	edited.Facts.Prose += " Or maybe not."
	expect(opinion, edited, "", 2)
	expect(opinion, edited, "", 2)

	other := opinionOf(endpoint, func(c *Config) { c.Model = "other-model" })
	other.Cache = opinion.Cache
	expect(other, report(), "", 3)

	if got, want := opinion.Client.Usage(), (Usage{Questions: 4, Cached: 2, Tokens: 2 * llmtest.Tokens}); got != want {
		t.Errorf("usage %+v, want %+v", got, want)
	}
}

func TestTheBudgetStopsRequestsButNotTheCache(t *testing.T) {
	endpoint := llmtest.Start(t, goodAnswer)
	const budget = 3000
	opinion := opinionOf(endpoint, func(c *Config) { c.DailyTokens = budget })
	var err error
	for reading := report(); err == nil && len(endpoint.Requests()) < 100; reading.Facts.Title += "!" {
		_, err = opinion.Class(t.Context(), reading)
	}
	// More than one request fits only because each estimate is corrected.
	if n := len(endpoint.Requests()); err == nil || !strings.Contains(err.Error(), "budget") || n < 2 || n*llmtest.Tokens > budget {
		t.Errorf("%v after %d requests", err, n)
	}
	if id, err := opinion.Class(t.Context(), report()); id != "perpetual-diff" {
		t.Errorf("a cached answer gave %q, %v", id, err)
	}
}

func TestThePromptHasASizeLimit(t *testing.T) {
	endpoint := llmtest.Start(t, goodAnswer)
	opinion := opinionOf(endpoint)
	reading := report()
	reading.Facts.Prose += strings.Repeat(" Ünd so on.", 6000)
	reading.Facts.Output = strings.Repeat("an error\n", 6000)
	if _, err := opinion.Class(t.Context(), reading); err != nil || len(endpoint.Requests()[0].Body) > 10_000 {
		t.Errorf("%v after sending %d bytes", err, len(endpoint.Requests()[0].Body))
	}
	for i := range 200 {
		opinion.Classes = append(opinion.Classes, Class{fmt.Sprint("own-", i), strings.Repeat("long ", 100)})
	}
	if _, err := opinion.Class(t.Context(), reading); err == nil || len(endpoint.Requests()) != 1 {
		t.Errorf("an oversized prompt gave %v", err)
	}
}
