package fixes

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kljensen/snowball/english"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/memo"
	"github.com/tftriage/tftriage/internal/source"
)

// symptom is a kind of failure, such as a crash, that issues and fixes both name. The catalog defines them.
type symptom struct {
	name  string
	words *regexp.Regexp
	// codeFix matches the code that usually ends it, or is nil.
	codeFix *regexp.Regexp
	// schemaFixes are the changes to an attribute that usually end it.
	schemaFixes []schema.Kind
}

var schemaFixKinds = map[string]schema.Kind{
	"added": schema.Added, "type": schema.Retyped, "now-computed": schema.NowComputed, "no-longer-force-new": schema.NoLongerForceNew,
	"default": schema.DefaultChanged, "comparison": schema.ComparisonChanged, "planning": schema.PlanningChanged,
	"validation": schema.ValidationChanged, "limits": schema.LimitsChanged,
}

var knownSymptoms = sync.OnceValue(func() []symptom {
	catalog, err := classifiers.New()
	if err != nil {
		return nil // With a broken catalog no analyzer starts, so no search runs.
	}
	var all []symptom
	for _, class := range catalog.Definitions() {
		if defined := class.Symptom; defined != nil && defined.Pattern != "" {
			s := symptom{name: defined.Name, words: regexp.MustCompile(defined.Pattern)}
			if defined.CodeFix != "" {
				s.codeFix = regexp.MustCompile(defined.CodeFix)
			}
			for _, name := range defined.SchemaFixes {
				s.schemaFixes = append(s.schemaFixes, schemaFixKinds[name])
			}
			all = append(all, s)
		}
	}
	return all
})

// symptomsSeen spares matching a commit's words again for each issue that it is compared with.
var symptomsSeen = memo.New[string, []string](2 << 20)

// symptomsIn names the symptoms that a text in lower case speaks of.
func symptomsIn(text string) []string {
	names, seen := symptomsSeen.Get(text)
	if !seen {
		prose := snakeName.ReplaceAllString(text, " ")
		for _, s := range knownSymptoms() {
			if s.words.MatchString(prose) {
				names = append(names, s.name)
			}
		}
		symptomsSeen.Put(strings.Clone(text), names, 100+len(text))
	}
	return slices.Clone(names)
}

// endedBy reports that a kind of schema change usually ends one of some symptoms.
func endedBy(symptoms []string, kind schema.Kind) bool {
	return slices.ContainsFunc(knownSymptoms(), func(s symptom) bool {
		return slices.Contains(symptoms, s.name) && slices.Contains(s.schemaFixes, kind)
	})
}

// remedied returns the one of some symptoms for which a change adds the usual code, or nothing.
// A rewrite has such code too, so the change must remove little.
func remedied(symptoms []string, lines source.Difference) string {
	for _, s := range knownSymptoms() {
		if s.codeFix == nil || !slices.Contains(symptoms, s.name) || len(lines.Removed) > smallChange {
			continue
		}
		uses := func(lines []string) []string { return s.codeFix.FindAllString(strings.Join(lines, "\n"), -1) }
		if len(source.Subtract(uses(lines.Removed), uses(lines.Added)).Added) > 0 {
			return s.name
		}
	}
	return ""
}

// isCrash reports a crash among some symptoms.
func isCrash(symptoms ...string) bool { return len(shared(symptoms, symptomsIn("panic"))) > 0 }

// differ reports two non-empty lists of symptoms with nothing in common. Symptoms that making an
// attribute computed would end count as one, since the same bug can show as any of them.
func differ(a, b []string) bool {
	return len(a) > 0 && len(b) > 0 && len(shared(a, b)) == 0 && (!endedBy(a, schema.NowComputed) || !endedBy(b, schema.NowComputed))
}

func shared(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(s string) bool { return !slices.Contains(b, s) })
}

var (
	snakeName    = regexp.MustCompile(`\b[a-z][a-z0-9]*(?:_[a-z0-9]+)+\b`)
	codeWord     = regexp.MustCompile("`([a-z]+)`")
	fixWords     = regexp.MustCompile(`\b(?:bug ?|hot)?fix|\bbug\b|\bcorrect|\bprevent|\bavoid|\bno longer\b|\bdo(?:es)?(?: not|n't)\b|regression|crash|panic|\bhandle\b|\bignore\b|\bresolve`)
	featureWords = regexp.MustCompile(`\bsupports? (?:for|of)\b|^feat\b|\badd(?:s|ed|ing)?\b.*\b(?:support|field|propert|argument|attribute|block)|new (?:resource|data ?source)`)
	genericCode  = regexp.MustCompile(`(?i)^(?:.{0,11}$|invalid_?(?:request|param|arg|input|value|template)|internal|validation|resource_?not_?found|bad_?request|permission_?denied|authorization|failed_?precondition)`)
)

// isGenericCode reports an API's error code that many bugs share.
func isGenericCode(code string) bool { return genericCode.MatchString(code) }

// commonWords are in too many titles and commits to link one to another.
var commonWords = stems(`terraform provider resource data source error bug issue fix fail failure work support add use update
	create apply plan change set get make value attribute property argument field block version new cannot unable wrong
	incorrect correct properly invalid problem config configuration always still now also longer without instead allow handle
	test doc api state one two try expect cause return result show need possible specify right thing via doesn don isn won didn`)

// stems lists the words of a text in lower case, each once, without stop words and versions.
func stems(text string) []string {
	var found []string
	seen := map[string]bool{}
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r > 'z' || r == '_' || !inName(byte(r)) }) {
		isStatus := len(word) == 3 && (word[0] == '4' || word[0] == '5')
		if stem := english.Stem(word, true); (isStatus || len(word) > 1 && word[1] > '9') && !english.IsStopWord(word) && !seen[stem] {
			found, seen[stem] = append(found, stem), true
		}
	}
	return found
}

// keywords returns the stems of a title, without common words, symptoms and the words of some names.
func keywords(title string, names []string) []string {
	known := slices.Concat(commonWords, stems(strings.Join(names, " ")))
	for _, name := range names {
		// People write health_check as "healthcheck".
		parts := strings.Split(name, "_")
		for i := 1; i < len(parts); i++ {
			known = append(known, stems(parts[i-1]+parts[i])...)
		}
	}
	for word := range strings.FieldsSeq(title) {
		if len(symptomsIn(word)) > 0 {
			known = append(known, stems(word)...)
		}
	}
	return slices.DeleteFunc(stems(title), func(stem string) bool { return slices.Contains(known, stem) })
}

func inName(c byte) bool { return c == '_' || c-'a' < 26 || c-'0' < 10 }

// hasName reports whether text holds a name as a whole identifier.
func hasName(text, name string) bool {
	for offset := 0; name != ""; {
		i := strings.Index(text[offset:], name)
		if i < 0 {
			break
		}
		start, end := offset+i, offset+i+len(name)
		if (start == 0 || !inName(text[start-1])) && (end == len(text) || !inName(text[end])) {
			return true
		}
		offset = start + 1
	}
	return false
}

// namesAttribute reports a text in lower case that has an attribute's name as code or in
// plain words. A name of one word must be marked as code.
func namesAttribute(text, name string) bool {
	if !strings.Contains(name, "_") {
		return strings.Contains(text, "`"+name+"`") || strings.Contains(text, "."+name+"`")
	}
	return hasName(text, name) || hasName(text, strings.ReplaceAll(name, "_", " ")) || hasName(text, strings.ReplaceAll(name, "_", ""))
}
