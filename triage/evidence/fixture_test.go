package evidence_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tftriage/tftriage/triage/evidence"
)

var update = flag.Bool("update", false, "rewrite the facts in testdata")

// A fixture is a txtar file: what it shows, then "body" and "facts", and where
// needed "repo", "title" and "reply". In a body, <ESC> stands for that character.
type fixture struct {
	path    string
	archive *txtar.Archive
	source  evidence.Source
}

func loadFixtures(tb testing.TB) []fixture {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no fixtures: %v", err)
	}
	var fixtures []fixture
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		source := evidence.Source{Repo: "acme/terraform-provider-acme"}
		for _, file := range archive.Files {
			switch text := strings.ReplaceAll(string(file.Data), "<ESC>", "\x1b"); file.Name {
			case "repo":
				source.Repo = strings.TrimSpace(text)
			case "title":
				source.Title = strings.TrimSpace(text)
			case "body":
				source.Body = text
			case "reply":
				source.Replies = append(source.Replies, text)
			}
		}
		fixtures = append(fixtures, fixture{path, archive, source})
	}
	return fixtures
}

func TestFixtures(t *testing.T) {
	for _, f := range loadFixtures(t) {
		t.Run(strings.TrimSuffix(filepath.Base(f.path), ".txtar"), func(t *testing.T) {
			facts := evidence.Extract(f.source)
			got := describe(facts)
			if facts.Prose != "" {
				got += "prose:\n  " + strings.ReplaceAll(strings.ReplaceAll(facts.Prose, "\n\n", "\n"), "\n", "\n  ") + "\n"
			}
			want := &f.archive.Files[len(f.archive.Files)-1]
			if want.Name != "facts" {
				t.Fatal(`the last file must be "facts"`)
			}
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(f.path, txtar.Format(f.archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Errorf("facts differ (-want +got); -update rewrites them:\n%s", diff)
			}
		})
	}
}

// describe prints the facts that are set, apart from the text itself.
func describe(facts evidence.Facts) string {
	var out strings.Builder
	put := func(label string, value any) {
		switch text := fmt.Sprint(value); text {
		case "", "[]", "false", "0", "{  0}":
		default:
			fmt.Fprintf(&out, "%s: %s\n", label, text)
		}
	}
	put("kind", facts.Kind)
	put("provider", facts.Provider)
	put("resources", facts.Resources)
	put("attributes", facts.Attributes)
	put("attributes guessed", facts.AttributesGuessed)
	put("tool", facts.Versions.Tool)
	put("core version", facts.Versions.Core)
	put("provider version", facts.Versions.Provider)
	put("module version", facts.Versions.Module)
	put("constraint", facts.Versions.Constraint)
	put("last good", facts.Versions.LastGood)
	put("links output", facts.LinksOutput)
	put("credentials", facts.Credentials)
	for _, d := range facts.Diagnostics {
		put("diagnostic", d.Summary)
		put("  detail", d.Detail)
		put("  tolerated", d.Tolerated)
		put("  in title", d.InTitle)
		put("  address", d.Address)
		put("  keyed", d.KeyedAddress)
		put("  resource", d.Resource)
		put("  provider", d.Provider)
		put("  attribute", d.Attribute)
		put("  problem", d.Problem)
		put("  differences", d.Differences)
		put("  codes", d.Codes)
		put("  status", d.Status)
	}
	for _, value := range facts.Values {
		put("value", value.Text)
		put("  incomplete", !value.Complete)
	}
	for _, change := range facts.Changes {
		put("change", strings.TrimSpace(change.Action+" "+change.Resource+" "+change.Address))
		put("  keyed", change.KeyedAddress)
		put("  tainted", change.Tainted)
		put("  drift", change.Drift)
		for _, a := range change.Attributes {
			put("  "+a.Action+" "+a.Path, a.Change)
			put("    forces replacement", a.ForcesReplacement)
			put("    edited", a.Edited)
			put("    set", a.Set)
			put("    block", a.Block)
			put("    sensitive", a.Sensitive)
		}
	}
	for _, p := range facts.Panics {
		put("panic", fmt.Sprintf("%q", p.Message))
		put("  frame", p.Frame)
		if p.Callers != nil {
			put("  callers", p.Callers.Frames)
		}
	}
	for _, block := range facts.Config {
		put("config", strings.Join(strings.Fields(block.Mode+" "+block.Type+" "+block.Name), " "))
		put("  blocks", block.Blocks)
		for _, argument := range block.Arguments {
			put("  "+argument.Path, strings.ReplaceAll(argument.Expression, "\n", " "))
		}
	}
	return out.String()
}
