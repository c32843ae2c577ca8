package lookup

import (
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxModuleReleases is how many releases, the newest, are searched for a refused input.
const maxModuleReleases = 150

// inputCall is the reporter's use of one input of the module.
type inputCall struct {
	moduleQuery
	dir, name string
	// pasted reports that the issue shows the module block.
	pasted bool
	// candidates are the releases that the reporter may be on, lowest first.
	candidates []*record.Release
	// placed reports that a version or an upper bound narrowed the candidates.
	placed   bool
	lastGood *record.Release
}

// callOf places a refused input. The block's constraint outranks a version that it does not
// allow, since Terraform enforces it.
func (q *query) callOf(m moduleQuery, r evidence.Refusal) inputCall {
	c := inputCall{moduleQuery: m, dir: r.File, name: r.Name, lastGood: m.FindRelease(q.facts.Versions.LastGood)}
	var constraint version.Constraints
	constraint, c.pasted = constraintOn(q.facts.Config, r.Name)
	allows := func(r *record.Release) bool {
		v, ok := record.ParseVersion(r.Version)
		return ok && constraint.Check(v)
	}
	if m.reported != nil && allows(m.reported) {
		c.candidates, c.placed = []*record.Release{m.reported}, true
		return c
	}
	opened := q.reading.Issue.CreatedAt
	if opened.IsZero() || opened.After(q.at) {
		opened = q.at
	}
	c.placed = !constraint.Check(farFuture)
	for _, release := range slices.Backward(m.Released()) {
		if release.Time.After(opened) || !allows(release) {
			continue
		}
		c.candidates = append(c.candidates, release)
		// Without an upper bound, Terraform installed what was newest at some time in the last two years.
		if len(c.candidates) == maxModuleReleases || !c.placed && release.Time.Before(opened.AddDate(-2, 0, 0)) {
			break
		}
	}
	slices.Reverse(c.candidates)
	return c
}

// constraintOn finds the first module block that sets an input. Its constraint allows
// everything if it has no valid one.
func constraintOn(config []evidence.Block, name string) (constraint version.Constraints, found bool) {
	for _, b := range config {
		if b.Mode != "module" || !slices.ContainsFunc(b.Arguments, func(a evidence.Argument) bool { return a.Path == name }) {
			continue
		}
		for _, a := range b.Arguments {
			if quoted := strings.Split(a.Expression, `"`); a.Path == "version" && len(quoted) > 2 {
				constraint, _ = version.NewConstraint(quoted[1])
			}
		}
		return constraint, true
	}
	return nil, false
}
