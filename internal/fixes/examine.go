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

// maxBody is the length from which a commit's body is ignored: a long one is usually the log of a squashed branch.
const maxBody = 400

// examine gathers the evidence that links a commit to the issue.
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

// readWords reads a commit's title and changelog lines, and whether they call it a fix or a feature.
func (s *search) readWords(c *candidate) {
	namesSubject := func(text string) bool {
		return s.subject != nil && (hasName(text, s.subject.Type) || strings.Contains(s.subject.Name(), "_") && hasName(text, s.subject.Name()))
	}
	// A pull request can have changelog lines for many resources. If some name the subject, only those count.
	notes := s.Notes(c.position)
	if ours := slices.DeleteFunc(slices.Clone(notes), func(n record.Note) bool { return !namesSubject(n.Text) }); len(ours) > 0 {
		notes = ours
	} else if s.subject != nil && c.change.Closeness < history.Own {
		namesType := func(text string) bool { return slices.ContainsFunc(snakeName.FindAllString(text, -1), s.isTypeName) }
		c.otherType = slices.ContainsFunc(notes, func(n record.Note) bool { return namesType(n.Text) }) ||
			namesType(c.commit.Title) && !namesSubject(c.commit.Title)
	}
	c.text = strings.ToLower(c.commit.Title)
	c.isFix = len(notes) == 0 && fixWords.MatchString(c.text)
	for _, n := range notes {
		c.text += "\n" + strings.ToLower(n.Text)
		c.isFix = c.isFix || n.Fix
	}
	c.isFeature = !c.isFix && featureWords.MatchString(c.text)
	c.isFix = c.isFix || !c.isFeature && (fixWords.MatchString(c.text) || len(c.commit.Closes) > 0)
	c.namesSubject = namesSubject(c.text)
}

func (s *search) compareWords(c *candidate) {
	text := c.text
	if len(c.commit.Body) < maxBody {
		text += "\n" + strings.ToLower(c.commit.Body)
	}
	words := stems(s.withoutTypes(text))
	own := keywords(s.withoutTypes(c.text), s.ownNames())
	if inIssue := len(shared(own, s.vocabulary)); 2*inIssue >= len(own) {
		c.keywordsInIssue = inIssue
	}
	c.symptoms, c.words = shared(s.symptoms, symptomsIn(text)), shared(s.words, words)
	// A diff can show a fix that the text does not mention. Nil checks are common, so they count only in a small bug fix.
	remedy := cmp.Or(remedied(s.symptoms, c.change.Lines), remedied(s.symptoms, c.atSite.Lines))
	if remedy != "" && !c.isFeature && (!isCrash(remedy) || c.isFix && max(c.change.Size(), c.atSite.Size()) <= smallChange) {
		c.remedy, c.symptoms = remedy, append(c.symptoms, remedy)
	}
	c.otherSymptom = len(c.symptoms) == 0 && differ(s.symptoms, symptomsIn(c.text))
	c.extraSymptom = slices.ContainsFunc(symptomsIn(c.text), func(name string) bool {
		return differ(s.symptoms, []string{name}) && !slices.Contains(s.symptomsMentioned, name)
	})
	c.sameOperation = len(shared(stems(s.reading.Lookup.Operation), words)) > 0
	c.sameRegression = s.regression && strings.Contains(c.text, "regression") &&
		(strings.Contains(c.text, strings.TrimSuffix(s.oldest.Version, ".0")) || c.commit.Time.After(s.oldest.Time) && c.commit.Time.Sub(s.oldest.Time) < fresh)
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
	named := slices.DeleteFunc(snakeName.FindAllString(c.text, -1), s.isTypeName)
	// An attribute that the commit names counts even if the reporter mentions it only in passing.
	mentioned := slices.DeleteFunc(slices.Clone(named), func(name string) bool { return !namesAttribute(s.text, name) })
	for _, match := range codeWord.FindAllStringSubmatch(c.text, maxAttributes) {
		// A single word in backticks often names a service, so the schema must have it too.
		if (hasName(strings.ToLower(s.facts.Title), match[1]) || namesAttribute(s.text, match[1])) && s.membersOf(match[1]) > 0 {
			mentioned = append(mentioned, match[1])
		}
	}
	for _, attribute := range slices.Concat(s.attributes, mentioned) {
		if s.meansOtherBlock(named, attribute) {
			continue
		}
		names := namesAttribute(c.text, attr.Leaf(attribute))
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

// meansOtherBlock reports that one of the names in a commit's text is a block that the issue does
// not speak of, and that has its own attribute of the same name: `rule.name` is not `name`.
func (s *search) meansOtherBlock(named []string, attribute string) bool {
	if s.subject == nil || len(named) == 0 || !attr.IsCommon(attr.Leaf(attribute)) {
		return false
	}
	t := s.TypeAt(s.subject, s.Tip())
	if t == nil {
		return false
	}
	_, exists := t.Attribute(attribute)
	return exists && slices.ContainsFunc(named, func(block string) bool {
		return !schema.Within(attribute, block) && !namesAttribute(s.text, block) && len(t.Ending(block+"."+attr.Leaf(attribute))) > 0
	})
}

// describe says what a commit did, by its strongest link to the issue. It names no symptom,
// since a word such as "diff" fits the fix for an unwanted diff and for a missing one.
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
