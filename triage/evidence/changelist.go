package evidence

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/ctytext"
)

// changeList holds one change for each path.
type changeList struct {
	list []AttributeChange
	// wholes are the contents of the blocks that come and go, by path.
	wholes map[string]*wholeParts
	// updates are the values that change in place, by path.
	updates map[string]*changedLines
}

// wholeParts are the parts that come and go at one path.
type wholeParts struct {
	lines   changedLines
	fields  *element
	several bool
}

const (
	// maxChanges bounds the attributes that are kept of one resource. As many again may force its replacement.
	maxChanges = 100
	// maxReordered bounds the elements that are checked for a change of order.
	maxReordered = 20
)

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
		known.Edited = known.Edited || change.Edited
		if known.Change != change.Change {
			known.Change = ctytext.Different
		}
		if known.Action != change.Action {
			known.Action, known.Block = "update", false
		}
	case len(c.list) < maxChanges, change.ForcesReplacement && len(c.list) < 2*maxChanges:
		c.list = append(c.list, change)
	}
}

// addUpdate records one value's change. The elements of a list change one by one, so
// those of one path that end up as the same values have only changed their order.
func (c *changeList) addUpdate(change AttributeChange, before, now string) {
	c.add(change)
	i := c.index(change.Path)
	if i < 0 || c.list[i].Action != "update" || before == "" || before == now {
		return
	}
	if c.updates == nil {
		c.updates = map[string]*changedLines{}
	}
	values := c.updates[change.Path]
	if values == nil {
		c.updates[change.Path] = &changedLines{removed: []string{before}, added: []string{now}}
		return
	}
	values.merge(changedLines{removed: []string{before}, added: []string{now}})
	if len(values.added) <= maxReordered && len(without(values.removed, values.added)) == 0 {
		c.list[i].Change, c.list[i].Edited = ctytext.Order, false
	}
}

// fold turns the changes from an index on into one, of the path that holds them.
func (c *changeList) fold(from int, path string) {
	inner := slices.Clone(c.list[from:])
	c.list = c.list[:from]
	for _, change := range inner {
		change.Path, change.Block = path, false
		c.add(change)
	}
}

// addWhole records a part that comes or goes. A set shows a changed element as one
// that goes and one that comes, so those of one path are compared when both are known.
func (c *changeList) addWhole(change AttributeChange, lines changedLines, fields *element) {
	c.add(change)
	if c.index(change.Path) < 0 {
		return
	}
	if c.wholes == nil {
		c.wholes = map[string]*wholeParts{}
	}
	if known := c.wholes[change.Path]; known == nil {
		c.wholes[change.Path] = &wholeParts{lines: lines, fields: fields}
	} else {
		known.lines.merge(lines)
		known.fields.merge(fields)
		known.several = true
	}
}

// finish compares the parts that come and go, and returns the changes. A set whose
// elements differ in one field gives way to that field.
func (c *changeList) finish() []AttributeChange {
	for i := range c.list {
		set := &c.list[i]
		parts := c.wholes[set.Path]
		if parts == nil || !parts.several || set.Action != "update" {
			continue
		}
		set.Change, set.Edited = parts.lines.change(), parts.lines.edited()
		if field, found := parts.fields.onlyChange(); found && c.index(field.Path) < 0 {
			field.Set, field.ForcesReplacement = set.Path, set.ForcesReplacement
			*set = field
		} else {
			set.Rewritten = !parts.fields.opaque && len(parts.fields.fields) > 0 && parts.fields.fields[set.Path] == nil
		}
	}
	return c.list
}
