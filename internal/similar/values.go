package similar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage/evidence"
)

var (
	// numbered matches a number, or a name with one in it, such as nodejs12.x or Standard_D2s_v5.
	numbered = regexp.MustCompile(`^(?:[a-z][a-z_.-]*)?\d{1,4}(?:[a-z_.-]+\d{0,4}){0,3}$`)
	// releaseName matches a version of Terraform or of a provider, or a file named after one.
	releaseName = regexp.MustCompile(`[_-]v\d+\.\d|^v?\d+\.\d+\.\d|^v?[01]\.\d+(?:\.x)?$`)
)

const digits = "0123456789"

// numbers returns those of a text. One of them can decide between two bugs, as in
// nodejs12.x against nodejs10.x. Releases are left out, since bugs outlive them.
func numbers(text string, versions evidence.Versions) termSet {
	releases := slices.Concat(versions.Core, versions.Provider, versions.Module, []string{versions.LastGood})
	var found []term
	for word := range strings.FieldsSeq(text) {
		if !strings.ContainsAny(word, digits) {
			continue
		}
		word = strings.Trim(strings.ToLower(word), "`\"'()[]{}.,:;!?*+~")
		isRelease := func(release string) bool { return strings.HasPrefix(release, strings.TrimPrefix(word, "v")+".") }
		if !numbered.MatchString(word) || releaseName.MatchString(word) || strings.Contains(word, ".") && slices.ContainsFunc(releases, isRelease) {
			continue
		}
		for number := range strings.FieldsFuncSeq(word, func(r rune) bool { return r != '.' && !unicode.IsDigit(r) }) {
			found = append(found, termOf(plainValue(strings.Trim(number, "."))))
		}
	}
	return setOf(found...)
}

// plainValue spells a value in one way: "Standard_V2" as "standardv2", and "~22", "v22" and "22.0" as "22".
func plainValue(value string) string {
	value = strings.TrimSuffix(strings.TrimRight(strings.ToLower(value), "`\"'.,:;!?)"), ".x")
	if whole, fraction, found := strings.Cut(value, "."); found && strings.Trim(fraction, "0") == "" {
		value = whole
	}
	value = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, value)
	if number := strings.TrimPrefix(value, "v"); strings.Trim(number, digits) == "" {
		return number
	}
	return value
}

// askedValues returns what an issue may be asking the provider to accept: each word
// of its title, each pair ("Standard v2"), what its example assigns, and what a request marks as code.
func askedValues(title string, facts evidence.Facts) termSet {
	var values []term
	previous := ""
	for _, word := range first(strings.Fields(strings.ToLower(title)), maxTitleWords) {
		values = append(values, termOf(plainValue(word)), termOf(plainValue(previous+word)))
		previous = word
	}
	if facts.Kind != evidence.Feature && len(facts.Diagnostics)+len(facts.Panics)+len(facts.Changes) > 0 {
		return setOf(values...)
	}
	for _, block := range first(facts.Config, maxNames) {
		for _, argument := range first(block.Arguments, maxArguments) {
			values = append(values, assignment(termOf(attr.Leaf(argument.Path)), termOf(plainValue(clip(argument.Expression, maxTitleBytes)))))
		}
	}
	for i, span := range first(strings.Split(clip(facts.Prose, maxProseBytes), "`"), maxArguments) {
		if i%2 == 1 && facts.Kind == evidence.Feature {
			values = append(values, termOf(plainValue(span)))
		}
	}
	return setOf(values...)
}

func assignment(attribute, value term) term { return combine("assignment", attribute, value) }

// release is a version as a number that sorts. Zero means unknown.
type release uint64

// sameMinor reports two releases that differ at most in their patch number.
func (r release) sameMinor(other release) bool { return r != 0 && r>>16 == other>>16 }

func releaseOf(text string) release {
	var r release
	parts := strings.FieldsFunc(text+".0.0", func(c rune) bool { return c == '.' || c == '-' })
	for _, part := range first(parts, 3) {
		n, _ := strconv.ParseUint(part, 10, 16) // Zero for a suffix such as "beta".
		r = r<<16 | release(n)
	}
	return r
}
