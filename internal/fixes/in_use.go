package fixes

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/schema"
)

// afterArgumentsInUse drops the commits up to the last that added an argument which the
// reporter uses. The reporter must have those commits, whatever version they gave.
func (s *search) afterArgumentsInUse(later []*candidate) []*candidate {
	if s.subject == nil {
		return later
	}
	var configured []string
	for _, block := range s.facts.Config {
		for _, argument := range block.Arguments {
			if block.Type == s.subject.Type {
				configured = append(configured, argument.Path)
			}
		}
	}
	for i, c := range slices.Backward(later) {
		if c.inSubject && !c.isMechanical() && s.addsArgumentInUse(c, configured) {
			return later[i+1:]
		}
	}
	return later
}

// addsArgumentInUse reports a commit that added an argument of the pasted configuration. A name
// in the title counts only if the reporter may have the commit: otherwise it can be a request.
func (s *search) addsArgumentInUse(c *candidate, configured []string) bool {
	var named []string
	if !s.lacks(c.position) {
		named = snakeName.FindAllString(s.facts.Title, maxAttributes)
	}
	// Comparing schemas is slow, so look for the name first.
	added := strings.Join(c.change.Lines.Added, "\n")
	isDefined := func(path string) bool { return strings.Contains(added, `"`+attr.Leaf(path)+`":`) }
	if !slices.ContainsFunc(configured, isDefined) && !slices.ContainsFunc(named, isDefined) {
		return false
	}
	return slices.ContainsFunc(s.SchemaChanges(c.scope, c.position), func(change schema.Change) bool {
		return change.Kind == schema.Added && (slices.Contains(configured, change.Path) || slices.Contains(named, attr.Leaf(change.Path)))
	})
}
