package evidence

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/ctytext"
)

const (
	unknownValue = "(known after apply)"
	// maxDepth bounds the nesting that diffs and configuration are followed into.
	maxDepth = 64
)

// entry is one line of a diff, after its symbol.
type entry struct {
	// name is empty for an element of a list, and quoted for a key of a map.
	name   string
	quoted bool
	value  string
	// opens and closes tell whether the line begins or ends a nested part.
	opens, closes bool
	block         bool
	forces        bool
	whitespace    bool
}

func parseEntry(text string) entry {
	var e entry
	text, e.forces = strings.CutSuffix(strings.TrimRight(text, "`"), "# forces replacement")
	if cut, found := strings.CutSuffix(text, "# whitespace changes force replacement"); found {
		text, e.forces, e.whitespace = cut, true, true
	} else {
		text, e.whitespace = strings.CutSuffix(text, "# whitespace changes")
	}
	text = strings.TrimRight(text, " ,")
	e.value = text
	e.opens = hasAnySuffix(text, "{", "[", "(")
	e.closes = hasAnyPrefix(text, "}", "]", ")")
	name := leading(text, isName)
	if strings.HasPrefix(text, `"`) {
		name = text[:quotedLength(text)]
	}
	switch rest := strings.TrimLeft(text[len(name):], " "); {
	case name == "":
	case strings.HasPrefix(rest, "= "):
		e.name, e.quoted, e.value = name, name[0] == '"', strings.TrimLeft(rest[1:], " ")
	case name[0] != '"' && (rest == "{" || rest == "{}" || e.opens && strings.HasPrefix(rest, `"`)):
		e.name, e.block, e.value = name, true, ""
	}
	return e
}

// quotedLength returns the length of the string literal that s starts with.
func quotedLength(s string) int {
	for i := 1; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if s[i] == '"' {
			return i + 1
		}
	}
	return len(s)
}

// scope is a nested part of a diff whose end has not been reached.
type scope struct {
	path   attributePath
	symbol string
	entry  entry
	// whole marks a part that counts as one change: a list, a map, JSON, a heredoc, or
	// a block that comes or goes. Its inner lines are collected, not named.
	whole bool
	lines changedLines
	depth int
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
	for i := start; i < len(d.lines) && !d.lines[i].divides() && d.lines[i].role != config; i++ {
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
	return r.changes.list, end
}

// read takes one line, and reports whether it can be part of a diff.
func (r *diffReader) read(text string) bool {
	top := &r.open[len(r.open)-1]
	symbol, rest := cutSymbol(text)
	if r.heredoc != "" {
		if strings.HasPrefix(rest, r.heredoc) {
			r.heredoc, rest = "", ")"+rest[len(r.heredoc):]
		} else {
			top.lines.add(symbol, rest)
			return !hasAnyPrefix(text, "Plan: ", "Error: ")
		}
	}
	e := parseEntry(rest)
	if hasAnyPrefix(rest, `resource "`, `data "`) {
		return false
	}
	if strings.HasPrefix(e.value, "<<") {
		r.heredoc, e.opens = strings.TrimLeft(e.value, "<-~"), true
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
		top.lines.add(symbol, rest)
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
			r.changes.add(valueChange(path.text, symbol, e))
		}
		return
	}
	whole := symbol == "+" || symbol == "-" || path.closed || hasAnyPrefix(e.value, "jsonencode(", "<<")
	r.open = append(r.open, scope{path: path, symbol: symbol, entry: e, whole: whole})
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
		change.Change = s.lines.change()
	}
	if change.Block = change.Block && change.Action != "update"; s.symbol == "+" || s.symbol == "-" {
		r.changes.addWhole(change, s.lines)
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

// changeList holds one change for each path.
type changeList struct {
	list []AttributeChange
	// wholes are the contents of the blocks that come and go, by path.
	wholes map[string]*changedLines
}

// maxChanges bounds the attributes that are kept of one resource.
const maxChanges = 100

func (c *changeList) index(path string) int {
	return slices.IndexFunc(c.list, func(a AttributeChange) bool { return a.Path == path })
}

func (c *changeList) under(path string) bool {
	return len(c.list) > 0 && strings.HasPrefix(c.list[len(c.list)-1].Path, path)
}

func (c *changeList) add(change AttributeChange) {
	switch i := c.index(change.Path); {
	case change.Path == "":
	case i >= 0:
		known := &c.list[i]
		known.ForcesReplacement = known.ForcesReplacement || change.ForcesReplacement
		if known.Change != change.Change {
			known.Change = ctytext.Different
		}
		if known.Action != change.Action {
			known.Action, known.Block = "update", false
		}
	case len(c.list) < maxChanges:
		c.list = append(c.list, change)
	}
}

// addWhole records a part that comes or goes. A set shows a changed element as one
// that goes and one that comes, so those of one path are compared when both are known.
func (c *changeList) addWhole(change AttributeChange, lines changedLines) {
	c.add(change)
	i := c.index(change.Path)
	if i < 0 {
		return
	}
	if c.wholes == nil {
		c.wholes = map[string]*changedLines{}
	}
	if known := c.wholes[change.Path]; known == nil {
		c.wholes[change.Path] = &lines
	} else if known.merge(lines); c.list[i].Action == "update" {
		c.list[i].Change = known.change()
	}
}
