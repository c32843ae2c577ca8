package lookup

import (
	"regexp"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// findSubject takes the type at fault from the issue: the first that can be this provider's.
func (q *query) findSubject() {
	for _, typ := range q.facts.Resources {
		if q.isOurs(typ) {
			q.result.Resource = typ
			q.result.Data, _ = isData(typ, q.facts)
			return
		}
	}
}

// isOurs reports whether a type, or a provider's short name, can belong to the clone.
// Any can, if the clone is not named as providers are.
func (q *query) isOurs(name string) bool {
	provider, conventional := strings.CutPrefix(q.Name, "terraform-provider-")
	prefix, _, _ := strings.Cut(strings.TrimSuffix(name, "-beta"), "_")
	return !conventional || strings.HasPrefix(provider+"-", prefix+"-") || strings.ReplaceAll(provider, "-", "") == prefix
}

// settleMode corrects a guess between resource and data source, if the reporter's
// release has only the other.
func (q *query) settleMode() {
	if _, certain := isData(q.result.Resource, q.facts); certain || q.result.Resource == "" || q.facts.Kind == evidence.Feature {
		return
	}
	if q.typeAt(q.release()) == nil && q.code().Type(q.result.Resource, !q.result.Data) != nil {
		q.result.Data = !q.result.Data
	}
}

var saysDataSource = regexp.MustCompile(`(?i)\bdata[ _-]?source(?:\b|_)|\bdata[. ]+[\x60"]?[a-z0-9]+_`)

// isData decides whether an issue means the data source of a type, and not the resource.
// It is certain where Terraform's own output tells.
func isData(typ string, facts evidence.Facts) (data, certain bool) {
	inData := func(address string) bool { return strings.Contains("."+address, ".data."+typ) }
	for _, d := range facts.Diagnostics {
		switch {
		case d.Resource != typ:
		case d.Address != "":
			return inData(d.Address), true
		case d.Problem == evidence.UnsupportedResource:
			return strings.Contains(strings.ToLower(d.Summary), "data source"), true
		}
	}
	for _, change := range facts.Changes {
		if change.Resource == typ && change.Action != "read" {
			return false, true
		}
	}
	modes := map[string]bool{}
	for _, block := range facts.Config {
		modes[block.Mode] = modes[block.Mode] || block.Type == typ
	}
	return saysDataSource.MatchString(facts.Title) || modes["data"] && !modes["resource"], false
}
