package changelog

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var hash = strings.Repeat("ab", 20)

var sample = "# Changelog\n\n## 2.1.0 (Unreleased)\n\nFEATURES:\n\n* **New Resource:** `acme_zone` [GH-12]\n\n" +
	"## 2.0.0 (March 4, 2025)\n\nBUG FIXES:\n\n* `acme_record` - keep the  case ([#10](https://example.com/issues/10), [#11](https://example.com/pull/11))\n\n" +
	"## [v1.9.0](https://example.com) (2025-02-01)\n\n### Bug Fixes\n\n- **record:** read tags ([abababa](https://example.com/commit/" + hash + "))\n\n### Chores\n\n- tidy (#7)\n"

func TestParse(t *testing.T) {
	want := []Section{
		{Version: "2.1.0", Notes: []Note{{Text: "**New Resource:** `acme_zone`", Pulls: []int{12}}}},
		{"2.0.0", time.Date(2025, 3, 4, 0, 0, 0, 0, time.UTC), []Note{{Text: "`acme_record` - keep the case", Fix: true, Pulls: []int{10, 11}}}},
		{"1.9.0", time.Date(2025, 2, 1, 0, 0, 0, 0, time.UTC), []Note{
			{Text: "**record:** read tags", Fix: true, Commits: []string{hash}}, {Text: "tidy", Pulls: []int{7}},
		}},
	}
	if diff := cmp.Diff(want, Parse(sample)); diff != "" {
		t.Error(diff)
	}
}

func TestSavingHabitsChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		saved := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "start")
		for _, line := range strings.Split(sample, "\n") {
			saved += line + rapid.SampledFrom([]string{"\n", "\r\n", "  \n", "\n\n"}).Draw(t, "ending")
		}
		if diff := cmp.Diff(Parse(sample), Parse(saved)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestParseFragment(t *testing.T) {
	got := ParseFragment("```release-note:bug\r\nresource/acme_zone: Fix\r\na crash\r\n```\r\n\r\n```release-note:none\n\n```\n```release-note:enhancement\nAdd `ttl`\n```")
	if diff := cmp.Diff([]Note{{Text: "resource/acme_zone: Fix a crash", Fix: true}, {Text: "Add `ttl`"}}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("```release-note:bug\nx\n```")
	f.Fuzz(func(t *testing.T, text string) {
		notes := ParseFragment(text)
		for _, section := range Parse(text) {
			notes = append(notes, section.Notes...)
		}
		for _, note := range notes {
			if len(note.Text) > maxNote || strings.Contains(note.Text, "\n") {
				t.Errorf("note %q", note.Text)
			}
		}
	})
}
