package llm

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/llmtest"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

func TestTheManualShowsExactlyWhatIsSent(t *testing.T) {
	page, err := os.ReadFile("../../docs/model.md")
	if err != nil {
		t.Fatal(err)
	}
	manual := strings.ReplaceAll(string(page), "\r\n", "\n")
	block := func(language string) string {
		_, rest, _ := strings.Cut(manual, "~~~"+language+"\n")
		text, _, _ := strings.Cut(rest, "\n~~~")
		return text
	}
	title, body, _ := strings.Cut(block("markdown"), "\n\n")
	endpoint := llmtest.Start(t, llmtest.Pick(none, ""))
	facts := evidence.Extract(evidence.Source{Title: title, Body: body})
	if _, err := opinionOf(endpoint).Class(t.Context(), triage.Reading{Facts: facts}); err != nil {
		t.Fatal(err)
	}

	var request struct{ Messages []struct{ Content string } }
	var question struct{ Issue json.RawMessage }
	var excerpt bytes.Buffer
	if json.Unmarshal([]byte(endpoint.Requests()[0].Body), &request) != nil ||
		json.Unmarshal([]byte(request.Messages[1].Content), &question) != nil || json.Indent(&excerpt, question.Issue, "", "  ") != nil {
		t.Fatalf("sent %s", endpoint.Requests()[0].Body)
	}
	if diff := cmp.Diff(excerpt.String(), block("json")); diff != "" {
		t.Errorf("docs/model.md should show\n%s\n%s", &excerpt, diff)
	}
}
