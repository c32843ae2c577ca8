package lookup

import (
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// findSubject takes the type at fault from the issue: the first that can be this provider's.
func (q *query) findSubject() {
	for _, typ := range q.facts.Resources {
		if q.isOurs(typ) {
			q.result.Resource = typ
			q.result.Data, _ = q.facts.MeansDataSource(typ)
			return
		}
	}
}

// isOurs reports whether a type, or a provider's short name, can belong to the clone.
func (q *query) isOurs(name string) bool { return q.MayHave(strings.TrimSuffix(name, "-beta")) }

// settleMode corrects a guess between resource and data source, if the reporter's
// release has only the other.
func (q *query) settleMode() {
	if _, certain := q.facts.MeansDataSource(q.result.Resource); certain || q.result.Resource == "" || q.facts.Kind == evidence.Feature {
		return
	}
	if q.typeAt(q.release()) == nil && q.code().Type(q.result.Resource, !q.result.Data) != nil {
		q.result.Data = !q.result.Data
	}
}
