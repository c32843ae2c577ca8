package evidence

import (
	"slices"
	"strings"
)

// startsFragment recognises line i, split at its symbol, as one from the middle of a diff.
func (d *document) startsFragment(i int, symbol, rest string) bool {
	if symbol == "" && !containsAny(rest, " -> ", "orces replacement") {
		return isLegacyDiff(rest) && strings.Contains(rest, " => ")
	}
	e, framed := parseEntry(rest), d.lines[i].framed()
	switch {
	case e.name == "" || e.quoted:
		return false
	case symbol == "":
		return e.showsChange() || e.forces && e.opens
	case symbol == "~" || strings.Contains(rest, " -> ") || e.forces || framed && (e.opens || strings.HasSuffix(rest, unknownValue)):
		return true
	}
	// "+ ttl = 60" alone may be a list's item, or a diff of the configuration.
	next := d.nextText(i + 1)
	return next < len(d.lines) && (framed || e.opens) && containsAny(d.lines[next].Text, " -> ", unknownValue, " hidden)") || framed && symbol == "+" && d.followsPlanLeadIn(i)
}

// followsPlanLeadIn reports whether line i opens a fence below words such as "every plan shows:".
func (d *document) followsPlanLeadIn(i int) bool {
	for at := i - 1; at >= max(0, i-4); at-- {
		if l := &d.lines[at]; !l.Blank() {
			return !l.framed() && mentions(lower(tail(l.Text, 60)), "plan")
		}
	}
	return false
}

// readInlineChanges reads the changes in the middle of line i, which stays prose.
func (d *document) readInlineChanges(i int) {
	if d.lines[i].Logged || len(d.changes) >= maxChanges {
		return
	}
	if attributes := inlineChanges(d.lines[i].Text); len(attributes) > 0 {
		change := PlanChange{Action: "update", Attributes: attributes}
		if slices.ContainsFunc(attributes, forcesReplacement) {
			change.Action = "replace"
		}
		d.changes = append(d.changes, change)
	}
}

func forcesReplacement(a AttributeChange) bool { return a.ForcesReplacement }

// inlineChanges finds each `~ ttl = 300 -> 60` in a sentence, or in a plan that has lost its
// line breaks. It stops at a nested part, where the names may be a user's keys.
func inlineChanges(text string) []AttributeChange {
	if text = head(text, maxMessage); !strings.Contains(text, " -> ") {
		return nil
	}
	var changes changeList
	for {
		before, rest, found := strings.Cut(text, " = ")
		if !found || hasAnyPrefix(rest, "{", "[ ", "jsonencode(", "<<") {
			return changes.list
		}
		before = strings.TrimRight(before, " ")
		name, old := trailing(before, isName), leadingPlanValue(rest)
		text = rest[len(old):]
		following, changed := strings.CutPrefix(text, " -> ")
		now := leadingPlanValue(following)
		if changed && old != "" && now != "" && isSnakeCase(name) && hasAnySuffix(strings.TrimSuffix(before, name), "~ ", "- ", "`") {
			text = following[len(now):]
			changes.add(valueChange(name, "~", entry{value: old + " -> " + now, forces: strings.HasPrefix(text, " # forces replacement")}))
		}
	}
}

// leadingPlanValue returns the value that s starts with, as a plan prints it on one line, or "".
func leadingPlanValue(s string) string {
	if strings.HasPrefix(s, `"`) {
		return s[:quotedLength(s)]
	}
	for _, word := range []string{"null", "true", "false", "[]", "{}", unknownValue, "(sensitive value)", "(sensitive)"} {
		if strings.HasPrefix(s, word) {
			return word
		}
	}
	return strings.TrimRight(leading(s, func(c byte) bool { return isDigit(c) || c == '.' || c == '-' }), ".")
}
