package evidence

import (
	"strings"

	"github.com/tftriage/tftriage/triage/ctytext"
)

// isLegacyDiff recognises a line of a plan from Terraform 0.11: key.1143578597.name: "" => "x".
func isLegacyDiff(text string) bool {
	key, value, found := strings.Cut(head(text, maxKey), ": ")
	return found && key != "" && isLower(key[0]) && !strings.Contains(key, " ") &&
		hasAnyPrefix(strings.TrimLeft(value, " "), `"`, "<computed>", "<sensitive>")
}

// readLegacyDiff reads such lines, and returns the index after them.
func (d *document) readLegacyDiff(start int) ([]AttributeChange, int) {
	var changes changeList
	moved := map[string]*changedLines{}
	end := start
	for i := d.nextText(start); i < len(d.lines) && isLegacyDiff(d.lines[i].trimmed()); i = d.nextText(i + 1) {
		end = i + 1
		key, value, _ := strings.Cut(d.lines[i].trimmed(), ": ")
		value, forces := strings.CutSuffix(strings.TrimLeft(value, " "), " (forces new resource)")
		value, hidden := strings.CutSuffix(value, " (attribute changed)")
		before, now, changed := strings.Cut(value, " => ")
		steps := strings.Split(key, ".")
		path := flatPath(steps)
		if !changed || before == now && !hidden && !forces || path == "id" {
			continue
		}
		if now == "<computed>" || now == `"<computed>"` || strings.HasPrefix(now, `"${`) {
			now = unknownValue
		}
		change := AttributeChange{Path: path, Action: "update", ForcesReplacement: forces, Sensitive: hidden}
		switch {
		case hasAnySuffix(key, ".#", ".%") && now == `"0"`:
			change.Action, change.Change, change.Block = "remove", ctytext.ServerDefault, strings.HasSuffix(key, "#")
		case hasAnySuffix(key, ".#", ".%") && now != unknownValue:
			change.Change = ctytext.Different
		case now == `""`:
			change.Action, change.Change = "remove", ctytext.ServerDefault
		case before == `""`:
			change.Action, change.Change = "add", compareWritten("null", now)
		default:
			change.Change, change.Edited = compareWritten(before, now), isEdit(before, now) && !hidden
		}
		changes.addUpdate(change, before, now)
		// A set's element changes by going under one hash and coming under another.
		if at := changes.index(path); at >= 0 && len(steps) > 1 && change.Action != "update" && !hasAnySuffix(key, ".#", ".%") {
			if moved[path] == nil {
				moved[path] = &changedLines{}
			}
			if change.Action == "add" {
				moved[path].add("+", now)
			} else {
				moved[path].add("-", before)
			}
		}
	}
	for i, change := range changes.list {
		if lines := moved[change.Path]; lines != nil && len(lines.added) > 0 && len(lines.removed) > 0 {
			changes.list[i].Edited = lines.edited()
			if changes.list[i].Change = lines.change(); changes.list[i].Change == ctytext.Order {
				changes.list[i].Change = ctytext.Different // sets have no order: another part of the element changed
			}
		}
	}
	return changes.list, end
}
