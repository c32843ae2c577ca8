package lookup

import (
	"strings"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage/evidence"
)

// findSubject takes the type at fault from the issue.
func (q *query) findSubject() {
	if len(q.facts.Resources) > 0 {
		q.result.Resource = q.facts.Resources[0]
		q.result.Data = isData(q.result.Resource, q.facts)
	}
}

// findReleases sets the candidates.
func (q *query) findReleases() {
	for _, version := range q.facts.Versions.Provider {
		if r := q.FindRelease(version); r != nil {
			q.candidates, q.placed = []*record.Release{r}, true
			return
		}
	}
	q.candidates = q.Released()
}

func (q *query) findSite() {}

func (q *query) findAttributes() {}

// isData decides whether an issue means the data source of a type, and not the resource.
func isData(typ string, facts evidence.Facts) bool {
	for _, d := range facts.Diagnostics {
		if d.Resource == typ && d.Address != "" {
			return strings.Contains("."+d.Address, ".data."+typ)
		}
	}
	return false
}
