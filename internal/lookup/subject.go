package lookup

import (
	"slices"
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

// settleName takes the configuration's type for a bug report that misspells it: one whose
// type is in no paste, and neither in the reporter's release nor on the default branch.
func (q *query) settleName() {
	named := q.result.Resource
	if q.facts.Kind != evidence.Bug || named == "" || q.typeAt(q.release()) != nil || strings.Contains(q.facts.Output, named) || q.defines(target{named, q.result.Data, ""}, q.commitOf(nil)) {
		return
	}
	var configured []target
	for _, block := range q.facts.Config {
		if t := (target{typeName: block.Type, data: block.Mode == "data"}); block.Type != "" && q.isOurs(block.Type) && !slices.Contains(configured, t) {
			configured = append(configured, t)
		}
	}
	if len(configured) == 1 && q.defines(configured[0], q.release().Commit) {
		q.result.Resource, q.result.Data = configured[0].typeName, configured[0].data
	}
}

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
