package history

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/triage"
)

// symptom is a way to go wrong that issues and fixes both name.
type symptom struct {
	// name continues "a fix for".
	name    string
	classes []string
	words   *regexp.Regexp
	// cures are the schema changes that usually end it.
	cures []schema.Kind
}

var knownSymptoms = []symptom{
	{"a crash", []string{"crash"}, regexp.MustCompile(`crash|panic|\bnil\b|nilpointer|type (?:conversion|assertion|cast)`), nil},
	{"replacement", []string{"unexpected-replacement"},
		regexp.MustCompile(`re-?creat|force[sd]?[ _-]?new|\breplac(?:ed|ement|ing)\b|rebuil|destroy(?:ed)?(?:/| and )create`),
		[]schema.Kind{schema.NoLongerForceNew, schema.NowComputed, schema.ComparisonChanged}},
	{"a diff", []string{"perpetual-diff"}, regexp.MustCompile(`perma-?diff|perpetual|\bdiffs?\b|drift|suppress`),
		[]schema.Kind{schema.NowComputed, schema.ComparisonChanged, schema.Retyped, schema.DefaultChanged}},
	{"an inconsistent plan or result", []string{"inconsistent-result", "inconsistent-final-plan", "invalid-plan", "unknown-after-apply"},
		regexp.MustCompile(`inconsisten|invalid plan`),
		[]schema.Kind{schema.NowComputed, schema.PlanningChanged, schema.ComparisonChanged, schema.Retyped}},
	{"import", []string{"import-failure"}, regexp.MustCompile(`\bimport(?:s|ed|ing|er)?\b`), nil},
	{"parsing", []string{"id-parsing"}, regexp.MustCompile(`\bpars(?:e|ed|es|er|ing)\b|segment|insensitiv|\bcasing\b`), nil},
	{"state upgrades", []string{"state-upgrade"}, regexp.MustCompile(`state (?:migrat|upgrad)`), nil},
	{"validation", []string{"strict-validation"}, regexp.MustCompile(`validat`), []schema.Kind{schema.ValidationChanged, schema.LimitsChanged}},
	{"conversion", []string{"value-conversion"}, regexp.MustCompile(`conversion|marshal|invalid address`), []schema.Kind{schema.Added, schema.Retyped}},
	{"a timeout", []string{"timeout"}, regexp.MustCompile(`time[ds]? ?out|deadline|\bhang`), nil},
	{"timing", []string{"eventual-consistency", "throttling"}, regexp.MustCompile(`\bretr(?:y|ies|ied)|eventual|\brace\b|\b429\b|rate limit|concurren`), nil},
	{"deletion", []string{"delete-blocked"}, regexp.MustCompile(`\bdelet(?:e|es|ing|ion)\b|\bdestroy(?:ing)?\b(?:[^/]|$)`), nil},
	{"a missing object", []string{"gone-on-read"}, regexp.MustCompile(`\b404\b|not found|\bgone\b|(?:not|no longer) exist|` +
		`(?:delet|remov)\w+ (?:outside|manually|externally|out.of.band)|(?:manual|unexpected|external)(?:ly)? (?:delet|remov)`), nil},
}

// symptoms is a set of knownSymptoms, a bit for each.
type symptoms uint32

func symptomsIn(lower string) symptoms {
	var found symptoms
	for i, s := range knownSymptoms {
		if s.words.MatchString(lower) {
			found |= 1 << i
		}
	}
	return found
}

func symptomsOf(reading triage.Reading) symptoms {
	found := symptomsIn(withoutIdentifiers(strings.ToLower(reading.Facts.Title)))
	for i, s := range knownSymptoms {
		if len(reading.Classes) > 0 && slices.Contains(s.classes, reading.Classes[0].ID) {
			found |= 1 << i
		}
	}
	return found
}

func withoutIdentifiers(lower string) string { return snakeName.ReplaceAllString(lower, " ") }

// first names one of the symptoms, or is empty.
func (set symptoms) first() string {
	for i, s := range knownSymptoms {
		if set&(1<<i) != 0 {
			return s.name
		}
	}
	return ""
}

// contradicts reports two sets that each name something, and nothing alike.
func (set symptoms) contradicts(other symptoms) bool {
	return set != 0 && other != 0 && set&other == 0 && (set&unwantedChange == 0 || other&unwantedChange == 0)
}

// unwantedChange holds the symptoms that one fault in a plan can show as.
var unwantedChange = symptomsIn("recreate diff inconsistent")

func (set symptoms) curedBy(change schema.Change) bool {
	for i, s := range knownSymptoms {
		if set&(1<<i) != 0 && slices.Contains(s.cures, change.Kind) {
			return true
		}
	}
	return false
}

var (
	fixWords     = regexp.MustCompile(`\b(?:bug ?|hot)?fix|\bbug\b|\bcorrect|\bprevent|\bavoid|\bno longer\b|\bdo(?:es)?(?: not|n't)\b|regression|crash|panic|\bhandle\b|\bignore\b|\bresolve`)
	featureWords = regexp.MustCompile(`\bsupports? (?:for|of)\b|^feat\b|\badd(?:s|ed|ing)?\b.*\b(?:support|field|propert|argument|attribute|block)|new (?:resource|data ?source)`)
	plainWord    = regexp.MustCompile(`[a-z][a-z0-9]+|\b[45]\d\d\b`)
)

// wording is what a commit's text says, whatever the issue.
type wording struct {
	fix, feature bool
	symptoms     symptoms
	stems, names []string
}

func (q *Query) wordingOf(lower string) wording {
	return remember(q, q.answers.wordings, lower, func() (wording, int) {
		prose := withoutIdentifiers(lower)
		return wording{
			fix: fixWords.MatchString(lower), feature: featureWords.MatchString(lower),
			symptoms: symptomsIn(prose), stems: stems(prose), names: snakeName.FindAllString(lower, -1),
		}, 1
	})
}

// blandWords are in too many titles and commits to tie one to another.
var blandWords = stems(`terraform provider resource data source error bug issue fix fail failure work support add use update
	create apply plan change set get make value attribute property argument field block version new cannot unable wrong
	incorrect correct properly invalid problem config configuration always still now also longer without instead allow handle
	test doc api state one two try expect cause return result show need possible specify right thing via doesn don isn won didn`)

func stems(text string) []string {
	var found []string
	for _, word := range plainWord.FindAllString(text, -1) {
		if stem := english.Stem(word, true); !english.IsStopWord(word) && !slices.Contains(found, stem) {
			found = append(found, stem)
		}
	}
	return found
}

// tellingWords stems a title, without what is weighed apart: identifiers, symptoms
// and the words of its resources' names.
func tellingWords(title string, resources []string) []string {
	named := stems(strings.Join(resources, " "))
	words := strings.Fields(strings.ToLower(clip(title, 300)))
	words = slices.DeleteFunc(words, func(word string) bool { return strings.Contains(word, "_") || symptomsIn(word) != 0 })
	return slices.DeleteFunc(stems(strings.Join(words, " ")), func(stem string) bool {
		return slices.Contains(blandWords, stem) || slices.Contains(named, stem)
	})
}

var (
	errorCode   = regexp.MustCompile(`^[A-Za-z][\w.]{11,80}$`)
	genericCode = regexp.MustCompile(`(?i)^(?:invalid_?(?:request|param|arg|input|value|template)|internal|validation|resource_?not_?found|bad_?request|permission_?denied|authorization|failed_?precondition)`)
)

// tellingCode accepts an API's error code that is particular to one fault.
func tellingCode(code string) bool {
	return errorCode.MatchString(code) && !genericCode.MatchString(code)
}

// hasName reports whether text holds a name as a whole identifier.
func hasName(text, name string) bool {
	inName := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] == '_' || text[i]-'a' < 26 || text[i]-'0' < 10)
	}
	for offset := 0; name != ""; {
		i := strings.Index(text[offset:], name)
		if i < 0 {
			break
		}
		if i += offset; !inName(i-1) && !inName(i+len(name)) {
			return true
		}
		offset = i + 1
	}
	return false
}

// clip copies the first characters of a text.
func clip(text string, limit int) string { return fmt.Sprintf("%.*s", limit, text) }
