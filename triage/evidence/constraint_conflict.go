package evidence

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

var (
	unmetConstraints = regexp.MustCompile(`match\s+the\s+given\s+constraints\s+([-\d.,<>=~!\s]+)`)
	// oneConstraint leaves out "~> 2" and pre-releases, which Terraform and go-version read differently.
	oneConstraint = regexp.MustCompile(`^(~>|>=|<=|>|<|=)?\s*(\d{1,4}\.\d{1,4}(?:\.\d{1,4})?)\.?$`)
)

// maxUnmetConstraints bounds the constraints of one error that are compared.
const maxUnmetConstraints = 40

// ConflictingConstraints returns two version constraints, from an error of init, that no
// version can meet together. They are rebuilt from operators and numbers, and safe to repeat.
func (f Facts) ConflictingConstraints() (first, second string, found bool) {
	for _, d := range f.Diagnostics[:min(len(f.Diagnostics), maxRefusals)] {
		list := unmetConstraints.FindStringSubmatch(head(d.Summary+" "+d.Detail, maxMessage))
		if list == nil {
			continue
		}
		var parts []string
		for part := range strings.SplitSeq(list[1], ",") {
			if m := oneConstraint.FindStringSubmatch(strings.TrimSpace(part)); m != nil && len(parts) < maxUnmetConstraints {
				parts = append(parts, strings.TrimSpace(m[1]+" "+m[2]))
			}
		}
		for i, later := range parts {
			if j := slices.IndexFunc(parts[:i], func(earlier string) bool { return !overlap(earlier, later) }); j >= 0 {
				return parts[j], later, true
			}
		}
	}
	return "", "", false
}

// overlap reports that some version meets two constraints. If one does, so does the lowest
// that either allows: zero, a number that it names, or the next above that.
func overlap(a, b string) bool {
	both := version.MustConstraints(version.NewConstraint(a + "," + b))
	candidates := []string{"0.0.0"}
	for _, constraint := range []string{a, b} {
		named := version.Must(version.NewVersion(strings.TrimLeft(constraint, "~<>= "))).Segments()
		candidates = append(candidates, fmt.Sprintf("%d.%d.%d", named[0], named[1], named[2]), fmt.Sprintf("%d.%d.%d", named[0], named[1], named[2]+1))
	}
	return slices.ContainsFunc(candidates, func(number string) bool { return both.Check(version.Must(version.NewVersion(number))) })
}
