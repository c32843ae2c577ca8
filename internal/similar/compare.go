package similar

import (
	"math"
	"slices"
)

const (
	// twoWeeks is how long the reports of one bad release keep coming.
	twoWeeks = 14 * day
	// twoMonths is how long reports about a new API feature or a new bug keep coming.
	twoMonths = 60 * day
	// year is the greatest age at which a similar description suggests the same bug.
	year = 365 * day
	// maxCitations is how many issues may cite a page or an issue before that stops being evidence.
	maxCitations = 4
)

const (
	// factPoints is what a shared fact adds to the score, if no other issue has it.
	factPoints = 0.2
	// contradictedShare is what a contradiction leaves of the score.
	contradictedShare = 0.7
	// relatedScore is the floor below which an issue is not worth a reader's click.
	// The floor for the best candidate alone is factPoints.
	relatedScore = 0.25
)

// comparison is all that we know of how an earlier entry relates to the subject.
type comparison struct {
	other *entry
	// output is the best agreement of two signatures, and kind is theirs.
	output agreement
	kind   kind
	// wording is the similarity of the texts, from 0 to 1.
	wording float64
	topics  topicMatch
	age     moment

	sameResource, sameAttribute, sameClass, sameRelease, samePage, mentioned bool
	// namesAttribute is sameAttribute without the titles that only spell the other's attribute in words.
	namesAttribute bool
	// relatedResource means that one issue at least mentions the other's resource.
	relatedResource bool
	// contradicted means that the output, or anything else, tells the two apart.
	contradicted bool
	withdrawn    bool

	score float64
	claim claim
}

func (s *search) compare(other *entry) comparison {
	subject := s.subject
	c := comparison{
		other:          other,
		topics:         s.matchTopics(other),
		age:            max(0, s.cutoff.at-other.at),
		sameResource:   namesResource(subject, other) || namesResource(other, subject),
		sameAttribute:  subject.attributes.overlaps(other.attributes) || spellsAttribute(subject, other) || spellsAttribute(other, subject),
		namesAttribute: subject.attributes.overlaps(other.attributes),
		sameClass:      same(subject.class, other.class) || bothDiffs(subject, other),
		sameRelease:    subject.versions.overlaps(other.versions) || subject.release.sameMinor(other.release),
		samePage:       slices.ContainsFunc(subject.pages, func(page term) bool { return other.pages.has(page) && s.count(page) <= maxCitations }),
		mentioned:      slices.Contains(subject.mentions, other.issue) && s.count(mentionKey(other.issue)) <= maxCitations,
		withdrawn:      s.threads[other.issue].withdrawn,
	}
	c.relatedResource = c.sameResource || subject.named.has(other.resource) || other.named.has(subject.resource)
	if c.sameResource || s.sharesWords(other, 2) { // Two terse reports may share one word, such as "crash".
		c.wording = s.wording(other)
	}
	c.output, c.kind, c.contradicted = s.contrast(subject, other)
	// A comment's error may be another bug than its thread's, so it makes no duplicate.
	if !c.contradicted && !c.withdrawn && other.comment == 0 {
		c.claim = s.claim(&c)
	}
	c.score = s.score(&c)
	return c
}

// namesResource reports that a blames b's resource, or blames none and has it in
// its title in plain words: "DNS records" for acme_dns_record.
func namesResource(a, b *entry) bool {
	return a.resources.has(b.resource) || a.resource == 0 && len(b.typeWords) > 0 && b.typeWords.within(a.title)
}

// spellsAttribute reports that a's title has b's attribute in plain words: "bypass actors".
func spellsAttribute(a, b *entry) bool {
	return len(b.attributeWords) > 0 && b.attributeWords.within(a.title) && !b.attributeWords.within(b.resourceWords)
}

// contrast compares two issues' output, and says whether anything tells the issues apart.
func (s *search) contrast(a, b *entry) (output agreement, of kind, contradicted bool) {
	output, of = s.bestAgreement(a, b)
	switch {
	case a.releaseWide && b.releaseWide:
		// A broken release fails in other words on each platform, so only the version tells two apart.
		if output.strength == conflicting {
			output = agreement{}
		}
		return output, of, a.versions.excludes(b.versions)
	case output.strength == conflicting:
		return output, of, true
	case a.providers.excludes(b.providers) && (of != panicKind || output.strength < partial): // A crash's resource can be a bystander.
		return output, of, true
	case a.classes.excludes(b.classes) && !bothDiffs(a, b) && (output.strength < partial || of == problemKind):
		// Output that agrees outweighs a class, unless the class is read from that output.
		return output, of, true
	case output.strength == full && of != messageKind:
		return output, of, false
	default:
		return output, of, a.asksOnly() && b.failed() || b.asksOnly() && a.failed() ||
			a.data && b.managed || a.managed && b.data || a.decisiveNumbers().diverges(b.decisiveNumbers())
	}
}

func bothDiffs(a, b *entry) bool { return a.unwantedDiff && b.unwantedDiff }

// decisiveNumbers are those of the refused value, if there is one: its title may list the allowed ones too.
func (e *entry) decisiveNumbers() termSet {
	for i := range e.signatures {
		if s := &e.signatures[i]; s.kind == refusalKind && len(s.literals) > 0 {
			return s.literals
		}
	}
	return e.titleNumbers
}

// asksOnly and failed also look at the class and the output, since an issue's kind is often a guess.
func (e *entry) asksOnly() bool { return e.feature && e.class == 0 && len(e.signatures) == 0 }
func (e *entry) failed() bool {
	return !e.feature && !e.missingFeature && (e.class != 0 || len(e.signatures) > 0)
}

// score ranks candidates. It is the wording's cosine plus points for shared facts,
// each of which says less the more issues share it.
func (s *search) score(c *comparison) float64 {
	subject, other := s.subject, c.other
	facts := float64(max(c.output.strength, unknown))
	add := func(holds bool, key term, share float64) {
		if holds {
			facts += share / math.Sqrt(float64(max(1, s.count(key))))
		}
	}
	recency := math.Exp2(-float64(c.age) / float64(twoWeeks))
	add(c.relatedResource, resourceKey(other.resource), 1)
	add(c.sameResource, resourceKey(other.resource), recency)
	add(c.relatedResource && c.sameAttribute, 0, 1)
	add(c.sameClass && (c.sameResource || c.age <= twoWeeks), other.classKey(), 1)
	add(c.mentioned, mentionKey(other.issue), 1)
	// A release links a vague report to another, but not two with different classes and resources.
	if i := slices.IndexFunc(subject.versions, other.versions.has); i >= 0 {
		add(c.sameClass || !subject.resources.excludes(other.resources), releaseKey(subject.versions[i]), 2*recency)
	}
	score := c.wording + factPoints*facts
	if c.contradicted || c.withdrawn {
		score *= contradictedShare
	}
	return score
}

// borderline reports a related issue that a second opinion might call a duplicate.
func (c *comparison) borderline() bool {
	return !c.contradicted && !c.withdrawn && (c.output.strength > unknown || c.score >= 2*relatedScore)
}

// loose reports a related issue with no more in common than many unrelated ones have.
func (c *comparison) loose() bool {
	switch {
	case c.claim.rule != nil, c.mentioned, c.samePage:
		return false
	case c.output.strength > unknown:
		// Across services, an error that agrees only weakly is a stock one, such as a 404 or a timeout.
		return c.output.strength == weak && c.kind != panicKind && !c.relatedResource
	}
	return !c.sameResource || !c.namesAttribute || !c.sameClass
}

// resemblance says why an issue is related.
func (c *comparison) resemblance() string {
	switch {
	case c.other.comment > 0:
		return "a comment there has a similar error"
	case c.output.strength > unknown:
		return c.output.reason
	case c.mentioned:
		return "mentioned in this issue"
	case c.sameResource && c.namesAttribute:
		return "same resource and attribute"
	case c.samePage:
		return "cites the same page"
	case c.sameResource && c.sameClass:
		return "same resource and kind of failure"
	case c.sameRelease && c.age <= twoWeeks:
		return "same release" + withinTwoWeeks
	case c.sameResource && c.wording < similarWording:
		return "same resource"
	case c.sameResource:
		return "same resource and a similar description"
	default:
		return "similar description"
	}
}
