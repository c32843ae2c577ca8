package evidence

import "github.com/tftriage/tftriage/triage/ctytext"

// element holds the fields of the blocks or objects that a plan adds or removes whole.
// A set shows a changed element as one that goes and one that comes, so their fields
// are compared to find what really changes.
type element struct {
	fields map[string]*changedLines
	// open are the paths of the element and of the nested parts that the reader is in.
	open []attributePath
	// opaque marks one with a user's own keys, whose fields may not be named.
	opaque bool
}

func newElement(path attributePath) *element {
	return &element{fields: map[string]*changedLines{}, open: []attributePath{path}, opaque: path.closed}
}

// read takes a line that is depth brackets inside the element.
func (el *element) read(depth int, symbol, text string, e entry) {
	if el.opaque || depth >= len(el.open) {
		return
	}
	el.open = el.open[:depth+1]
	path := el.open[depth]
	if e.name != "" && !path.closed && !isSnakeCase(e.name) || len(el.fields) >= maxChanges || depth >= maxDepth {
		el.opaque = true
		return
	}
	if e.name != "" {
		path = path.with(e.name)
	}
	if e.opens {
		path.closed = path.closed || !e.block // a map, a list or a document counts as one field
		el.open = append(el.open, path)
		return
	}
	el.field(path.text).add(symbol, text)
}

func (el *element) field(path string) *changedLines {
	if el.fields[path] == nil {
		el.fields[path] = &changedLines{}
	}
	return el.fields[path]
}

func (el *element) merge(other *element) {
	el.opaque = el.opaque || other.opaque || len(el.fields) >= maxChanges
	for path, lines := range other.fields {
		if !el.opaque {
			el.field(path).merge(*lines)
		}
	}
}

// onlyChange returns the change of the one field in which the removed and the added elements differ.
// Fields that are known after apply, such as an ID, follow from that change and do not count.
func (el *element) onlyChange() (change AttributeChange, found bool) {
	if el.opaque {
		return change, false
	}
	same := 0
	for path, lines := range el.fields {
		removed, added := without(lines.removed, lines.added), without(lines.added, lines.removed)
		switch {
		case len(removed)+len(added) == 0:
			same += len(lines.added)
			continue
		case lines.change() == ctytext.UnknownAtPlan:
			continue
		case found:
			return change, false
		}
		change, found = AttributeChange{Path: path, Action: "update", Change: lines.change(), Edited: lines.edited()}, true
		if len(lines.removed) == 0 {
			change.Action = "add"
		} else if len(lines.added) == 0 {
			change.Action = "remove"
		}
	}
	// With no field in common, these are two elements and not one that changes.
	return change, found && same > 0
}
