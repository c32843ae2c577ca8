package provider

import (
	"path"
	"slices"
)

// CrashSite finds the line that panicked. That is the top frame's, if the trace fits this
// release. Otherwise it is the only line that can panic with that message, in the frame's
// function or, without frames, in the code that the type runs.
func (r *Release) CrashSite(f Failure, frames []Frame) (Site, bool) {
	trace := r.Resolve(Trace{f.Message, frames})
	g := r.newCallGraph()
	code := g.codeOf(r.crashedType(f, trace))
	if len(frames) == 0 {
		return code.onlyPanic(code.all(), f)
	}
	top := trace.Frames[0]
	function, ok := r.functionOf(top)
	if top.File == "" && f.Type != nil {
		function, ok = r.functionStarting(top, r.goFilesIn(path.Dir(f.Type.File)))
	}
	if top.File == "" && !ok {
		function, ok = r.FindFrame(top)
	}
	if !ok {
		return Site{}, false
	}
	if top.File == "" && !code.all().has(function) {
		code = g.codeOf(r.typeDefinedIn(function.File))
	}
	site := Site{Position: Position{File: function.File, Line: top.Line}, Function: function.Name(), Type: code.typ}
	if fit, fits := r.Fit(trace); !fits || fit.Calls == 0 && (frames[0].InBeta() || top.Function == "" && top.File != frames[0].File) {
		if site, ok = code.onlyPanic(reached{function.Position: function}, f); !ok {
			return Site{}, false
		}
	}
	site.Operation = code.operationOf(function, f.Operation)
	for _, frame := range trace.Frames {
		if d, ok := r.functionOf(frame); ok && code.entries.has(d) {
			site.Operation = code.operationOf(d, f.Operation)
			break
		}
	}
	return site, true
}

// crashedType returns the type in whose file the outermost frame is. A crash fails every
// operation under way, so the frames know better than the errors.
func (r *Release) crashedType(f Failure, t Trace) *Type {
	if f.Type != nil && slices.ContainsFunc(t.Frames, func(frame Frame) bool { return slices.Contains(filesOfType(f.Type), frame.File) }) {
		return f.Type
	}
	for _, frame := range slices.Backward(t.Frames) {
		if frame.File == "" {
			continue
		}
		if owner := r.typeDefinedIn(frame.File); owner != nil {
			// A resource's file also holds helpers that other types call.
			if d, ok := r.functionOf(frame); ok && f.Type != nil && r.newCallGraph().codeOf(f.Type).all().has(d) {
				return f.Type
			}
			return owner
		}
	}
	return f.Type
}
