package evidence

import (
	"cmp"
	"slices"
	"strings"
)

// planHeaders end the comment above each resource in a plan.
var planHeaders = []struct {
	phrase string
	change PlanChange
}{
	{"will be created", PlanChange{Action: "create"}},
	{"will be updated", PlanChange{Action: "update"}},
	{"is tainted", PlanChange{Action: "replace", Tainted: true}},
	{"will be replaced, as requested", PlanChange{Action: "replace", Tainted: true}},
	{"will be replaced due to changes in replace_triggered_by", PlanChange{Action: "replace", Tainted: true}},
	{"must be replaced", PlanChange{Action: "replace"}},
	{"will be replaced", PlanChange{Action: "replace"}},
	{"will be destroyed", PlanChange{Action: "delete"}},
	{"will be read", PlanChange{Action: "read"}},
	{"has changed", PlanChange{Action: "update", Drift: true}},
	{"has been changed", PlanChange{Action: "update", Drift: true}},
	{"has been deleted", PlanChange{Action: "delete", Drift: true}},
}

var planSymbols = map[string]string{"+": "create", "~": "update", "-": "delete", "-/+": "replace", "+/-": "replace", "<=": "read", "!": "update"}

// cutSymbol splits a plan's line into its leading symbol, if any, and the rest.
func cutSymbol(text string) (symbol, rest string) {
	if text == "" || isWord(text[0]) {
		return "", text
	}
	if first, _, found := strings.Cut(head(text, 4), " "); found && planSymbols[first] != "" {
		return first, strings.TrimLeft(text[len(first):], " \t")
	}
	if len(text) > 1 && text[0] == '~' && isLower(text[1]) {
		return "~", text[1:]
	}
	return "", text
}

// readPlans finds the resources of printed plans, and fragments of a diff without their resource.
func (d *document) readPlans() {
	for i := 0; i < len(d.lines); i++ {
		if d.lines[i].role != prose || d.lines[i].Blank() || d.lines[i].Boxed {
			continue
		}
		change, body, ok := d.planHeader(i)
		if !ok {
			d.readInlineChanges(i)
			continue
		}
		var end int
		if first := d.nextText(body); first < len(d.lines) && isLegacyDiff(d.lines[first].trimmed()) {
			change.Attributes, end = d.readLegacyDiff(body)
		} else {
			change.Attributes, end = d.readDiff(body)
		}
		if len(change.Attributes) == 0 { // the line breaks may be lost
			change.Attributes = inlineChanges(d.lines[i].Text)
		}
		if change.Action == "create" || change.Action == "delete" || change.Action == "read" {
			change.Attributes = nil // all of them, which says nothing
		}
		if change.Action == "update" && !change.Drift && slices.ContainsFunc(change.Attributes, forcesReplacement) {
			change.Action = "replace"
		}
		if change.Resource != "" || len(change.Attributes) > 0 {
			d.changes = append(d.changes, change)
			claim(d.lines[i:end], output)
		}
		i = max(i, end-1)
	}
}

// nextText returns the index of the first line from i on that is not just empty.
func (d *document) nextText(i int) int {
	for i < len(d.lines) && d.lines[i].Blank() && !d.lines[i].divides() {
		i++
	}
	return i
}

// planHeader reads the one or two lines that open a change, and returns where its diff begins.
func (d *document) planHeader(i int) (change PlanChange, body int, ok bool) {
	text := strings.TrimLeft(d.lines[i].Text, " \t`")
	if text == "" {
		return change, i, false
	}
	if change, ok = commentHeader(text); ok {
		body = d.nextText(i + 1)
		for body < len(d.lines) && strings.HasPrefix(d.lines[body].trimmed(), "# (") {
			body = d.nextText(body + 1)
		}
		if body < len(d.lines) {
			if _, rest := cutSymbol(d.lines[body].trimmed()); hasAnyPrefix(rest, `resource "`, `data "`) {
				return change, body + 1, true
			}
		}
		return change, i + 1, true
	}
	symbol, rest := cutSymbol(text)
	change.Action = planSymbols[symbol]
	if mode, labels := blockHeader(rest); mode != "" && len(labels) == 2 && isSnakeCase(labels[0]) && (symbol != "" || d.showsChanges(i+1)) {
		change.Resource, change.Action = labels[0], cmp.Or(change.Action, "update")
		return change, i + 1, true
	}
	if symbol == "" && !containsAny(rest, "> ", "orces replacement") {
		return change, i, false
	}
	if addr, end, isAddress := parseAddress(rest); symbol != "" && isAddress {
		next := d.nextText(i + 1)
		end = strings.TrimLeft(end, ".0123456789")
		// "- acme_zone.a" alone is more often an item in a list.
		if (end == "" || strings.HasPrefix(end, " (")) && (symbol != "-" && symbol != "+" || next < len(d.lines) && isLegacyDiff(d.lines[next].trimmed())) {
			change.Address, change.KeyedAddress, change.Resource, change.Tainted = addr.text, addr.keyed, addr.resource, strings.Contains(end, "tainted")
			return change, i + 1, true
		}
	}
	if change.Action = "update"; i > 0 && strings.HasSuffix(d.lines[i-1].Text, ": Creating...") {
		change.Action = "create" // up to 0.11, a create lists all its values as it starts
	}
	return change, i, d.startsFragment(i, symbol, rest)
}

// showsChanges tells a diff that has lost its first symbol from configuration, by its next lines.
func (d *document) showsChanges(start int) bool {
	for i := start; i < min(len(d.lines), start+12) && !d.lines[i].divides() && d.lines[i].Text != "}"; i++ {
		if symbol, rest := cutSymbol(d.lines[i].trimmed()); symbol == "~" || symbol != "" && strings.Contains(rest, " -> ") {
			return !hasAnyPrefix(rest, "resource ", "module.")
		}
	}
	return false
}

// commentHeader reads "# acme_zone.a will be updated in-place".
func commentHeader(text string) (PlanChange, bool) {
	if !strings.Contains(text, ".") || !containsAny(text, " will be ", " must be ", " has ") {
		return PlanChange{}, false
	}
	addr, rest, ok := parseAddress(strings.TrimLeft(text, "# "))
	if strings.HasPrefix(rest, " (deposed") {
		rest = after(rest, ")")
	}
	for _, header := range planHeaders {
		if ok && strings.HasPrefix(strings.TrimLeft(rest, " `"), header.phrase) && (text[0] == '#' || len(rest) < 40) {
			change := header.change
			change.Address, change.KeyedAddress, change.Resource = addr.text, addr.keyed, addr.resource
			return change, true
		}
	}
	return PlanChange{}, false
}
