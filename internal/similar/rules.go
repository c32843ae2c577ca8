package similar

import (
	"slices"

	"github.com/tftriage/tftriage/internal/rule"
)

// duplicateRule is one ground for calling an uncontradicted issue a duplicate.
type duplicateRule struct {
	id string
	// direct marks evidence that identifies one bug. Other evidence could fit several.
	direct bool
	// reason returns why the rule holds, or "".
	reason func(*search, *comparison) string
}

// rules are tried in this order, strongest first.
var rules = []duplicateRule{
	{rule.DuplicateCrash, true, fullAgreement(panicKind)},
	{rule.DuplicateValue, true, sameValue},
	{rule.DuplicateAttribute, true, fullAgreement(problemKind, planKind)},
	{rule.DuplicateError, true, fullAgreement(messageKind)},
	{rule.DuplicateQuote, false, quotedError},
	{rule.DuplicatePartial, false, partialAgreement},
	{rule.DuplicateRelease, false, sameBadRelease},
	{rule.DuplicateRequest, false, sameRequest},
	{rule.DuplicateDescription, false, sameDescription},
}

// claim is a rule that holds. The zero value is none.
type claim struct {
	rule   *duplicateRule
	reason string
}

func (s *search) claim(c *comparison) claim {
	worked := s.workedDespite(c)
	for i := range rules {
		r := &rules[i]
		if reason := r.reason(s, c); reason != "" && (r.direct || !worked) {
			return claim{r, reason}
		}
	}
	return claim{}
}

// workedDespite reports that the release which had the other bug worked for this reporter.
// If they blame an upgrade without naming the earlier version, a release that was
// reported over 60 days before is assumed to have worked.
func (s *search) workedDespite(c *comparison) bool {
	subject, other := s.subject, c.other
	if subject.lastGood != 0 && other.release != 0 {
		return subject.lastGood >= other.release
	}
	return subject.usedToWork && other.release < subject.release && !c.sameRelease && c.age > twoMonths
}

const (
	// similarWording is the least similarity of two texts that can back up a claim.
	similarWording = 0.3
	withinTwoWeeks = ", reported within two weeks"
)

func fullAgreement(kinds ...kind) func(*search, *comparison) string {
	return func(_ *search, c *comparison) string {
		if c.output.strength == full && slices.Contains(kinds, c.kind) {
			return c.output.reason
		}
		return ""
	}
}

// sameValue holds whether the value was reported as a bug or asked for.
func sameValue(s *search, c *comparison) string {
	switch {
	case c.output.strength == full && c.kind == refusalKind:
		return c.output.reason
	case c.sameResource && c.output.strength == unknown && (asksForRefused(s.subject, c.other) || asksForRefused(c.other, s.subject)):
		return "about the same missing value"
	default:
		return ""
	}
}

// asksForRefused reports that one issue's title or example has the value that the other's error refuses.
func asksForRefused(asking, refused *entry) bool {
	return !asking.failed() && slices.ContainsFunc(refused.signatures, func(s signature) bool {
		switch {
		case s.value == 0:
			return false
		case asking.values.has(assignment(s.attribute, s.value)), asking.values.has(s.value) && !s.literals.has(s.value):
			return true
		case len(s.literals) == 0, !s.literals.within(asking.titleNumbers), asking.attributes.excludes(refused.attributes):
			return false
		case len(refused.attributeWords) > 0:
			return refused.attributeWords.overlaps(asking.words.terms) // A number alone can be any argument's.
		default:
			// A title may omit a common attribute such as version, if it says little besides the value.
			return asking.values.has(s.attribute) || len(asking.topic.without(s.literals)) <= 1
		}
	})
}

// quotedError is for an error that one reporter pasted, and the other put in a sentence or a title.
func quotedError(s *search, c *comparison) string {
	subject, other := s.subject, c.other
	switch {
	case c.output.strength != unknown, !c.relatedResource, subject.manyCauses, other.manyCauses, subject.titleNames.excludes(other.titleNames):
		return ""
	case s.quotesError(subject, other), s.quotesError(other, subject):
		return "quotes the same error"
	default:
		return ""
	}
}

// partialAgreement lets time or wording back up output that could fit several bugs.
func partialAgreement(s *search, c *comparison) string {
	subject := s.subject
	switch {
	case c.output.reason == inAnotherResource && c.age <= twoWeeks && c.wording >= someWords && !subject.manyCauses && c.topics.shared > 1:
		return c.output.reason + withinTwoWeeks // A bug in shared code shows in several resources at once.
	case c.output.strength != partial:
		return ""
	case c.output.specificMessage && (c.wording >= someWords || c.sameResource && c.wording >= similarWording):
		return c.output.reason
	case c.mentioned && !subject.manyCauses:
		return c.output.reason + ", and mentioned in this issue"
	case c.age <= twoWeeks && (c.sameRelease || c.sameResource && c.namesAttribute) && !subject.manyCauses:
		return c.output.reason + withinTwoWeeks
	case c.age <= year && c.sameResource && (subject.defect && !subject.manyCauses || c.kind == planKind && c.namesAttribute && bothDiffs(subject, c.other)):
		return c.output.reason
	case c.wording >= similarWording && (c.topics.atLeast(someWords) && c.topics.shared > 1 || c.kind == planKind && c.sameResource):
		// An error's own words make descriptions similar, so the titles must agree too.
		return c.output.reason + ", with a similar description"
	default:
		return ""
	}
}

// A class is rare on a resource with up to rareReports in a year, and a resource
// is quiet with up to quietReports of any class.
const (
	rareReports  = 1
	quietReports = 6
)

// vagueWords is how many words of its own a title can have, such as "crash" and "reading", and name no trigger.
const vagueWords = 3

// sameBadRelease links the vague reports of a regression, where chance is a poor
// explanation for two reports in 14 days. A popular resource has several bugs at any time.
func sameBadRelease(s *search, c *comparison) string {
	subject, other := s.subject, c.other
	switch {
	case c.age > twoWeeks, subject.feature, other.feature, c.output == aboutAnotherName:
		return ""
	case c.sameResource && c.sameAttribute && c.sameRelease && c.output.strength == unknown && c.wording >= similarWording:
		return "same resource, attribute and release" + withinTwoWeeks
	case !other.defect, !c.sameClass:
		return ""
	}
	inYearBefore := func(key term) int {
		return len(s.postings.between(key, s.cutoff.at-year, position{at: s.cutoff.at - twoWeeks}))
	}
	switch {
	case other.releaseWide && c.sameRelease:
		return "same release and kind of failure" + withinTwoWeeks
	case other.manyCauses, inYearBefore(other.classKey()) > rareReports, c.kind == panicKind && c.output.strength == weak:
		return ""
	case subject.describedAlike && c.output.strength == unknown && (subject.resource != other.resource || len(subject.topic.without(other.words.terms)) > vagueWords):
		return "" // Without traces to compare, a crash that blames another resource, or its own trigger, need not be the same.
	case c.sameResource && inYearBefore(resourceKey(other.resource)) <= quietReports:
		return "same resource and kind of failure" + withinTwoWeeks
	case c.sameRelease && (c.wording >= someWords || c.output.strength > unknown),
		c.sameRelease && !subject.describedAlike && (subject.resource == 0 || other.resource == 0): // Any release has several crashes.
		return "same release and kind of failure" + withinTwoWeeks
	default:
		return ""
	}
}

// sameRequest accepts a resource that one issue merely mentions, since requesters often guess which it is.
func sameRequest(s *search, c *comparison) string {
	subject, other := s.subject, c.other
	switch {
	case !subject.feature && !other.feature, c.output.strength != unknown, subject.titleNames.excludes(other.titleNames):
		return ""
	case subject.resources.excludes(other.resources) && !c.relatedResource, c.sameResource && subject.data != other.data:
		return ""
	case subject.asksForType && other.asksForType && subject.resource == other.resource:
		return "a request for the same type"
	case c.samePage && c.wording >= someWords && (c.sameResource || c.age <= twoMonths):
		return "a similar request that cites the same page"
	case c.sameTopic() && (subject.feature && other.feature || c.sameResource && c.age <= year):
		return "a request in nearly the same words"
	default:
		return ""
	}
}

// sameDescription is for bug reports of which at least one pasted nothing to compare.
func sameDescription(s *search, c *comparison) string {
	subject, other := s.subject, c.other
	switch {
	case subject.feature || other.feature, c.output.strength != unknown, subject.describedAlike, subject.manyCauses:
		return ""
	case subject.titleNames.excludes(other.titleNames), subject.attributes.excludes(other.attributes) && !c.sameAttribute:
		return ""
	case !subject.argumentWords.within(other.words.terms) || !other.argumentWords.within(subject.words.terms):
		return ""
	case bothDiffs(subject, other) && !c.sameAttribute && !c.topics.atLeast(mostWords):
		return "" // Any argument can cause a diff or a replacement, and the descriptions hardly differ.
	case c.sameResource && c.sameTopic() && c.topics.plain > 0 && c.topics.shared > 1 && (c.age <= year || c.wording >= allWords):
		return "same resource, and a similar title and description"
	case c.sameAttribute && c.sameClass && c.wording >= someWords && c.topics.shared > 0 &&
		(c.sameResource && c.age <= year || c.relatedResource && c.age <= twoWeeks):
		return "same attribute and symptom, with a similar description"
	default:
		return ""
	}
}

// sameTopic reports similar texts, each of which speaks of what the other's title does.
// Reports that are close in time need less. A title that takes all of an earlier one and adds
// to it is narrower, or a follow-up: "Remove the default of X" after "Support X".
func (c *comparison) sameTopic() bool {
	wording, topics := someWords, mostWords
	if c.age <= twoMonths {
		wording, topics = similarWording, someWords
	}
	addsTo := c.topics.theirs >= allWords && c.topics.ours < allWords
	return c.wording >= wording && c.topics.atLeast(topics) && !addsTo
}
