package fixes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/history/schema"
)

// maxBody is the length from which a commit's body is a log of its branch, and no description.
const maxBody = 400

// examine gathers a commit's ties to the issue.
func (s *search) examine(position int, neighbours []*history.Scope) *candidate {
	c := &candidate{position: position, commit: &s.Commits[position], change: &history.Change{}, atSite: &history.Change{}}
	for _, scope := range slices.Concat([]*history.Scope{s.subject}, neighbours) {
		if scope == nil || c.change.Closeness > history.Shared {
			continue
		}
		if change := s.Change(scope, position); change.Size() > 0 {
			c.scope, c.change = scope, change
		}
	}
	c.inSubject = c.scope == s.subject && c.change.Closeness > history.Shared
	if s.site != nil {
		c.atSite, c.callee = s.Change(s.site.scope, position), s.site.callee(c.change)
	}
	s.readWords(c)
	s.compareWords(c)
	s.compareAttributes(c)
	return c
}

// readWords takes a commit's subject and changelog lines, and what they call it.
func (s *search) readWords(c *candidate) {
	namesSubject := func(text string) bool {
		return s.subject != nil && (hasName(text, s.subject.Type) || strings.Contains(s.subject.Name(), "_") && hasName(text, s.subject.Name()))
	}
	// A pull request can have a line for each of many resources. Only ours count then.
	notes := s.Notes(c.position)
	if ours := slices.DeleteFunc(slices.Clone(notes), func(n record.Note) bool { return !namesSubject(n.Text) }); len(ours) > 0 {
		notes = ours
	} else if s.subject != nil && c.change.Closeness < history.Own {
		c.otherType = slices.ContainsFunc(notes, func(n record.Note) bool {
			return slices.ContainsFunc(snakeName.FindAllString(n.Text, -1), s.isTypeName)
		})
	}
	c.said = strings.ToLower(c.commit.Title)
	c.isFix = len(notes) == 0 && fixWords.MatchString(c.said)
	for _, n := range notes {
		c.said += "\n" + strings.ToLower(n.Text)
		c.isFix = c.isFix || n.Fix
	}
	c.isFeature = !c.isFix && featureWords.MatchString(c.said)
	c.isFix = c.isFix || !c.isFeature && (fixWords.MatchString(c.said) || len(c.commit.Closes) > 0)
	c.namesSubject = namesSubject(c.said)
}

func (s *search) compareWords(c *candidate) {
	text := c.said
	if len(c.commit.Body) < maxBody {
		text += "\n" + strings.ToLower(c.commit.Body)
	}
	words := stems(s.withoutTypes(text))
	telling := tellingWords(s.withoutTypes(c.said), s.ownNames())
	if inIssue := len(shared(telling, s.vocabulary)); 2*inIssue >= len(telling) {
		c.echoes = inIssue
	}
	c.symptoms, c.words = shared(s.symptoms, symptomsIn(text)), shared(s.words, words)
	// The diff can say what the words do not. Much code has nil checks, so those need a small bug fix.
	remedy := cmp.Or(remedied(s.symptoms, c.change.Lines), remedied(s.symptoms, c.atSite.Lines))
	if remedy != "" && !c.isFeature && (!isCrash(remedy) || c.isFix && max(c.change.Size(), c.atSite.Size()) <= smallChange) {
		c.remedy, c.symptoms = remedy, append(c.symptoms, remedy)
	}
	c.otherSymptom = len(c.symptoms) == 0 && differ(s.symptoms, symptomsIn(c.said))
	c.extraSymptom = slices.ContainsFunc(symptomsIn(c.said), func(name string) bool {
		return differ(s.symptoms, []string{name}) && !slices.Contains(s.symptomsMentioned, name)
	})
	c.sameOperation = len(shared(stems(s.reading.Lookup.Operation), words)) > 0
	c.sameRegression = s.regression && strings.Contains(c.said, "regression") &&
		(strings.Contains(c.said, strings.TrimSuffix(s.oldest.Version, ".0")) || c.commit.Time.After(s.oldest.Time) && c.commit.Time.Sub(s.oldest.Time) < fresh)
	for _, code := range s.codes {
		adds := func(line string) bool { return strings.Contains(line, code) }
		if strings.Contains(text, strings.ToLower(code)) || slices.ContainsFunc(c.change.Lines.Added, adds) && !slices.ContainsFunc(c.change.Lines.Removed, adds) {
			c.code = code
		}
	}
}

// withoutTypes drops the names of types, whose words are in every commit about them.
func (s *search) withoutTypes(text string) string {
	return snakeName.ReplaceAllStringFunc(text, func(name string) string {
		if s.isTypeName(name) {
			return ""
		}
		return name
	})
}

// compareAttributes finds the issue's attribute that a commit has most to do with.
func (s *search) compareAttributes(c *candidate) {
	named := slices.DeleteFunc(snakeName.FindAllString(c.said, -1), s.isTypeName)
	// An attribute that the commit names counts even if the reporter mentions it only in passing.
	mentioned := slices.DeleteFunc(slices.Clone(named), func(name string) bool { return !namesAttribute(s.said, name) })
	for _, match := range codeWord.FindAllStringSubmatch(c.said, maxAttributes) {
		// A word in backticks is as often the name of a service.
		if (hasName(strings.ToLower(s.facts.Title), match[1]) || namesAttribute(s.said, match[1])) && s.membersOf(match[1]) > 0 {
			mentioned = append(mentioned, match[1])
		}
	}
	for _, attribute := range slices.Concat(s.attributes, mentioned) {
		names := namesAttribute(c.said, attr.Leaf(attribute))
		touches := c.change.Size() > 0 && c.change.Touches(attribute) && (names || !attr.IsCommon(attribute))
		if count(names, touches) > count(c.namesAttribute, c.touchesAttribute) {
			c.attribute, c.namesAttribute, c.touchesAttribute = attribute, names, touches
		}
	}
	if c.touchesAttribute {
		c.schema = s.AttributeChanges(c.scope, c.position, c.attribute)
	}
	// A read can panic on an attribute that the reporter never set.
	if len(s.attributes) == 0 && isCrash(c.symptoms...) {
		return
	}
	c.otherAttribute = len(named) > 0 && !c.namesAttribute && !c.sameRegression && len(c.words) < 2 && (!c.touchesAttribute || !c.isSmall()) && !slices.ContainsFunc(named, func(name string) bool {
		if len(s.attributes) == 0 {
			return hasName(s.configured, name) || s.configured == ""
		}
		return slices.ContainsFunc(s.attributes, func(path string) bool { return schema.Within(path, name) })
	})
}

// describe says what a commit did, in its closest tie to the issue. It names no symptom,
// since a word such as "diff" is also in the fix for a missing one.
func (s *search) describe(c *candidate) string {
	switch {
	case c.atSite.Size() > 0 && s.site.crash:
		return "changed `" + s.site.function + "`, where the panic is"
	case len(c.schema) > 0:
		return schema.Describe(c.schema)
	case c.code != "":
		return "deals with the error `" + c.code + "`"
	case c.namesAttribute && c.isFix:
		return "is a fix for `" + c.attribute + "`"
	case c.atSite.Size() > 0:
		return "changed `" + s.site.function + "`, which raised the error"
	case c.touchesAttribute:
		return "changed code that uses `" + c.attribute + "`"
	case c.namesAttribute:
		return "is about `" + c.attribute + "`"
	case s.subject != nil && c.isFix:
		return "is a fix in `" + s.subject.Type + "`"
	case c.scope == nil:
		return ""
	}
	// Changes to other attributes are worth naming only if it added them, or did little else.
	changes := s.SchemaChanges(c.scope, c.position)
	switch {
	case len(changes) == 0 || len(s.attributes) > 0 || changes[0].Kind != schema.Added && !c.isSmall():
		return c.change.Place()
	case c.scope != s.subject:
		return schema.Describe(changes) + " in `" + c.scope.Type + "`"
	}
	return schema.Describe(changes)
}
