package history

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/source"
	"github.com/tftriage/tftriage/triage"
)

// crash is a panic's top frame, found in the provider's code.
type crash struct {
	// function is the declaration's name, and scope holds just that declaration.
	function string
	scope    *scope
	// line is the code that panicked and site its place, if the reporter's release is known.
	line string
	site *triage.SourceLine
}

var closureSuffix = regexp.MustCompile(`(?:\.func\d+|\.\d+|\[\.\.\.\]|-fm)+$`)

func (q *Query) findCrash(c *clues) *crash {
	for _, p := range c.facts.Panics[:min(len(c.facts.Panics), 3)] {
		function := strings.NewReplacer("(", "", ")", "", "*", "").Replace(closureSuffix.ReplaceAllString(p.Frame.Function, ""))
		// An inlined closure carries its callers' names before its own.
		pieces := strings.Split(function, ".")
		names := []string{function, strings.Join(pieces[max(0, len(pieces)-2):], "."), pieces[len(pieces)-1]}
		position := q.tip
		if c.reported != nil {
			position = min(position, c.reported.Base)
		}
		for _, file := range q.filesLike(p.Frame.File, position) {
			code := q.file(q.blobAt(file, position))
			i := slices.IndexFunc(names, func(name string) bool { return isDeclName(name) && code.Find(name) != nil })
			if i < 0 {
				continue
			}
			found := &crash{function: names[i], scope: q.functionScope(file, names[i], position)}
			for _, r := range []*record.Release{c.reported, c.earliest} {
				if r != nil && found.site == nil {
					q.placeCrash(found, r, file, p.Frame.Line)
				}
			}
			return found
		}
	}
	return nil
}

// filesLike finds the files that a stack trace's path can mean. The trace may
// have a build machine's directories before it, or only the base name.
func (q *Query) filesLike(traced string, position int) []string {
	files := q.existing(q.byBase[path.Base(traced)], position)
	exact := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !strings.HasSuffix("/"+traced, "/"+file) })
	if len(exact) > 0 {
		return exact
	}
	// Services repeat each other's file and function names. A beta provider has its own top directory.
	dir := strings.TrimSuffix(path.Base(path.Dir(traced)), "-beta")
	return slices.DeleteFunc(files, func(file string) bool {
		return strings.Trim(dir, ".…/") != "" && path.Base(path.Dir(file)) != dir
	})
}

// functionScope follows a file forward through its moves, and then back.
func (q *Query) functionScope(file, function string, position int) *scope {
	for position < q.tip {
		revisions := q.revisions[file]
		i := slices.IndexFunc(revisions, func(r revision) bool { return r.position > position && r.position <= q.tip && r.blob == "" })
		if i < 0 {
			position = q.tip
			break
		}
		moved := revisions[i].position
		successor := q.successor(file, function, moved)
		if successor == "" {
			position = moved - 1
			break
		}
		file, position = successor, moved
	}
	only := &part{closeness: kin, lineage: q.lineageOf(file, position), used: map[string]bool{function: true}}
	return &scope{position: position, parts: []*part{only}}
}

func (q *Query) successor(file, function string, position int) string {
	for _, edit := range q.Commits[position].Edits {
		if edit.Old == "" && overlap(pathWords(edit.Path), pathWords(file)) > 0.7 && q.file(edit.New).Find(function) != nil {
			return edit.Path
		}
	}
	return ""
}

// placeCrash links the frame, unless its line lies outside its function at that
// release, which means that the reporter ran another one.
func (q *Query) placeCrash(found *crash, r *record.Release, file string, line int) {
	blob := q.blobAt(file, r.Base)
	for _, side := range r.Branch {
		for _, edit := range q.Side[side].Edits {
			if edit.Path == file {
				blob = edit.New
			}
		}
	}
	function := q.file(blob).Find(found.function)
	content, _ := q.read(blob)
	if function == nil {
		return
	}
	before, _, _ := strings.Cut(string(content), function.Text)
	lines := strings.Split(function.Text, "\n")
	if i := line - 1 - strings.Count(before, "\n"); i >= 0 && i < len(lines) && source.Normalise(lines[i]) != "" {
		found.line = source.Normalise(lines[i])
		found.site = &triage.SourceLine{Tag: r.Tag, File: file, Line: line}
	}
}

// crashTouch says how near a commit came to a crash.
type crashTouch int

const (
	untouched crashTouch = iota
	// inFunction is anywhere in a long function.
	inFunction
	// nearLine is in a short function, or on a value that the crashing line uses.
	nearLine
	onLine
)

const shortFunction = 40 // lines

var usedValue = regexp.MustCompile(`\w+(?:\.\w+)+|"\w+"`)

func (q *Query) touchOf(c *crash, position int) crashTouch {
	if c == nil {
		return untouched
	}
	e := q.effectOf(c.scope, position)
	switch {
	case e.lines.Size() == 0 || onlyRenames(e.lines):
		return untouched
	case len(c.line) > 10 && (slices.Contains(e.lines.Removed, c.line) || slices.Contains(e.lines.Added, c.line)):
		return onLine
	case len(source.Code(e.gone...)) <= shortFunction:
		return nearLine
	}
	for _, value := range usedValue.FindAllString(c.line, -1) {
		// The line reads a.b.c, and a guard tests a.b or a.b.c.
		guarded := []string{value, value[:max(0, strings.LastIndexByte(value, '.'))]}
		if slices.ContainsFunc(e.lines.Added, func(added string) bool {
			return strings.Contains(added, "nil") && slices.ContainsFunc(guarded, func(v string) bool { return len(v) > 3 && strings.Contains(added, v+" ") })
		}) {
			return nearLine
		}
	}
	return inFunction
}
