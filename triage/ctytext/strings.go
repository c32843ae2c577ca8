package ctytext

import (
	"encoding/json"
	"hash/maphash"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

var (
	spaceRun = regexp.MustCompile(`  +`)
	decimal  = regexp.MustCompile(`^[+-]?\d{1,15}(\.\d{1,15})?([eE][+-]?\d{1,2})?$`)
	// tenthVersion could be release 1.10 as well as the number 1.1.
	tenthVersion = regexp.MustCompile(`^[1-9]\d*\.[1-9]0$`)
)

var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00",
	"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 -0700 MST", time.DateTime, time.DateOnly,
	time.RFC1123, time.TimeOnly, "15:04",
}

// CompareStrings says how two strings differ, or returns "" when they are equal.
// JSON counts as equivalent whatever the order of its keys and array elements.
func CompareStrings(before, after string) Change {
	if before == after {
		return ""
	}
	before, after = squeezeSpaces(before), squeezeSpaces(after)
	switch {
	case sameJSON(before, after):
		return EquivalentJSON
	case withoutSpace(before) == withoutSpace(after):
		return WhiteSpace
	case strings.EqualFold(before, after):
		return LetterCase
	case sameNumber(before, after):
		return NumberFormat
	case sameTime(before, after), sameDuration(before, after):
		return TimeFormat
	case slices.Equal(sortedItems(before), sortedItems(after)):
		return Order
	}
	return Different
}

func squeezeSpaces(text string) string {
	if !strings.Contains(text, "  ") {
		return text
	}
	return spaceRun.ReplaceAllLiteralString(text, " ")
}

func withoutSpace(text string) string {
	return strings.Join(strings.Fields(text), "")
}

func sortedItems(text string) []string {
	items := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	if len(items) < 2 {
		return []string{text}
	}
	slices.Sort(items)
	return items
}

func sameNumber(a, b string) bool {
	if !decimal.MatchString(a) || !decimal.MatchString(b) || tenthVersion.MatchString(a) || tenthVersion.MatchString(b) {
		return false
	}
	x, _ := strconv.ParseFloat(a, 64)
	y, _ := strconv.ParseFloat(b, 64)
	return x == y
}

// sameTime allows one side to have lost digits. Two fractions of one second are two times.
func sameTime(a, b string) bool {
	x, ok := parseTime(a)
	if !ok {
		return false
	}
	y, ok := parseTime(b)
	if !ok {
		return false
	}
	for _, unit := range []time.Duration{time.Nanosecond, time.Microsecond, time.Millisecond, time.Second} {
		if x.Truncate(unit).Equal(y) || y.Truncate(unit).Equal(x) {
			return true
		}
	}
	return false
}

func parseTime(text string) (time.Time, bool) {
	const longest = len("2006-01-02 15:04:05.999999999 -0700 AKDT")
	if len(text) <= longest && strings.ContainsAny(text, ":-") {
		for _, layout := range timeLayouts {
			if moment, err := time.Parse(layout, text); err == nil {
				return moment, true
			}
		}
	}
	return time.Time{}, false
}

// sameDuration understands Go's 1h30m and ISO 8601's PT90M.
func sameDuration(a, b string) bool {
	x, errX := time.ParseDuration(strings.ToLower(strings.TrimPrefix(a, "PT")))
	y, errY := time.ParseDuration(strings.ToLower(strings.TrimPrefix(b, "PT")))
	return errX == nil && errY == nil && x == y
}

func sameJSON(a, b string) bool {
	seed := maphash.MakeSeed()
	x, ok := documentHash(seed, a)
	if !ok {
		return false
	}
	y, ok := documentHash(seed, b)
	return ok && x == y
}

func documentHash(seed maphash.Seed, text string) (hash uint64, ok bool) {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return 0, false
	}
	var document any
	if json.Unmarshal([]byte(text), &document) != nil {
		return 0, false
	}
	return unorderedHash(seed, document), true
}

// unorderedHash sums the hashes of a node's members, so their order has no effect.
func unorderedHash(seed maphash.Seed, node any) uint64 {
	var sum uint64
	switch node := node.(type) {
	case map[string]any:
		for key, member := range node {
			sum += maphash.Comparable(seed, [2]uint64{maphash.String(seed, key), unorderedHash(seed, member)})
		}
		return maphash.Comparable(seed, [2]uint64{'{', sum})
	case []any:
		for _, member := range node {
			sum += unorderedHash(seed, member)
		}
		return maphash.Comparable(seed, [2]uint64{'[', sum})
	}
	return maphash.Comparable(seed, node)
}
