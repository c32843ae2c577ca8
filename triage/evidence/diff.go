package evidence

import (
	"cmp"
	"strings"

	"github.com/tftriage/tftriage/triage/ctytext"
)

const (
	unknownValue = "(known after apply)"
	// maxDepth bounds the nesting that diffs and configuration are followed into.
	maxDepth = 64
)

// scope is a nested part of a diff whose end has not been reached.
type scope struct {
	path   attributePath
	symbol string
	entry  entry
	// whole marks a part that counts as one change: a list, a map, JSON, a heredoc, or
	// a block that comes or goes. Its inner lines are collected, not named.
	whole bool
	lines changedLines
	// fields is set for a part that comes or goes.
	fields *element
	depth  int
	// earlier counts the changes that were recorded before this part began.
	earlier int
}

// holdsKey reports an entry that no schema could name, in an object. The other names
// in that object are a user's keys too.
func (s *scope) holdsKey(e entry) bool {
	return !s.entry.block && e.name != "" && !e.opens && !isSnakeCase(e.name)
}

// collect takes an inner line of a part that counts as one change.
func (s *scope) collect(symbol, text string, e entry) {
	s.lines.add(symbol, text)
	if s.fields != nil {
		// A document's lines carry no symbols of their own.
		s.fields.read(s.depth, cmp.Or(symbol, s.symbol), text, e)
	}
}

// diffReader follows the brackets of one resource's diff, since pastes lose its indentation.
type diffReader struct {
	open    []scope
	heredoc string
	changes changeList
}

// readDiff reads the diff of Terraform 0.12 and later, and returns the index after it.
func (d *document) readDiff(start int) ([]AttributeChange, int) {
	r := diffReader{open: []scope{{}}}
	end := start
	for i := start; i < len(d.lines) && !d.lines[i].divides(); i++ {
		text := d.lines[i].trimmed()
		if text == "" {
			continue
		}
		if _, next := commentHeader(text); next || !r.read(text) {
			break
		}
		if end = i + 1; len(r.open) == 0 {
			break
		}
	}
	for len(r.open) > 0 {
		r.close(entry{})
	}
	return r.changes.finish(), end
}

// read takes one line, and reports whether it can be part of a diff.
func (r *diffReader) read(text string) bool {
	top := &r.open[len(r.open)-1]
	symbol, rest := cutSymbol(text)
	if r.heredoc != "" {
		if strings.HasPrefix(rest, r.heredoc) {
			r.heredoc, rest = "", ")"+rest[len(r.heredoc):]
		} else {
			top.collect(symbol, rest, entry{})
			return !hasAnyPrefix(text, "Plan: ", "Error: ")
		}
	}
	e := parseEntry(rest)
	if symbol == "" && e.showsChange() {
		symbol = "~" // lost in the paste
	}
	if hasAnyPrefix(rest, `resource "`, `data "`) {
		return false
	}
	if strings.HasPrefix(e.value, "<<") {
		r.heredoc, e.opens = strings.TrimLeft(e.value, "<-~"), true
	}
	if len(r.open) > 1 && !top.whole && top.holdsKey(e) {
		top.whole = true
		r.changes.fold(top.earlier, top.path.text)
	}
	switch {
	case hasAnyPrefix(rest, "#", "..", "[...", "(..."):
		top.lines.sensitive = top.lines.sensitive || strings.Contains(rest, "sensitive")
	case e.closes && e.opens: // "} -> {"
	case e.closes && top.depth > 0:
		top.depth--
		top.entry.forces = top.entry.forces || e.forces
	case e.closes:
		r.close(e)
	case e.name == "" && !e.opens && (len(r.open) == 1 || symbol == "" && !hasAnyPrefix(rest, `"`, "(", "{", "[") && strings.Contains(rest, " ")):
		return false
	case top.whole || e.quoted && !e.opens || e.name == "" && !e.opens || len(r.open) > maxDepth:
		top.collect(symbol, rest, e)
		top.entry.forces = top.entry.forces || e.forces
		if e.opens {
			top.depth++
		}
	default:
		r.enter(symbol, e)
	}
	return true
}

func (r *diffReader) enter(symbol string, e entry) {
	path := r.open[len(r.open)-1].path
	if e.name != "" && !e.quoted {
		path = path.with(e.name)
	}
	if !e.opens {
		if symbol != "" || e.forces {
			before, now := sides(symbol, e.value)
			r.changes.addUpdate(valueChange(path.text, symbol, e), before, now)
		}
		return
	}
	if !e.block && !strings.HasPrefix(e.value, "[") && e.name != "" {
		path = path.asObject()
	}
	s := scope{path: path, symbol: symbol, entry: e, whole: path.closed || hasAnyPrefix(e.value, "jsonencode(", "<<"), earlier: len(r.changes.list)}
	if symbol == "+" || symbol == "-" {
		path.closed = s.whole || !e.block && e.name != ""
		s.whole, s.fields = true, newElement(path)
	}
	r.open = append(r.open, s)
}

// close ends the innermost scope, and records its change if it has one of its own.
func (r *diffReader) close(last entry) {
	s := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	change := AttributeChange{
		Path: s.path.text, Action: diffAction(s.symbol), Block: s.entry.block, Sensitive: s.lines.sensitive,
		ForcesReplacement: s.entry.forces || last.forces,
	}
	switch {
	case strings.HasSuffix(last.value, unknownValue):
		change.Change = ctytext.UnknownAtPlan
	case s.entry.whitespace:
		change.Change = ctytext.EquivalentJSON
	case s.symbol == "-":
		change.Change = ctytext.ServerDefault
	case s.symbol == "+" || len(s.lines.added)+len(s.lines.removed) == 0:
		if s.symbol != "+" && !change.ForcesReplacement && !s.whole && r.changes.under(change.Path) || s.symbol == "" && !change.ForcesReplacement {
			return
		}
		change.Change = ctytext.Different
	default:
		change.Change, change.Inside, change.Edited = s.lines.change(), s.whole, s.lines.edited()
	}
	if change.Block = change.Block && change.Action != "update"; s.symbol == "+" || s.symbol == "-" {
		r.changes.addWhole(change, s.lines, s.fields)
	} else {
		r.changes.add(change)
	}
}

func diffAction(symbol string) string {
	switch symbol {
	case "+":
		return "add"
	case "-":
		return "remove"
	}
	return "update"
}
