package fixes

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/triage/evidence"
)

func (s *search) changesSchema(c *candidate) string {
	fixes := slices.DeleteFunc(slices.Clone(c.schema), func(change schema.Change) bool { return !s.endsSymptom(c, change) })
	if len(fixes) == 0 {
		return ""
	}
	// A later commit can take it back without calling itself a revert.
	lasting := schema.Compare(s.TypeAt(c.scope, c.position-1), s.TypeAt(c.scope, s.Tip()))
	if !slices.ContainsFunc(lasting, func(now schema.Change) bool {
		return now.Kind == fixes[0].Kind && now.Path == fixes[0].Path || now.Kind == schema.Removed && schema.Within(fixes[0].Path, now.Path)
	}) {
		return ""
	}
	return schema.Describe(fixes)
}

func (s *search) endsSymptom(c *candidate, change schema.Change) bool {
	isOurs := strings.HasSuffix("."+change.Path, "."+c.attribute)
	switch {
	case !endedBy(s.symptoms, change.Kind) || change.Kind == schema.Added:
		return false
	case change.Kind == schema.ValidationChanged && len(change.Was.Allowed) > 0:
		// Lists of allowed values change often. This one must be removed, or gain a value that the issue names.
		return isOurs && (change.Is.Code.Validation == "" || len(change.Is.Allowed) == 0 && c.isFix || slices.ContainsFunc(change.Is.Allowed, func(value string) bool {
			return !slices.Contains(change.Was.Allowed, value) && hasName(s.text, strings.ToLower(value))
		}))
	case change.Kind == schema.NoLongerForceNew || change.Kind == schema.NowComputed:
		return isOurs || s.stated && c.near && !c.otherAttribute
	}
	// Other kinds of schema change can as well cause a symptom as end it, so they need more evidence.
	return !c.isFeature && !c.otherSymptom && (len(c.symptoms)+len(c.words) > 0 && s.isTimely(c) || c.near && !c.otherAttribute)
}

// isTimely reports a commit that is not too long after the reporter's release for its words
// to count. Many words in common count at any time.
func (s *search) isTimely(c *candidate) bool {
	return c.commit.Time.Sub(s.newest.Time) < longest || c.keywordsInIssue > 2
}

// isPlausible reports a timely bug fix in the resource that does not say it is about something else.
// For a located crash, it must also share a symptom, and name the failing operation or the attribute.
func (s *search) isPlausible(c *candidate) bool {
	if s.site != nil && s.site.crash && (len(c.symptoms) == 0 || !c.sameOperation && !c.namesAttribute) || s.refusesValue() {
		return false
	}
	// Without a changelog, many fixes do not call themselves one.
	looksLikeFix := c.isFix || c.near && c.isSmall() && !c.isFeature && (c.namesAttribute || c.touchesAttribute && len(c.symptoms)+len(c.words) > 0)
	return looksLikeFix && s.isTimely(c) && !c.otherType && !c.otherSymptom && !c.otherAttribute && (c.inSubject || c.namesSubject || s.subject == nil)
}

// refusesValue reports an error from a list of allowed values, which only a change to that list ends.
func (s *search) refusesValue() bool {
	return slices.ContainsFunc(s.facts.Diagnostics, func(d evidence.Diagnostic) bool { return d.Problem == evidence.NotOneOf })
}

func (s *search) fixesErrorLine(c *candidate) string {
	switch {
	case c.code != "" && s.isPlausible(c):
		return "deals with the error `" + c.code + "`"
	case s.site == nil || s.site.crash || !s.isTimely(c) || c.otherSymptom || c.otherAttribute:
		return ""
	case s.site.rewritten(c.atSite) && (c.isFix || c.isSmall()) && (c.agreements() > 1 || c.isFix && c.near):
		return "rewrote the call that failed, in `" + s.site.function + "`"
	case c.callee != "" && c.isFix && c.agreements() > 1:
		return "is a fix in `" + c.callee + "`, the call that failed"
	}
	return ""
}

func (s *search) fixesAttribute(c *candidate) string {
	if c.attribute == "" || !s.isPlausible(c) {
		return ""
	}
	agrees := len(c.symptoms)+len(c.words) > 0 || c.sharesKeywords() || c.sameRegression
	switch {
	case isVagueAttribute(c.attribute) && (!agrees || !c.namesAttribute):
	case !slices.Contains(s.attributes, c.attribute) && (!agrees || !c.near): // the issue has it only in passing
	case !agrees && len(c.schema) > 0 && len(s.reading.Classes) > 0: // it changed the schema, and in no way that ends the symptom
	case !agrees && len(s.reading.Classes) == 0 && isCrash(symptomsIn(c.text)...) && !isCrash(s.symptomsMentioned...):
	case !agrees && s.membersOf(c.attribute) > largeBlock:
	case c.namesAttribute && (agrees || c.near || c.touchesAttribute), c.near && agrees:
		return "is a fix for `" + c.attribute + "`"
	}
	return ""
}

// largeBlock is the number of members from which two bugs in a block are probably in different ones.
const largeBlock = 10

func (s *search) addsRemedy(c *candidate) string {
	switch {
	case c.remedy == "" || !c.inSubject || c.repeatsSymptom || c.otherType || c.otherAttribute || !s.isTimely(c) || !c.isFix && !c.near:
		return ""
	case !c.isFix && c.change.Closeness < history.Own: // a refactoring of helpers adds such code too
		return ""
	case isCrash(c.remedy) && (s.site != nil || !c.near || !c.firstFix): // a known site has its own rule
		return ""
	}
	return "changed how `" + s.subject.Type + "` deals with " + c.remedy
}

func (s *search) matchesDescription(c *candidate) string {
	// If the error or the plan names an attribute, the fix has to do with it.
	missesAttribute := c.attribute == "" && !c.sameRegression && !s.facts.AttributesGuessed && len(s.facts.Attributes) > 0 && !attr.IsCommon(s.facts.Attributes[0])
	if s.subject == nil || missesAttribute || !s.isPlausible(c) {
		return ""
	}
	inCommon := count(len(c.symptoms) > 0, c.sameRegression) + len(c.words)
	// One shared word or symptom can be coincidence. Being the first fix after a known release
	// counts as a second sign for a symptom or a regression, but not for a word.
	isFirst := s.stated && c.near && c.firstFix && (len(c.symptoms) > 0 || c.sameRegression || s.regression)
	if inCommon == 0 || c.repeatsSymptom && len(c.words) < 2 || c.extraSymptom && c.agreements() < 2 || c.agreements()+count(isFirst, c.sameOperation, c.sharesKeywords()) < 2 {
		return ""
	}
	if c.isFix && len(c.symptoms) > 0 && c.attribute == "" && c.code == "" && c.atSite.Size() == 0 {
		return "is a fix for " + c.symptoms[0] + " in `" + s.subject.Type + "`"
	}
	return s.describe(c)
}
