package evidence

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
)

const maxSuspected = 200

var soundsRefused = regexp.MustCompile(`(?i)unsupported|(?:not|n't|no longer) (?:\w+ )?(?:support|expect|recogni|available|accept|exist|valid|allowed)|` +
	`(?:unknown|unexpected|unrecogni[sz]ed|invalid|missing) (?:argument|attribute|block|field|parameter|propert|resource|data source)`)

// SuspectedRefusals lists what may have been refused when no error names it: the types at
// fault, and all that the issue names or sets in them. It reports whether the issue says
// that something was refused.
func (f Facts) SuspectedRefusals() (all []Refusal, said bool) {
	said = soundsRefused.MatchString(f.Title) || len(f.Diagnostics) == 0 && soundsRefused.MatchString(head(f.Prose, maxRefusalText))
	for _, d := range f.Diagnostics {
		if strings.HasPrefix(string(d.Problem), "unsupported-") {
			said = true
		} else if !d.InTitle {
			return nil, false // any other error shows that the configuration was accepted
		}
	}
	if len(f.Changes)+len(f.Panics) > 0 {
		return nil, false
	}
	for _, typeName := range f.Resources[:min(len(f.Resources), 3)] {
		r := Refusal{Problem: UnsupportedResource, Resource: typeName}
		r.Data, _ = f.MeansDataSource(typeName)
		all = append(all, r)
		var named names
		for _, word := range tokens(f.Title, isWord) {
			if isSnakeCase(word) && strings.Contains(word, "_") && !slices.Contains(f.Resources, word) {
				named.add(word)
			}
		}
		r.Problem = UnsupportedArgument
		for _, r.Name = range named {
			r.Paths = nil
			r.findInConfig(f.Config)
			all = append(all, r)
		}
		for _, b := range f.Config {
			for _, path := range b.paths() {
				if first, _, _ := strings.Cut(path, "."); b.Type == typeName && !metaArguments[first] && first != "timeouts" && !named.has(attr.Leaf(path)) && len(all) < maxSuspected {
					all = append(all, Refusal{Problem: UnsupportedArgument, Resource: typeName, Data: b.Mode == "data", Name: attr.Leaf(path), Paths: []string{path}})
				}
			}
		}
	}
	return all, said
}
