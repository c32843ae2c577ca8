package analysis

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/llmtest"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/triage"
)

func TestACorrectedClassPassesToTheNextReport(t *testing.T) {
	const repo = "acme/terraform-provider-acme"
	first := triage.Issue{
		Number: 1, Title: "Tier changes case", CreatedAt: time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC),
		Body: "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to acme_vault.a, provider " +
			`"registry.terraform.io/acme/acme" produced an unexpected new value: .tier: was cty.StringVal("GOLD"), but now cty.StringVal("Gold").`,
	}
	next := first
	next.Number, next.CreatedAt = 2, first.CreatedAt.Add(time.Hour)
	index, err := NewIssueIndex(repo)
	if err != nil {
		t.Fatal(err)
	}
	analyzer, err := New(Options{Repo: repo, Index: index})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ verdict, want string }{{"perpetual-diff", "perpetual-diff"}, {"", "inconsistent-result"}} {
		first.Verdicts.Class = step.verdict
		index.Put(first)
		report, err := analyzer.Triage(t.Context(), next, next.CreatedAt)
		inherited := strings.Contains(report.Comment, "A maintainer set this class on #1.")
		if err != nil || len(report.Duplicates) != 1 || report.Classes[0].ID != step.want || inherited != (step.verdict != "") {
			t.Errorf("with the verdict %q: %v\n%s", step.verdict, err, report.Comment)
		}
	}
}

func TestTheModelPicksFromTheCatalogAndIsAskedOnce(t *testing.T) {
	const symptom = "the gate behaves oddly"
	endpoint := llmtest.Start(t, llmtest.Pick("timeout", symptom))
	client := NewModelClient(operator.Settings{LLMModel: "test-model", LLMURL: endpoint.URL, LLMDailyTokens: 100_000}, nil)
	analyzer, err := New(Options{LLM: &Model{Client: client, Cache: DirCache(filepath.Join(t.TempDir(), "new"))}})
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		report, err := analyzer.Triage(t.Context(), triage.Issue{Title: "Odd gate", Body: "Since Monday " + symptom}, time.Time{})
		if err != nil || len(report.Classes) != 1 || report.Classes[0].ID != "timeout" || len(endpoint.Requests()) != 1 {
			t.Fatalf("got %v, %v, %v after %d requests", report.Classes, report.Faults, err, len(endpoint.Requests()))
		}
	}
}
