package classifiers

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the table in "+docsPage)

const docsPage = "README.md"

func readDocs(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile(docsPage)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func classTable(catalog *Catalog) string {
	var table strings.Builder
	table.WriteString("| Class | Meaning |\n|---|---|\n")
	for _, definition := range catalog.Definitions() {
		fmt.Fprintf(&table, "| [`%s`](catalog/%[1]s.yml) | %s |\n", definition.ID, definition.Meaning)
	}
	return table.String()
}

func TestDocsTableIsCurrent(t *testing.T) {
	const opening, closing = "<!-- classes -->\n", "<!-- end -->"
	head, rest, _ := strings.Cut(readDocs(t), opening)
	got, tail, _ := strings.Cut(rest, closing)
	want := classTable(mustNew(t))
	if *update {
		if err := os.WriteFile(docsPage, []byte(head+opening+want+closing+tail), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("run go test ./classifiers -update (-want +got):\n%s", diff)
	}
}

func TestDocsNameEveryPlaceholderAndValue(t *testing.T) {
	page := readDocs(t)
	names := strings.Fields(strings.NewReplacer("[", " ", "]", " ").Replace(fmt.Sprint(validNeeds, validShows, validChanges,
		validTraits, slices.Collect(maps.Keys(preconditions)))))
	for _, name := range placeholders {
		names = append(names, "{"+name+"}")
	}
	for _, name := range names {
		if !strings.Contains(page, "`"+name+"`") {
			t.Errorf("%s does not mention %s", docsPage, name)
		}
	}
}
