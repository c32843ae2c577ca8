package operator

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/spelling"
)

// notOurs fits the names that Kubernetes makes for a service called tftriage, and the tests' own.
var notOurs = regexp.MustCompile(`(^|_)(PORT|SERVICE)(_|$)|^(TEST|BENCH|LAB)_`)

// findStrays describes the variables that have our prefix but name no setting. A near miss is
// an error, since a misspelt READ_ONLY would leave the App writing. The others get a warning,
// since they may belong to a later version.
func findStrays(vars map[string]string) (warnings []string, _ error) {
	var known []string
	for field := range reflect.TypeFor[Settings]().Fields() {
		if name := field.Tag.Get("env"); name != "" {
			known = append(known, name)
		}
	}
	squash := strings.NewReplacer("_", "", "-", "").Replace
	for _, typed := range slices.Sorted(maps.Keys(vars)) {
		name, ours := strings.CutPrefix(strings.ToUpper(typed), prefix)
		if !ours || notOurs.MatchString(name) || typed == prefix+name && slices.Contains(known, name) {
			continue
		}
		meant, near := spelling.Nearest(name, known)
		switch {
		case near && squash(meant) == squash(name):
			return nil, fmt.Errorf("%s is not read: write %s%s", typed, prefix, meant)
		case near:
			warnings = append(warnings, fmt.Sprintf("%s is not read; did you mean %s%s?", typed, prefix, meant))
		default:
			warnings = append(warnings, typed+" is not read")
		}
	}
	return warnings, nil
}
