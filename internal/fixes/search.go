package fixes

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Limits on what one issue can make us read.
const (
	maxNeighbours = 5
	maxAttributes = 6
	maxText       = 8 << 10
)

// search is the work on one issue.
type search struct {
	*history.Query
	releases
	reading triage.Reading
	facts   evidence.Facts
	at      time.Time

	// subject is the code of the resource or data source that failed, or nil. neighbours are the
	// other types that the report names or configures, and are set only for a possible regression.
	subject    *history.Scope
	neighbours []*history.Scope
	site       *site
	attributes []string
	// symptoms come from the class and the title, words from the title, and codes from the remote API.
	symptoms, words, codes []string
	// text is the title, the prose and the errors, and configured the names of the pasted
	// arguments. Both are in lower case, and only for comparing.
	text, configured string
	// vocabulary holds the stems of text, and symptomsMentioned the symptoms that it names.
	vocabulary, symptomsMentioned []string
}

func newSearch(q *history.Query, reading triage.Reading, at time.Time, upstream bool) *search {
	s := &search{Query: q, reading: reading, facts: reading.Facts, at: at}
	s.findReleases(upstream)
	if !q.IsProvider() {
		return s
	}
	s.findScopes()
	s.findSite()
	s.attributes = slices.Clone(reading.Lookup.Attributes)
	// The reporter's release can lack the attribute that an error names.
	for _, name := range s.facts.Attributes {
		if !slices.ContainsFunc(s.attributes, func(path string) bool { return strings.HasSuffix("."+path, "."+name) }) && !s.isTypeName(name) {
			s.attributes = append(s.attributes, name)
		}
	}
	s.attributes = s.attributes[:min(len(s.attributes), maxAttributes)]
	s.readText()
	return s
}

func (s *search) isBug() bool { return s.facts.Kind == evidence.Bug || len(s.reading.Classes) > 0 }

func (s *search) findScopes() {
	lookup := s.reading.Lookup
	blamed := history.Subject{Type: lookup.Resource, Data: lookup.Data}
	s.subject = s.ScopeOf(blamed)
	if !s.regression && !s.isFresh() {
		return
	}
	var subjects []history.Subject
	for _, block := range s.facts.Config {
		subjects = append(subjects, history.Subject{Type: block.Type, Data: block.Mode == "data"})
	}
	for _, name := range slices.Concat(s.facts.Resources, snakeName.FindAllString(s.facts.Title, maxNeighbours)) {
		subjects = append(subjects, history.Subject{Type: name, Data: name == blamed.Type && blamed.Data})
	}
	tried := []history.Subject{blamed}
	for _, subject := range subjects {
		if len(tried) > maxNeighbours || subject.Type == "" || slices.Contains(tried, subject) || !s.MayHave(subject.Type) {
			continue
		}
		tried = append(tried, subject)
		if scope := s.ScopeOf(subject); scope != nil {
			s.neighbours = append(s.neighbours, scope)
		}
	}
}

func (s *search) readText() {
	parts := []string{s.facts.Title, clip(s.facts.Prose, maxText)}
	for _, d := range s.facts.Diagnostics[:min(len(s.facts.Diagnostics), maxAttributes)] {
		parts = append(parts, clip(d.Summary+" "+d.Detail, maxText/4))
		s.codes = append(s.codes, slices.DeleteFunc(slices.Clone(d.Codes), isGenericCode)...)
	}
	var configured []string
	for _, block := range s.facts.Config {
		for _, argument := range block.Arguments {
			configured = append(configured, argument.Path)
		}
	}
	s.text, s.configured = strings.ToLower(strings.Join(parts, "\n")), clip(strings.Join(configured, " "), maxText)
	s.vocabulary, s.symptomsMentioned = stems(s.text), symptomsIn(s.text)

	title := strings.ToLower(clip(s.facts.Title, 300))
	s.symptoms = symptomsIn(title)
	if len(s.reading.Classes) > 0 && s.reading.Classes[0].Symptom != "" {
		s.symptoms = append([]string{s.reading.Classes[0].Symptom}, s.symptoms...)
	}
	// The type's and attributes' names are evidence already, and must not count again as keywords.
	s.words = keywords(title, s.ownNames())
}

// membersOf counts the attributes of the subject that have a name, or lie in a block that has it.
func (s *search) membersOf(name string) (members int) {
	if s.subject == nil {
		return 0
	}
	if t := s.TypeAt(s.subject, s.Tip()); t != nil {
		for _, a := range t.Attributes {
			members += count(schema.Within(a.Path, name))
		}
	}
	return members
}

// mentions reports an attribute whose name is in the words or its configuration.
func (s *search) mentions(path string) bool {
	name := attr.Leaf(path)
	return hasName(s.text, name) || namesAttribute(s.text, name) || hasName(s.configured, name)
}

// ownNames are those of the type and the attributes at issue.
func (s *search) ownNames() []string {
	return append([]string{s.reading.Lookup.Resource}, s.attributes...)
}

// isTypeName reports a name that stands for a type, whole or shortened, and for no attribute.
func (s *search) isTypeName(name string) bool {
	prefix, _, _ := strings.Cut(cmp.Or(s.reading.Lookup.Resource, s.facts.Provider), "_")
	return strings.HasPrefix(name, prefix+"_") || strings.HasSuffix(s.reading.Lookup.Resource, "_"+name) && strings.Contains(name, "_") ||
		s.subject != nil && strings.HasSuffix(name, "_"+s.subject.Name())
}

func clip(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
