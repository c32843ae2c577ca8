package provider

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Frame is a call in a stack trace. A trace that was cut may leave any part empty.
type Frame struct {
	// Function is as Go prints it, without the package: "(*Zone).Read.func1".
	Function string
	File     string
	Line     int
}

// InBeta reports a frame of a provider's beta twin, which is built from another
// repository. It has the same files and functions, on other lines.
func (f Frame) InBeta() bool {
	top, _, _ := strings.Cut(f.File, "/")
	return strings.HasSuffix(top, "-beta")
}

var closureSuffix = regexp.MustCompile(`(?:\.func\d+|\.\d+|\.(?:gowrap|deferwrap)\d+|\[\.\.\.\]|-fm|-range\d+)+$`)

// names lists what the frame's declaration may be called. An inlined closure carries
// its callers' names before its own.
func (f Frame) names() []string {
	function := strings.NewReplacer("(", "", ")", "", "*", "").Replace(closureSuffix.ReplaceAllString(f.Function, ""))
	pieces := strings.Split(function, ".")
	return []string{strings.Join(pieces[max(0, len(pieces)-2):], "."), pieces[len(pieces)-1]}
}

// FindFrame returns the function that a frame names, wherever in it the frame's line falls.
// Without a file, it must be the only one of its name.
func (r *Release) FindFrame(f Frame) (Declaration, bool) {
	if f.InBeta() {
		f.File = strings.Replace(f.File, "-beta/", "/", 1)
	}
	if r.Blob(f.File) != "" {
		return r.functionOf(f)
	}
	if f.File == "" {
		return r.functionStarting(f, r.GoFiles())
	}
	// The trace may have a build machine's directories before the path, or only a part of it.
	var found []Declaration
	for _, file := range r.GoFiles() {
		if strings.HasSuffix("/"+f.File, "/"+file) || strings.HasSuffix("/"+file, "/"+f.File) {
			if d, ok := r.functionOf(Frame{f.Function, file, f.Line}); ok {
				found = append(found, d)
			}
		}
	}
	if len(found) != 1 {
		return Declaration{}, false
	}
	return found[0], true
}

// functionStarting returns the only function in some files that has a frame's name or,
// since a paste can end within the name, the only one that starts with it.
func (r *Release) functionStarting(f Frame, files []string) (Declaration, bool) {
	if len(files) > maxFilesScanned || f.Function == "" {
		return Declaration{}, false
	}
	var exact, longer []Frame
	names := f.names()
	for _, file := range files {
		for _, name := range r.reader.Names(r.Blob(file)) {
			if slices.Contains(names, name) {
				exact = append(exact, Frame{Function: name, File: file})
			} else if strings.HasPrefix(name, names[0]) {
				longer = append(longer, Frame{Function: name, File: file})
			}
		}
	}
	if len(exact) == 0 {
		exact = longer
	}
	if len(exact) != 1 {
		return Declaration{}, false
	}
	return r.functionOf(exact[0])
}

// functionOf looks only in the frame's file, as the repository spells it.
func (r *Release) functionOf(f Frame) (Declaration, bool) {
	if f.Function == "" {
		return r.declarationAt(Position{File: f.File, Line: f.Line})
	}
	for _, name := range f.names() {
		if d, ok := r.findIn(f.File, name); ok {
			return d, true
		}
	}
	return Declaration{}, false
}

// lineOf returns the code on a line of a function, or "" for a line that is outside it or does nothing.
func lineOf(d Declaration, line int) string {
	lines := strings.Split(d.Text, "\n")
	i := line - d.Line
	if i < 0 || i >= len(lines) {
		return ""
	}
	code := strings.TrimSpace(lines[i])
	if strings.HasPrefix(code, "//") || strings.Trim(code, "{}(),") == "" {
		return ""
	}
	return code
}

// maxFrames bounds the frames of a trace that are checked.
const maxFrames = 6

// Trace is a panic's message, and its frames in the provider's code, innermost first.
type Trace struct {
	Message string
	Frames  []Frame
}

// Resolve spells the trace's files as this release does, so that Fit finds them here and in nearby releases.
func (r *Release) Resolve(t Trace) Trace {
	t.Frames = slices.Clone(t.Frames[:min(len(t.Frames), maxFrames)])
	for i, f := range t.Frames {
		if f.File == "" || r.Blob(f.File) != "" {
			continue
		}
		if d, ok := r.FindFrame(f); ok {
			t.Frames[i].File = d.File
		}
	}
	return t
}

// TraceFit is how a trace fits a release.
type TraceFit struct {
	// Code is the line that the top frame points to.
	Code string
	// Calls counts the further frames whose lines hold the very call that the trace shows.
	// One is good evidence, since few other releases have that call on that line.
	Calls int
}

// Fit reports whether a trace can come from this release: its top frame is on a line of
// its function that can panic in that way, and no caller is on a wrong line.
func (r *Release) Fit(t Trace) (TraceFit, bool) {
	if len(t.Frames) == 0 {
		return TraceFit{}, false
	}
	callee, ok := r.functionOf(t.Frames[0])
	if !ok {
		return TraceFit{}, false
	}
	fit := TraceFit{Code: lineOf(callee, t.Frames[0].Line)}
	if fit.Code == "" || !canPanic(fit.Code, t.Message) {
		return TraceFit{}, false
	}
	for _, f := range t.Frames[1:min(len(t.Frames), maxFrames)] {
		caller, ok := r.functionOf(f)
		if !ok || f.Line == 0 {
			break
		}
		name := strings.TrimPrefix(path.Ext("."+callee.Name()), ".") + "("
		switch code := lineOf(caller, f.Line); {
		case strings.Contains(code, name):
			fit.Calls++
		case code == "" || caller.Decl != callee.Decl && strings.Contains(caller.Text[strings.IndexByte(caller.Text, '\n')+1:], name) && !closureSuffix.MatchString(f.Function):
			// The last line of a paste may have lost digits, so a confirmed call outweighs this.
			return fit, fit.Calls > 0 && f == t.Frames[len(t.Frames)-1]
		}
		callee = caller
	}
	return fit, true
}

// canPanic reports whether a line has what a panic needs. The frames above the provider's
// own may be a library's, so any call can.
func canPanic(code, message string) bool {
	if _, asserted, ok := failedAssertion(message); ok && strings.Contains(code, ".(") {
		return assertsType(code, asserted)
	}
	switch {
	case strings.Contains(message, "interface conversion"):
		return strings.Contains(code, "(")
	case strings.Contains(message, "out of range"), strings.Contains(message, "nil map"):
		return strings.ContainsAny(code, "[(")
	case strings.Contains(message, "nil pointer"):
		return strings.ContainsAny(code, ".*(")
	}
	return true
}
