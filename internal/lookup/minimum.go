package lookup

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// checkMinimum reports a module whose constraint allows a release of the provider older than
// the one that its own code needs.
func (q *query) checkMinimum(m moduleQuery, refusals []evidence.Refusal) {
	added := slices.IndexFunc(q.result.Pulls, func(p triage.Pull) bool { return p.Rule == rule.NameAdded || p.Rule == rule.OlderProvider })
	ours := slices.IndexFunc(refusals, func(r evidence.Refusal) bool { _, used := m.uses(r); return used })
	if added < 0 || ours < 0 || q.result.Pulls[added].Release == "" {
		return
	}
	needed, code := q.FindRelease(q.result.Pulls[added].Release), m.ProviderAt(m.commit())
	name, _, _ := strings.Cut(refusals[ours].Resource, "_")
	var constraints []string
	for _, file := range configFiles(code, path.Dir(refusals[ours].File)) {
		constraints = append(constraints, requiredVersions(hclBlocks(code, file), name)...)
	}
	allowed, err := version.NewConstraint(strings.Join(constraints, ", "))
	if err != nil {
		return // without a valid constraint there is no minimum to call low
	}
	for _, r := range q.Released() {
		if v, _ := record.ParseVersion(r.Version); r.Before(needed) && allowed.Check(v) {
			q.result.LowMinimum = &triage.LowMinimum{Provider: name, Allowed: strings.Join(strings.Fields(allowed.String()), " "), Needed: needed.Version}
			return
		}
	}
}

// requiredVersions returns a file's constraints on a provider or, failing that, on its beta.
func requiredVersions(blocks hclsyntax.Blocks, provider string) []string {
	var constraints []string
	for _, settings := range blocks {
		for _, required := range settings.Body.Blocks {
			if settings.Type != "terraform" || required.Type != "required_providers" {
				continue
			}
			for _, name := range []string{provider, provider + "-beta"} {
				if constraint := versionIn(required.Body.Attributes[name]); constraint != "" {
					constraints = append(constraints, constraint)
					break
				}
			}
		}
	}
	return constraints
}

// versionIn reads acme = { version = ">= 1.0" }, or the older acme = ">= 1.0".
func versionIn(entry *hclsyntax.Attribute) string {
	if entry == nil {
		return ""
	}
	pairs, _ := hcl.ExprMap(entry.Expr)
	for _, pair := range pairs {
		if key, _ := pair.Key.Value(nil); key.RawEquals(cty.StringVal("version")) {
			return stringValue(pair.Value)
		}
	}
	return stringValue(entry.Expr)
}
