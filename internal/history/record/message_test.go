package record

import (
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestParseMessage(t *testing.T) {
	for text, want := range map[string]Message{
		"Fix it (#12)\r\n\r\nCloses #5, fixes: #6\r\n":               {Pull: 12, Title: "Fix it", Closes: []int{5, 6}},
		"Merge pull request #12 from a/b-7\n\nFix it\n\nResolves #5": {Pull: 12, Title: "Fix it", Closes: []int{5}},
		"Handle (#7) better":    {Title: "Handle (#7) better"},
		`Revert "Fix #5 (#11)"`: {Title: `Revert "Fix #5 (#11)"`},
		"Copied (#70) (#12)\n\nFixes #5\nFixes acme/provider#6":               {Pull: 12, Title: "Copied", Closes: []int{6}},
		"Fix (#12)\n\nFixes https://github.com/old/provider/issues/5":         {Pull: 12, Title: "Fix", Closes: []int{5}},
		"Fix (#12)\n\nFixes https://github.com/acme/api/issues/5":             {Pull: 12, Title: "Fix"},
		"Fix (#12)\n\nThis does not fully fix #5. A later PR will fix #6":     {Pull: 12, Title: "Fix"},
		"Fix (#12)\n\n* fix #5\n* Revert \"fix #5\"\n* a test to help fix #6": {Pull: 12, Title: "Fix"},
		"Do not crash, fixes #5 (#12)":                                        {Pull: 12, Title: "Do not crash, fixes #5", Closes: []int{5}},
		"Fix (#12)\n\nDoes not fix #5, doesn't close #6, prefixes #7.":        {Pull: 12, Title: "Fix"},
	} {
		if diff := cmp.Diff(want, parseMessage(text, "provider"), cmpopts.IgnoreFields(Message{}, "Body", "Numbers"), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func FuzzParseMessage(f *testing.F) {
	f.Add("Revert \"Fix (#1)\" (#2) (#3)\n\nFixes #4")
	f.Fuzz(func(t *testing.T, text string) {
		m := parseMessage(text, "provider")
		_, _ = m.quotedTitle(), mentionedNumbers(m.Title)
		if m.Pull < 0 || len(m.Body) > maxBody || !utf8.ValidString(m.Title+m.Body) {
			t.Errorf("%+v", m)
		}
	})
}
