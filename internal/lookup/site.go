package lookup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/source"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxErrorsPlaced bounds the errors of one issue that are looked for in the code.
const maxErrorsPlaced = 2

// maxQuotedCode is the longest line of the provider that a report quotes.
const maxQuotedCode = 160

// findSite finds the line that panicked, or else the one that raised the pasted error.
func (q *query) findSite() {
	if len(q.facts.Panics) > 0 {
		q.findCrashSite()
	} else {
		q.findErrorSite()
	}
}

// failure describes a message as the type at fault gave it.
func (q *query) failure(r *record.Release, message string) provider.Failure {
	return provider.Failure{Message: message, Type: q.typeAt(r), Operation: q.facts.Operation(q.result.Resource)}
}

// takeSite records what a site tells of the type and the operation, and returns its line.
func (q *query) takeSite(r *record.Release, site provider.Site) *triage.SourceLine {
	if site.Type != nil && q.isOurs(site.Type.Name) {
		q.result.Resource, q.result.Data = site.Type.Name, site.Type.Data
	}
	q.result.Operation = site.Operation
	line := q.line(r, site.Position)
	line.Function = site.Function
	if code := q.codeAt(r, site.Position); len(code) <= maxQuotedCode {
		line.Code = code
	}
	return &line
}

// codeAt returns a line of a release, without indentation or comment.
func (q *query) codeAt(r *record.Release, p provider.Position) string {
	text, _ := q.ProviderAt(r.Commit).Read(p.File)
	if lines := strings.Split(text, "\n"); p.Line >= 1 && p.Line <= len(lines) {
		return source.Normalise(lines[p.Line-1])
	}
	return ""
}

func (q *query) findErrorSite() {
	diagnostics := slices.DeleteFunc(slices.Clone(q.facts.Diagnostics), func(d evidence.Diagnostic) bool { return !q.mayHaveRaised(d) })
	// A title shortens an error, so it counts only if none was pasted.
	if slices.ContainsFunc(diagnostics, func(d evidence.Diagnostic) bool { return !d.InTitle }) {
		diagnostics = slices.DeleteFunc(diagnostics, func(d evidence.Diagnostic) bool { return d.InTitle })
	}
	for _, d := range diagnostics[:min(len(diagnostics), maxErrorsPlaced)] {
		failure := q.failure(q.release(), messageOf(d))
		if failure.Certain = d.Resource != ""; d.InProviderBlock {
			failure.Type, failure.Certain = q.code().Config(), true
		}
		if site, ok := q.code().ErrorSite(failure); ok {
			if d.InProviderBlock {
				site.Type = nil
			}
			q.result.ErrorSite = q.takeSite(q.release(), site)
			q.result.ErrorSite.Trigger = q.triggerOf(site.Position)
			q.result.OwnError = q.facts.Kind == evidence.Bug && q.result.ErrorSite.Trigger != "" && q.hasClass("strict-validation")
			return
		}
	}
}

var (
	checksError = regexp.MustCompile(`^if (?:\w*[eE]rr) != nil \{$`)
	// callWithError matches a whole call on one line, alone or at the head of an if statement.
	callWithError = regexp.MustCompile(`^(?:if )?(?:[\w.]+, )*\w*[eE]rr :?= (.+\))(?:; \w*[eE]rr != nil \{)?$`)
	ifCondition   = regexp.MustCompile(`^if (.+) \{$`)
)

// triggerOf returns the call whose failure leads to a line, or the condition directly above
// it. The line itself only repeats the pasted message.
func (q *query) triggerOf(p provider.Position) string {
	above := func(lines int) string {
		return q.codeAt(q.release(), provider.Position{File: p.File, Line: p.Line - lines})
	}
	line := above(1)
	if checksError.MatchString(line) {
		line = above(2)
	} else if condition := ifCondition.FindStringSubmatch(line); condition == nil {
		return ""
	} else if !callWithError.MatchString(line) && len(line) <= maxQuotedCode {
		return "if " + condition[1]
	}
	if call := callWithError.FindStringSubmatch(line); call != nil && len(call[1]) <= maxQuotedCode {
		return call[1]
	}
	return ""
}

// messageOf returns an error without the address that Terraform 0.11 puts before it.
func messageOf(d evidence.Diagnostic) string {
	message := d.Summary + " " + d.Detail
	if address, rest, _ := strings.Cut(message, ": "); d.Resource != "" && strings.Contains(address, d.Resource+".") && !strings.Contains(address, " ") {
		return rest
	}
	return message
}

// terraformsOwn start the errors that Terraform words itself, and that name no Problem.
var terraformsOwn = []string{
	"Provider produced", "Provider returned", "Plugin did not respond", "Plugin error", "Request cancel",
	"Failed to install provider", "Failed to query available", "Failed to load plugin",
	"Invalid for_each", "Invalid count", "Invalid index", "Invalid function", "Invalid reference", "Invalid value for",
	"Reference to undeclared", "Cycle", "Incorrect attribute value type", "Conflicting configuration arguments",
	"Value for unconfigurable attribute", "Cannot import non-existent", "Value Conversion Error",
}

// mayHaveRaised reports whether an error can be this provider's, about the type at fault.
func (q *query) mayHaveRaised(d evidence.Diagnostic) bool {
	switch {
	case d.Tolerated, d.Resource != "" && d.Resource != q.result.Resource, d.Provider != "" && !q.isOurs(d.Provider):
		return false
	case d.Problem != "" && d.Problem != evidence.InvalidAddress && d.Problem != evidence.OutOfRange:
		return false
	}
	return !slices.ContainsFunc(terraformsOwn, func(start string) bool { return strings.HasPrefix(d.Summary, start) })
}

// trace returns the first panic with a frame, or else the first.
func (q *query) trace() (provider.Trace, bool) {
	if len(q.facts.Panics) == 0 {
		return provider.Trace{}, false
	}
	i := slices.IndexFunc(q.facts.Panics, func(p evidence.Panic) bool { return p.Frame != evidence.Frame{} })
	p := q.facts.Panics[max(i, 0)]
	trace := provider.Trace{Message: cmp.Or(p.Message, q.facts.Panics[0].Message)}
	if i >= 0 {
		trace.Frames = append(trace.Frames, provider.Frame(p.Frame))
	}
	if p.Callers != nil {
		for _, frame := range p.Callers.Frames {
			trace.Frames = append(trace.Frames, provider.Frame(frame))
		}
	}
	return trace, true
}

func (q *query) findCrashSite() {
	trace, _ := q.trace()
	if q.facts.Provider != "" && !q.isOurs(q.facts.Provider) {
		return
	}
	r := q.releaseOfTrace(trace)
	if r == nil {
		return
	}
	if site, ok := q.ProviderAt(r.Commit).CrashSite(q.failure(r, trace.Message), trace.Frames); ok {
		q.result.CrashSite = q.takeSite(r, site)
	}
}

// releaseOfTrace returns the release in which to read a trace. That is the reporter's,
// unless the frames show that they ran another. It is nil if the frames fit several
// releases, and point to different code in them.
func (q *query) releaseOfTrace(trace provider.Trace) *record.Release {
	stated, _ := q.statedReleases()
	if fitting, _ := q.fittingTrace(stated); len(fitting) > 0 {
		return fitting[len(fitting)-1]
	}
	if len(stated) > 0 {
		if fitting, calls := q.fittingTrace(q.releasedWhenOpened()); calls > 0 {
			return fitting[len(fitting)-1]
		}
		return q.release()
	}
	fitting, calls := q.fittingTrace(q.candidates)
	if len(fitting) == 0 {
		return q.release()
	}
	newest := fitting[len(fitting)-1]
	trace = q.code().Resolve(trace)
	codeIn := func(r *record.Release) string {
		fit, _ := q.ProviderAt(r.Commit).Fit(trace)
		return fit.Code
	}
	// A lone frame can fit by chance, so it does not point to an older release than the candidates do.
	if calls == 0 && newest != q.release() || slices.ContainsFunc(fitting, func(r *record.Release) bool { return codeIn(r) != codeIn(newest) }) {
		return nil
	}
	return newest
}
