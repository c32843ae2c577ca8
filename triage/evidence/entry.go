package evidence

import "strings"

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
	text, e.forces = cutForces(strings.TrimRight(text, "`"))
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

// cutForces removes "# forces replacement", and any remark that the reporter put after it.
// HCP Terraform's page has it as "Forces replacement".
func cutForces(text string) (string, bool) {
	i := strings.LastIndex(text, "orces replacement")
	if i < 1 || strings.Count(text[i:], `"`)%2 == 1 { // inside a string
		return text, false
	}
	before := strings.TrimRight(text[:i-1], " ")
	if cut, commented := strings.CutSuffix(before, "#"); commented || text[i-1] == 'F' && strings.HasSuffix(text, "replacement") {
		return cut, true
	}
	return text, false
}

// showsChange recognises `name = "a" -> "b"`, which no configuration can hold.
func (e entry) showsChange() bool {
	if e.name == "" || !strings.Contains(e.value, " -> ") {
		return false
	}
	before, now := sides("", e.value)
	return before != "" && leadingPlanValue(before) == before && now != "" && leadingPlanValue(now) == now
}

// quotedLength returns the length of the string literal that s starts with.
func quotedLength(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(s)
}
