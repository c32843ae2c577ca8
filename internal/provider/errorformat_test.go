package provider

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"
)

func formatOf(printf string) errorFormat {
	return newErrorFormat(fillVerbs(printf, func(int) string { return hole }))
}

func TestFormatMatch(t *testing.T) {
	for _, c := range []struct {
		name, format, message string
		want                  bool
	}{
		{"values", "creating %s (zone %q): %+v", `creating Queue (zone "a"): denied`, true},
		{"quotes, case and line breaks", "Setting `retry`: %v", "setting ‘RETRY’:\r\n  bad", true},
		{"an empty value", "zone %q is locked", `zone "" is locked`, true},
		{"a percent sign", "usage is over 90%% in %s", "usage is over 90% in west", true},
		{"inside a wrapper", "zone %q is locked", `saving: zone "a" is locked`, true},
		{"in the middle of a sentence", "creating %s: %v", "failed while creating Queue: denied", false},
		{"another literal", "creating %s in %s: %v", "creating Queue: denied", false},
		{"cut after distinct words", "waiting for the deletion of %s in %s: %v", "waiting for the deletion of Que", true},
		{"the start of a longer sentence", "not found", "not found in the cache", false},
		{"the start of a longer word", "the zone has no name", "the zone has no nameservers", false},
		{"a value first", "%s was not found", "Queue a was not found", true},
		{"a value first, and too few words", "%s is nil", "Queue is nil", false},
		{"only values", "%s: %v", "a: b", false},
	} {
		if _, got := formatOf(c.format).match(pastedError(c.message), 0); got != c.want {
			t.Errorf("%s: %q matches %q = %v", c.name, c.format, c.message, got)
		}
	}
}

func TestFormatMatchesWhatItPrints(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	pick := func(choices ...string) string { return choices[random.Intn(len(choices))] }
	for range 500 {
		format, values := pick("creating", "Reading `zone`", "waiting for"), []any{}
		for range random.Intn(4) {
			format += pick(" ", ": ", " (") + pick("%s", "%q", "%+v") + pick(" in", ") of", ", with")
			values = append(values, pick("", "a", "of in", "x: y", "A\nB", "é"))
		}
		format, values = format+": %v", append(values, "denied")
		if message := fmt.Sprintf(format, values...); !matches(format, message) {
			t.Fatalf("%q does not match %q", format, message)
		}
	}
}

func matches(format, message string) bool {
	_, ok := formatOf(format).match(pastedError(message), 0)
	return ok
}

func FuzzFormatMatch(f *testing.F) {
	f.Add("creating %s (zone %q): %+v", `creating Queue (zone "a"): denied`, 0)
	f.Add("%[2]s %*d was not found %", "\xff: a 1 was not found", 2)
	f.Fuzz(func(t *testing.T, printf, pasted string, from int) {
		format, message := formatOf(printf), pastedError(pasted)
		from = min(max(from, 0), len(message))
		m, ok := format.match(message, from)
		if ok && (m.start < from || m.end > len(message) || m.words == 0 || !strings.Contains(strings.Join(format, hole), message[m.start:m.end])) {
			t.Errorf("%q in %q from %d: %+v", format, message, from, m)
		}
		longestLiteral([]byte(printf))
	})
}
