package evidence

import (
	"regexp"
	"slices"
	"strings"
)

// combinationRules are the messages of the SDK and the framework for arguments that
// exclude each other. Each group holds one or more of those arguments.
var combinationRules = []*regexp.Regexp{
	regexp.MustCompile(`\d+ attributes specified when one \(and only one\) of \[(.+?)\] is required`),
	regexp.MustCompile("only one of `([^`]+)` can be specified"),
	regexp.MustCompile(`"([\w.]+)": conflicts with ([\w.]*\w)`),
	regexp.MustCompile(`Attribute "([^"]+)" cannot be specified when "([^"]+)" is specified`),
}

// Obeys reports an error that says "only one of these arguments", although each pasted
// block of that type sets exactly one. The provider's check is then at fault.
func (f Facts) Obeys(d Diagnostic) bool {
	message := head(d.Summary+" "+d.Detail, 1024)
	if !containsAny(message, " specified", ": conflicts with ") { // every rule holds one of these
		return false
	}
	var paths names
	for _, rule := range combinationRules {
		if match := rule.FindStringSubmatch(message); match != nil {
			for _, path := range strings.FieldsFunc(strings.Join(match[1:], ","), func(r rune) bool { return r == ',' || r == ' ' }) {
				paths.add(pathDetour.ReplaceAllString(path, ""))
			}
		}
	}
	// The framework's list can leave out the attribute that carries the check.
	if !slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path, d.Attribute) }) {
		paths.add(d.Attribute)
	}
	obeys := false
	for _, block := range f.Config {
		if len(paths) > 1 && (block.Type == d.Resource && d.Resource != "" || block.Mode == "provider" && d.InProviderBlock) {
			if obeys = len(paths.only(block.sets)) == 1; !obeys {
				break
			}
		}
	}
	return obeys
}

// pathDetour matches an index, and a step that the framework takes back with "<".
var pathDetour = regexp.MustCompile(`\[[^\]]*\]|\.\d+\b|\w+\.<\.`)

// sets reports whether a block may give a path a value, also inside an object.
func (b Block) sets(path string) bool {
	return slices.Contains(b.Blocks, path) || slices.ContainsFunc(b.Arguments, func(a Argument) bool {
		inner, nested := strings.CutPrefix(path, a.Path+".")
		if !nested {
			return a.Path == path && a.Expression != "null"
		}
		return !hasAnyPrefix(a.Expression, "{", "[") || strings.Contains(a.Expression, trailing(inner, isWord))
	})
}
