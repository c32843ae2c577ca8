package evidence

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/triage/ctytext"
)

// valueChange reads a change that takes one line.
func valueChange(path, symbol string, e entry) AttributeChange {
	change := AttributeChange{
		Path: path, Action: diffAction(symbol), ForcesReplacement: e.forces, Block: e.block,
		Sensitive: strings.Contains(e.value, "(sensitive"),
	}
	before, now := sides(symbol, e.value)
	change.Change = compareWritten(before, now)
	change.Edited = isEdit(before, now)
	return change
}

// isEdit reports whether a plan shows both values, and they are unlike.
func isEdit(before, now string) bool {
	return isShown(before) && isShown(now) && before != now && compareWritten(before, now) == ctytext.Different
}

// isShown rules out what is empty or cut off, and "(sensitive value)", "<computed>" and the like.
func isShown(value string) bool {
	return value != "" && !emptyValues[value] && !hasAnyPrefix(value, "(", "<")
}

// sides splits `"a" -> "b"`. The side that a plan leaves out is null.
func sides(symbol, value string) (before, now string) {
	skip := 0
	if strings.HasPrefix(value, `"`) {
		skip = quotedLength(value)
	}
	if arrow := strings.Index(value[skip:], " -> "); arrow >= 0 {
		return value[:skip+arrow], value[skip+arrow+4:]
	}
	switch symbol {
	case "+":
		return "null", value
	case "-":
		return value, "null"
	}
	return "", value
}

var emptyValues = wordSet(`null "" [] {}`)

// compareWritten compares the remote value with the planned one, as a plan writes them.
func compareWritten(before, now string) ctytext.Change {
	switch {
	case now == unknownValue:
		return ctytext.UnknownAtPlan
	case emptyValues[before] && emptyValues[now], now == "null" && (before == "false" || before == "0"):
		return ctytext.NullVsEmpty
	case now == "null":
		return ctytext.ServerDefault
	case before == "" || before == "null" || before == now:
		return ctytext.Different
	}
	if change := ctytext.CompareStrings(unquote(before), unquote(now)); change != "" {
		return change
	}
	return ctytext.Different
}

func unquote(s string) string {
	if plain, err := strconv.Unquote(s); err == nil {
		return plain
	}
	return strings.Trim(s, `"`)
}

// maxChangedLines bounds how much of one list, map or document is compared.
const maxChangedLines = 200

// changedLines are what a diff takes out of one value and puts into it.
type changedLines struct {
	removed, added []string
	sensitive      bool
}

func (c *changedLines) add(symbol, text string) {
	if symbol == "" || len(c.removed)+len(c.added) >= maxChangedLines {
		return
	}
	e := parseEntry(text)
	key := ""
	if e.name != "" {
		key = e.name + "="
	}
	before, now := sides(symbol, e.value)
	if e.opens {
		before, now = "", "" // only its inner lines tell what changes
		if symbol != "+" && symbol != "-" {
			return
		}
	}
	if symbol != "+" && !emptyValues[before] {
		c.removed = append(c.removed, key+before)
	}
	if symbol != "-" && !emptyValues[now] {
		c.added = append(c.added, key+now)
	}
}

func (c *changedLines) merge(other changedLines) {
	if len(c.removed)+len(c.added) < maxChangedLines {
		c.removed, c.added = append(c.removed, other.removed...), append(c.added, other.added...)
	}
}

// change says how the removed lines differ from the added ones.
func (c *changedLines) change() ctytext.Change {
	removed, added := without(c.removed, c.added), without(c.added, c.removed)
	switch {
	case len(removed)+len(added) == 0 && slices.Equal(c.removed, c.added) && len(c.added) > 0 && strings.Contains(c.added[0], "=") && !strings.HasPrefix(c.added[0], `"`):
		return ctytext.NullVsEmpty // a block that is written again, less its empty arguments
	case len(removed)+len(added) == 0:
		return ctytext.Order
	case len(added) == 0:
		return ctytext.ServerDefault
	case !slices.ContainsFunc(added, func(line string) bool { return !strings.HasSuffix(line, unknownValue) }):
		return ctytext.UnknownAtPlan
	case len(removed) != len(added):
		return ctytext.Different
	}
	byFoldedText := func(a, b string) int { return strings.Compare(lower(a), lower(b)) }
	slices.SortFunc(removed, byFoldedText)
	slices.SortFunc(added, byFoldedText)
	common := compareLines(removed[0], added[0])
	for i := 1; i < len(added) && common != ctytext.Different; i++ {
		if compareLines(removed[i], added[i]) != common {
			return ctytext.Different
		}
	}
	return common
}

// edited reports whether known values give way to unlike ones.
func (c *changedLines) edited() bool {
	shown := func(line string) bool { return !hasAnySuffix(line, unknownValue, "(sensitive value)", "(sensitive)") }
	return slices.ContainsFunc(without(c.removed, c.added), shown) && slices.ContainsFunc(without(c.added, c.removed), shown) && c.change() == ctytext.Different
}

// compareLines compares the values of two lines that have one key, and otherwise the lines.
func compareLines(before, now string) ctytext.Change {
	if key, value, found := strings.Cut(before, "="); found && strings.HasPrefix(now, key+"=") {
		return compareWritten(value, now[len(key)+1:])
	}
	return compareWritten(before, now)
}

// without returns lines less one for each of others.
func without(lines, others []string) []string {
	counts := make(map[string]int, len(others))
	for _, other := range others {
		counts[other]++
	}
	var rest []string
	for _, text := range lines {
		if counts[text]--; counts[text] < 0 {
			rest = append(rest, text)
		}
	}
	return rest
}
