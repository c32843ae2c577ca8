package history_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/triage"
)

type files = gittest.Files

var later = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// updatable is a replacement for gittest.Record.
var updatable = []string{"\t\t\t\tForceNew: true,\n", ""}

func withAttributes(names ...string) []string {
	var code string
	for _, name := range names {
		code += fmt.Sprintf("%q: {\n\t\t\t\tType:     schema.TypeInt,\n\t\t\t\tOptional: true,\n\t\t\t},\n\t\t\t", name)
	}
	return []string{"// more attributes", code}
}

func reading(code string) []string { return []string{"// more reading", code} }

// record is the resource's file with the replacements made.
func record(replacements ...[]string) files {
	var pairs []string
	for _, r := range replacements {
		pairs = append(pairs, r...)
	}
	return files{gittest.RecordFile: gittest.Record(pairs...)}
}

func open(t testing.TB, r *gittest.Repo) *history.Repository {
	t.Helper()
	provider, err := history.Open(t.Context(), r.Dir, history.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return provider
}

func line(p triage.Pull) string { return fmt.Sprintf("#%d %s: %s", p.Number, p.Release, p.Reason) }

func story(t testing.TB, provider *history.Repository, name string, at time.Time) []string {
	t.Helper()
	parsed, err := history.ParseName(name)
	if err != nil {
		t.Fatal(err)
	}
	entries, err := provider.Story(t.Context(), parsed, at)
	if err != nil {
		return []string{err.Error()}
	}
	var lines []string
	for _, e := range entries {
		lines = append(lines, line(e.Pull))
	}
	return lines
}

func expect(t testing.TB, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
