package provider

import (
	"cmp"
	"go/ast"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Failure is what a report tells of an error or a panic.
type Failure struct {
	// Message is the error's summary and detail, or what follows "panic: ".
	Message string
	// Type is the one that failed, or nil. Certain reports that Terraform named it, and not the reporter.
	Type    *Type
	Certain bool
	// Operation is the step that was under way, or empty.
	Operation string
}

// maxInnerErrors bounds the errors within errors that are followed.
const maxInnerErrors = 6

// errorSearch is the search for the line that raised one error.
type errorSearch struct {
	*typeCode
	message   string
	operation string
	// runnable is all the code that the type can run.
	runnable reached
	raises   map[Position][]raise
}

// matchedRaise is a raise that fits a part of the message.
type matchedRaise struct {
	raise
	formatMatch
	// outermost is the declaration that worded the start of the message.
	outermost Declaration
}

// ErrorSite finds the line that worded the innermost part of an error that the provider
// wrote. It looks in the code that the type runs, and for a distinct wording further off.
// Of two lines that fit equally well it returns neither.
func (r *Release) ErrorSite(f Failure) (Site, bool) {
	g := r.newCallGraph()
	s := errorSearch{typeCode: g.codeOf(f.Type), message: pastedError(f.Message), operation: f.Operation, raises: map[Position][]raise{}}
	s.runnable = s.all()
	found := s.outermost(s.runnable, 1)
	if len(found) == 0 {
		found = s.elsewhere(f.Certain)
	}
	for range maxInnerErrors {
		found = s.likeliest(found)
		inner := s.wrapped(found)
		if len(inner) == 0 {
			break
		}
		found = inner
	}
	if len(found) == 0 || slices.ContainsFunc(found, func(m matchedRaise) bool { return m.node != found[0].node || m.in.File != found[0].in.File }) {
		return Site{}, false
	}
	site := Site{Position: found[0].position(), Function: found[0].in.Name(), Type: s.typ, Operation: s.operationOf(found[0].outermost, f.Operation)}
	if slices.ContainsFunc(found, func(m matchedRaise) bool { return s.operationOf(m.outermost, f.Operation) != site.Operation }) {
		site.Operation = ""
	}
	return site, true
}

// matches returns the raises in some code that fit the message from an offset on.
func (s *errorSearch) matches(code reached, from int) []matchedRaise {
	var found []matchedRaise
	for start, d := range code {
		raises, known := s.raises[start]
		if !known {
			raises = s.raisesIn(d)
			s.raises[start] = raises
		}
		for _, r := range raises {
			if m, ok := r.format.match(s.message, from); ok {
				found = append(found, matchedRaise{r, m, d})
			}
		}
	}
	return found
}

// outermost returns the best fits for the start of the message, of at least so many
// words. Only a distinct wording counts after a part that the provider did not write.
func (s *errorSearch) outermost(code reached, words int) []matchedRaise {
	return bestMatches(slices.DeleteFunc(s.matches(code, 0), func(m matchedRaise) bool {
		// A short wording may follow the value that its format starts with, but not another error.
		afterValue := m.format[0] == "" && !strings.Contains(parenthesised.ReplaceAllString(s.message[:m.start], ""), ": ")
		// The bare word "Error" starts anybody's message.
		return m.words < words || strings.EqualFold(strings.Trim(strings.Join(m.format, ""), ": "), "error") || m.start > 0 && m.words < distinctWords && !afterValue
	}))
}

// parenthesised matches the details of an object's ID: `Zone: (Name: "a")`.
var parenthesised = regexp.MustCompile(`:? \([^()]*\)`)

// bestMatches keeps the matches that start first, and of those the longest.
func bestMatches(found []matchedRaise) []matchedRaise {
	if len(found) == 0 {
		return nil
	}
	order := func(a, b matchedRaise) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.size, a.size)) }
	best := slices.MinFunc(found, order)
	return slices.DeleteFunc(found, func(m matchedRaise) bool { return order(m, best) != 0 })
}

// elsewhere looks beyond the code that the type is known to run. A line in another
// type's file makes that the failing type, unless Terraform named one.
func (s *errorSearch) elsewhere(certain bool) []matchedRaise {
	var files []string
	if certain && s.typ != nil {
		files = s.release.goFilesIn(path.Dir(s.typ.File))
	} else {
		files = s.release.GoFiles()
	}
	// Validators copy the SDK's wording, so one counts only if the type's schema leads to it.
	files = slices.DeleteFunc(files, func(file string) bool { return strings.Contains(file, "validat") })
	code := reached{}
	for _, file := range s.release.filesWording(files, s.message) {
		for _, d := range s.release.Declarations(file) {
			code[d.Position] = d
		}
	}
	found := s.outermost(code, distinctWords-1)
	if len(found) == 0 || slices.ContainsFunc(found, func(m matchedRaise) bool { return m.in.File != found[0].in.File }) {
		return nil
	}
	owner := s.release.typeDefinedIn(found[0].in.File)
	// A short wording is enough only to name a type where the issue names none.
	isShort := found[0].words < distinctWords || found[0].format[0] == "" && found[0].words == distinctWords
	if isShort && (owner == nil || s.typ != nil || found[0].start > 0) || owner != nil && certain {
		return nil
	}
	if owner != nil {
		s.typeCode = s.codeOf(owner)
		s.runnable = s.all()
	}
	return found
}

// likeliest chooses among raises of one wording, by what else is known.
func (s *errorSearch) likeliest(found []matchedRaise) []matchedRaise {
	if len(found) < 2 {
		return found
	}
	running := s.during(s.operation)
	found = keepIfAny(found, func(m matchedRaise) bool { return running.has(m.in) })
	// API clients name the method that failed: "Client#Get: ...", "performing Delete: ...".
	found = keepIfAny(found, func(m matchedRaise) bool {
		method := strings.ToLower(strings.TrimSuffix(m.failedCall(), "ThenPoll"))
		return method != "" && (strings.Contains(s.message[m.end:], "#"+method+":") || strings.Contains(s.message[m.end:], " "+method+":"))
	})
	// A data source borrows the resource's schema, and so seems to run all of its operations.
	run := s.reach(slices.Concat(slices.Collect(maps.Values(s.operations))...), nil)
	found = keepIfAny(found, func(m matchedRaise) bool { return run.has(m.in) })
	return keepIfAny(found, func(m matchedRaise) bool { return slices.Contains(s.files, m.in.File) })
}

// failedCall names the function whose error a raise wraps, or is empty.
func (r raise) failedCall() string {
	if r.cause != nil {
		if call, ok := r.cause.Rhs[0].(*ast.CallExpr); ok {
			return lastName(call.Fun)
		}
	}
	return ""
}

// maxWrappers bounds the equal raises whose causes are followed.
const maxWrappers = 12

// wrapped returns the best fits for the error inside these. Libraries word their errors
// as providers do, so a short wording counts only in the code that the failed statement
// runs. A distinct one may be anywhere that the function leads or, since functions are
// also passed as values, in any helper of the type.
func (s *errorSearch) wrapped(outer []matchedRaise) []matchedRaise {
	if len(outer) > maxWrappers {
		return nil
	}
	var near, far []matchedRaise
	for _, o := range outer {
		if o.cause == nil && o.format[len(o.format)-1] != "" {
			continue
		}
		var called reached
		if o.cause != nil {
			called = s.reach(s.usedIn(o.in, o.cause), nil)
		}
		for _, m := range s.matches(s.reach([]Declaration{o.in}, s.entries), o.end) {
			inClosure := o.cause != nil && m.in.Decl == o.in.Decl && o.cause.Pos() <= m.node.Pos() && m.node.Pos() < o.cause.End()
			isCause := (inClosure || called.has(m.in)) && m.words > 1 && (m.format[0] == "" || followsWrapper(s.message[:m.start]))
			if m.outermost = o.outermost; m.node != o.node && (isCause || m.words >= distinctWords) {
				near = append(near, m)
			}
		}
		for _, m := range s.matches(s.runnable, o.end) {
			if m.outermost = o.outermost; m.words > distinctWords && m.format[0] != "" && m.node != o.node && !s.entries.has(m.in) {
				far = append(far, m)
			}
		}
	}
	if len(near) == 0 {
		return bestMatches(far)
	}
	return bestMatches(near)
}
