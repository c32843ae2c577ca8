package evidence

import "strings"

// readPanics finds Go panics, and stack traces whose first lines were not pasted.
func (d *document) readPanics() {
	for i := 0; i < len(d.lines); i++ {
		l := &d.lines[i]
		message, panics := panicMessage(l.trimmed())
		if l.role != prose || !panics && !d.startsTrace(i) {
			continue
		}
		end, frames := d.readTrace(i)
		found := panicAt(frames)
		frame := found.Frame
		if !l.framed() && end == i+1 && isFirstPerson(l.Text) {
			message, _, _ = strings.Cut(message, "`")
		} else {
			claim(d.lines[i:end], output)
		}
		i = end - 1
		// Terraform 0.12 prints the message, and again with the trace.
		if last := len(d.panics) - 1; last >= 0 && (message == "" || message == d.panics[last].Message) {
			if d.panics[last].Frame == (Frame{}) {
				d.panics[last].Frame, d.panics[last].Callers = frame, found.Callers
			}
			if message == "" || frame == (Frame{}) || frame == d.panics[last].Frame {
				continue
			}
		}
		if message != "" || frame != (Frame{}) {
			found.Message = message
			d.panics = append(d.panics, found)
		}
	}
}

// panicAt returns a panic with these frames, the innermost first.
func panicAt(frames []Frame) Panic {
	var p Panic
	if len(frames) > 0 {
		p.Frame = frames[0]
	}
	if len(frames) > 1 {
		p.Callers = &Stack{Frames: frames[1:]}
	}
	return p
}

func panicMessage(text string) (string, bool) {
	if message, found := strings.CutPrefix(text, "fatal error: "); found {
		return message, hasAnyPrefix(message, "concurrent map", "stack overflow", "all goroutines", "runtime:")
	}
	before, message, found := strings.Cut(text, "panic: ")
	if !found || before != "" && isLetter(before[len(before)-1]) {
		return "", false
	}
	for _, next := range []string{" [signal ", " goroutine ", " [recovered"} {
		message, _, _ = strings.Cut(message, next)
	}
	return strings.TrimRight(message, "` "), strings.Trim(before, "`*0123456789 ") == "" || hasAnySuffix(before, ": ", "`") || hasAnyPrefix(message, "runtime error", "interface conversion")
}

func (d *document) startsTrace(i int) bool {
	text := d.lines[i].trimmed()
	return strings.HasPrefix(text, "goroutine ") && strings.Contains(text, "[running") ||
		strings.HasSuffix(text, ")") && i+1 < len(d.lines) && strings.Contains(d.lines[i+1].Text, ".go:") && isTraceLine(text)
}

func isTraceLine(text string) bool {
	if hasAnyPrefix(text, "goroutine ", "[signal ", "created by ", "panic(", "...") {
		return true
	}
	call, _, _ := strings.Cut(text, " ")
	return call == text && isCutCall(call) || strings.Contains(call, ".go:") && !strings.HasSuffix(call, ":") || strings.Contains(text, ".go:") && strings.Contains(text, " +0x") ||
		strings.Contains(call, "(") && strings.Contains(call, ".") && containsAny(text, "0x", "(...", "()", "/") && !strings.Contains(text, "://") && isLower(call[0])
}

// maxTraceGap is how many other lines of a log may come between two lines of a trace.
const maxTraceGap = 3

// readTrace returns the index after the trace at start, and the provider's frames in the goroutine that failed.
func (d *document) readTrace(start int) (end int, frames []Frame) {
	certain, likely := frameFinder{owns: isProviderCode}, frameFinder{owns: isProgramCode}
	end, ended := start+1, false
	for i, gap := start, 0; i < len(d.lines) && gap <= maxTraceGap; i++ {
		text := d.lines[i].trimmed()
		if _, again := panicMessage(text); i > start && (again || d.lines[i].divides() || d.lines[i].role != prose || strings.HasPrefix(text, "Error: ")) {
			break
		}
		switch {
		case i == start || isTraceLine(text):
			// What follows these lines is no caller of what came before.
			ended = ended || len(certain.frames) > 0 && hasAnyPrefix(text, "goroutine ", "created by ")
			if !ended {
				certain.read(text)
				likely.read(text)
			}
			end, gap = i+1, 0
		case text != "" && d.lines[i].framed():
			gap++
		case text != "":
			gap = maxTraceGap + 1
		}
	}
	if len(certain.frames) > 0 {
		return end, certain.frames
	}
	return end, likely.frames
}
