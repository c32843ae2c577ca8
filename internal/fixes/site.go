package fixes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/source"
)

// lookBack is how many lines above the failing one are read with it.
const lookBack = 25

// site is the code that panicked, or that raised the pasted error.
type site struct {
	crash    bool
	function string
	// scope holds just that function.
	scope *history.Scope
	// lines are the line that panicked, or the call whose error was returned. There are
	// none if only the function is known.
	lines []string
	// above holds the function's name, and the few lines before the one that panicked.
	above []string
}

func (s *search) findSite() {
	lookup := s.reading.Lookup
	line := cmp.Or(lookup.CrashSite, lookup.ErrorSite)
	if line == nil {
		s.findCrashingFunction()
		return
	}
	release := s.FindRelease(line.Tag)
	if release == nil || line.Function == "" {
		return
	}
	text, _ := s.ProviderAt(release.Commit).Read(line.File)
	lines := strings.Split(text, "\n")
	s.site = &site{crash: lookup.CrashSite != nil, function: line.Function, scope: s.FunctionScope(line.File, line.Function, min(release.Base, s.Tip()))}
	switch {
	case line.Line < 1 || line.Line > len(lines):
	case s.site.crash:
		s.site.lines = []string{source.Normalise(lines[line.Line-1])}
		s.site.above = append(slices.Clone(lines[max(0, line.Line-lookBack):line.Line]), line.Function)
	default:
		s.site.lines = failedCall(lines[:line.Line-1])
	}
}

// findCrashingFunction finds the function alone, for a trace that was cut or whose line numbers fit no release.
func (s *search) findCrashingFunction() {
	if len(s.facts.Panics) == 0 || s.newest == nil {
		return
	}
	if d, ok := s.ProviderAt(s.newest.Commit).FindFrame(provider.Frame(s.facts.Panics[0].Frame)); ok {
		s.site = &site{crash: true, function: d.Name(), scope: s.FunctionScope(d.File, d.Name(), min(s.newest.Base, s.Tip()))}
	}
}

// failedCall takes the lines above a return, and gives the condition that led to it or,
// if that only tests err, the call that set err.
func failedCall(above []string) []string {
	testsErr := false
	for _, line := range slices.Backward(above[max(0, len(above)-lookBack):]) {
		switch line = source.Normalise(line); {
		case line == "if err != nil {":
			testsErr = true
		case testsErr && strings.Contains(line, "err"), !testsErr && strings.HasPrefix(line, "if "):
			return []string{line}
		}
	}
	return nil
}

var (
	// operand matches a variable with its fields and indexes, such as zone.Rules[0].Name.
	operand = regexp.MustCompile(`\*?\b[A-Za-z_]\w*(?:\.\w+|\.\([^()]+\)|\[[^\]]*\])*`)
	// typeAssertion matches one that panics if it fails.
	typeAssertion = regexp.MustCompile(`\.\([^()]+\)`)
)

// operands lists what a line reads, and each value on the way: a, a.b and a.b[0] for a.b[0].
func operands(line string) []string {
	var all []string
	for _, whole := range operand.FindAllString(line, -1) {
		whole = strings.TrimPrefix(whole, "*")
		for i, c := range whole {
			if c == '.' || c == '[' {
				all = append(all, whole[:i])
			}
		}
		all = append(all, whole)
	}
	return all
}

// hazards lists what can panic in some lines: dereferences, indexes, fields of fields and
// type assertions.
func hazards(lines ...string) []string {
	var all []string
	for _, line := range lines {
		if strings.Contains(line, ", ok :=") || strings.Contains(line, ", _ :=") {
			continue
		}
		all = append(all, typeAssertion.FindAllString(line, -1)...)
		for _, whole := range operand.FindAllString(line, -1) {
			if whole[0] == '*' || strings.Contains(whole, "[") {
				all = append(all, whole)
			} else if strings.Count(whole, ".") > 1 {
				all = append(all, whole[:strings.LastIndexByte(whole, '.')])
			}
		}
	}
	return all
}

// addsCheck reports a change that tests a value for nil, or for its length, more often than before.
func addsCheck(change source.Difference, value string) bool {
	uses := func(lines []string, tests ...string) (n int) {
		for _, line := range lines {
			for _, test := range tests {
				n += count(hasName(line, test))
			}
		}
		return n
	}
	gained := func(tests ...string) bool { return uses(change.Added, tests...) > uses(change.Removed, tests...) }
	return gained(value+" == nil", value+" != nil") || gained("len("+value+")", "len(*"+value+")")
}

// guarded returns the value on the line that panicked for which a change adds a check, or nothing.
func (s *site) guarded(change *history.Change) string {
	for _, line := range s.lines {
		for _, value := range slices.Backward(operands(line)) {
			if value != "err" && addsCheck(change.Lines, value) {
				return value
			}
		}
	}
	return ""
}

// removesHazard reports a change that removes something which could panic from the failing line.
// Other edits of the line prove nothing, whatever the commit's title says.
func (s *site) removesHazard(change *history.Change) bool {
	gone := source.Subtract(hazards(change.Lines.Removed...), hazards(change.Lines.Added...)).Removed
	return s.rewritten(change) && slices.ContainsFunc(hazards(s.lines...), func(hazard string) bool { return slices.Contains(gone, hazard) })
}

// rewritten reports a change that removed or edited the failing line.
func (s *site) rewritten(change *history.Change) bool { return s.among(change.Lines.Removed) }

// written reports a change that added the failing line.
func (s *site) written(change *history.Change) bool { return s.among(change.Lines.Added) }

func (s *site) among(lines []string) bool {
	return slices.ContainsFunc(s.lines, func(line string) bool { return slices.Contains(lines, line) })
}

// callee returns a changed function that the failing line calls, or nothing.
func (s *site) callee(change *history.Change) string {
	for _, d := range change.Before {
		name := d.Name()[strings.LastIndexByte(d.Name(), '.')+1:]
		if name != "" && slices.ContainsFunc(s.lines, func(line string) bool { return strings.Contains(line, name+"(") && hasName(line, name) }) {
			return d.Name()
		}
	}
	return ""
}

// addsHazard tells a change that made the line able to panic from one that only edited it.
func (s *site) addsHazard(change *history.Change) bool {
	come := shared(hazards(s.lines...), source.Subtract(hazards(change.Lines.Removed...), hazards(change.Lines.Added...)).Added)
	if s.written(change) {
		return len(come) > 0 || len(change.Lines.Removed) == 0
	}
	// The line was edited since. Type assertions are the same on many lines, so they prove nothing.
	return slices.ContainsFunc(come, func(hazard string) bool { return hazard[0] == '*' })
}
