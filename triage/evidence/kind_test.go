package evidence_test

import (
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

func TestIssueTypeDecidesTheKind(t *testing.T) {
	for _, c := range []struct {
		issueType, title string
		want             evidence.Kind
	}{
		{"Bug", "Support for zones", evidence.Bug},
		{"FEATURE", "[Bug]: apply fails", evidence.Feature},
		{"enhancement", "Apply fails", evidence.Feature},
		{"New bug report", "Support for zones", evidence.Bug},
		{"Documentation", "Apply fails", evidence.Docs},
		{"Task", "Apply fails", evidence.Bug},
		{"Task", "Support for zones", evidence.Feature},
		{"Support request", "How do I import a zone?", evidence.Question},
	} {
		if got := evidence.Extract(evidence.Source{Type: c.issueType, Title: c.title}).Kind; got != c.want {
			t.Errorf("type %q, title %q: got %s, want %s", c.issueType, c.title, got, c.want)
		}
	}
}
