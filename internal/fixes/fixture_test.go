package fixes_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/internal/fixes"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/lookup"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

type files = gittest.Files

var later = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// Replacements for gittest.Record.
var (
	updatable = []string{"\t\t\t\tForceNew: true,\n", ""}
	guarded   = []string{"\treturn *record.Owner.Email", "\tif record.Owner == nil {\n\t\treturn \"\"\n\t}\n\treturn *record.Owner.Email"}
)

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

func tracerOf(t testing.TB, r *gittest.Repo) fixes.Tracer { return fixes.Tracer{Repo: open(t, r)} }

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

// bug is a report on acme_dns_record at a version.
func bug(version, title, class string, attributes ...string) triage.Reading {
	r := triage.Reading{Issue: triage.Issue{Number: 900}, Facts: evidence.Facts{
		Kind: evidence.Bug, Provider: "acme", Title: title, Resources: []string{"acme_dns_record"}, Attributes: attributes,
	}}
	if version != "" {
		r.Facts.Versions.Provider = []string{version}
	}
	if class != "" {
		catalog, _ := classifiers.New()
		described, _ := catalog.Describe(class, r.Facts)
		r.Classes = []triage.Class{described}
	}
	return r
}

func trace(t testing.TB, h fixes.Tracer, r triage.Reading, at time.Time, duplicates ...triage.Match) triage.Trace {
	t.Helper()
	var err error
	if r.Lookup, err = (lookup.Source{Provider: h.Repo}).Lookup(t.Context(), r, at); err != nil {
		t.Fatal(err)
	}
	found, err := h.Trace(t.Context(), r, duplicates, at)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// claims lists the pull requests that are more than background.
func claims(found triage.Trace) []string {
	var lines []string
	for _, p := range found.Pulls {
		if p.Relation != triage.Background {
			lines = append(lines, string(p.Relation)+" "+line(p))
		}
	}
	return lines
}

func expect(t testing.TB, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
