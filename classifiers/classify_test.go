package classifiers

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

type report struct {
	Title, Body string
	Want        []string
}

func readReports(tb testing.TB) []report {
	tb.Helper()
	content, err := os.ReadFile("testdata/reports.yml")
	if err != nil {
		tb.Fatal(err)
	}
	var reports []report
	if err := yaml.Unmarshal(content, &reports); err != nil {
		tb.Fatal(err)
	}
	return reports
}

func classify(tb testing.TB, title, body string, replies ...string) []triage.Class {
	tb.Helper()
	return mustNew(tb).Classify(evidence.Extract(evidence.Source{Title: title, Body: body, Replies: replies}))
}

func TestReportsGetTheirClasses(t *testing.T) {
	seen := map[string]bool{}
	for _, report := range readReports(t) {
		for _, body := range []string{report.Body, strings.ReplaceAll(report.Body, "\n", "\r\n")} {
			var got []string
			for _, class := range classify(t, report.Title, body) {
				got, seen[class.ID] = append(got, strings.TrimSuffix(class.ID+"/"+class.Variant, "/")), true
			}
			if !slices.Equal(got, report.Want) {
				t.Errorf("%s\n%s\ngives %v, want %v", report.Title, body, got, report.Want)
				break
			}
		}
	}
	for _, definition := range mustNew(t).Definitions() {
		if !seen[definition.ID] {
			t.Errorf("no report in testdata gets the class %s", definition.ID)
		}
	}
}

func FuzzClassify(f *testing.F) {
	for _, report := range readReports(f) {
		f.Add(report.Title, report.Body)
	}
	f.Fuzz(func(t *testing.T, title, body string) {
		seen := map[string]bool{}
		for _, class := range classify(t, title, body) {
			said := class.Reason + class.Hint + class.Request
			for _, workaround := range class.Workarounds {
				said += workaround.Text
			}
			if seen[class.ID] || class.Reason == "" || strings.ContainsAny(said, "{}@<\n") || strings.Count(said, "`")%2 != 0 {
				t.Fatalf("%+v", class)
			}
			seen[class.ID] = true
		}
	})
}

func BenchmarkClassify(b *testing.B) {
	const sentence = "After the upgrade we changed the name of the queue, and the plan is not what we expected. "
	prose := func(size int) string { return strings.Repeat(sentence, size/len(sentence)) }
	shapes := map[string]func(size int) evidence.Facts{
		"prose":    func(size int) evidence.Facts { return evidence.Facts{Prose: prose(size)} },
		"one-line": func(size int) evidence.Facts { return evidence.Facts{Output: prose(size)} },
		"errors": func(size int) evidence.Facts {
			one := evidence.Diagnostic{Summary: "deleting queue: StatusCode: 400, api error InUse: it is still in use", Status: 400}
			return evidence.Facts{Diagnostics: slices.Repeat([]evidence.Diagnostic{one}, size/len(one.Summary))}
		},
	}
	catalog := mustNew(b)
	for name, shape := range shapes {
		for _, kilobytes := range []int{3, 64, 640} {
			facts := shape(kilobytes << 10)
			b.Run(fmt.Sprintf("%s/%dKB", name, kilobytes), func(b *testing.B) {
				for b.Loop() {
					catalog.Classify(facts)
				}
			})
		}
	}
}

func BenchmarkReadCatalog(b *testing.B) {
	for b.Loop() {
		definitions, err := readDefinitions(catalogFiles)
		if err == nil {
			_, err = (&Catalog{}).extend(definitions)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
