package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/llmtest"
)

func TestReplayReportsWhatTheModelChanged(t *testing.T) {
	const issue = `{"number":5,"title":"[Bug]: acme_zone misbehaves","created_at":"2026-03-02T10:00:00Z","body":"The note field wobbles to and fro."}`
	model := llmtest.Start(t, llmtest.Pick("perpetual-diff", "note field wobbles to and fro"))
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("TFTRIAGE_LLM_MODEL", "test-model")
	t.Setenv("TFTRIAGE_LLM_URL", model.URL)
	replay := func(requests int, want string, flags ...string) {
		t.Helper()
		var out bytes.Buffer
		root := newRootCommand()
		root.SetIn(strings.NewReader(issue))
		root.SetOut(&out)
		root.SetErr(&out)
		root.SetArgs(append([]string{"replay", "-"}, flags...))
		if err := root.Execute(); err != nil {
			t.Fatal(err)
		}
		if got := len(model.Requests()); got != requests || !strings.Contains(out.String(), want) {
			t.Errorf("%v: %d requests, want %d and %q in:\n%s", flags, got, requests, want, &out)
		}
	}
	replay(0, `"classes":[]`, "--format", "json")
	replay(1, "#5: class perpetual-diff, where the rules named none", "--llm")
	replay(1, "1 were answered from the cache and 0 failed. Tokens: 0.", "--llm")
	replay(1, "A language model chose this class", "--llm", "--format", "json")
}
