package similar

import (
	"math"
	"slices"
)

const (
	// wave is how long the reports of one bad release keep coming.
	wave = 14 * day
	// season is how long a new feature of the API, or a new trouble, keeps people writing.
	season = 60 * day
	// year is how long a description can identify a bug. Later ones are described alike.
	year = 365 * day
	// relatedScore is the floor below which an issue is not worth a reader's click.
	// The floor for the best candidate alone is lower.
	relatedScore  = 0.25
	bestOnlyScore = 0.18
	// maxCitations tells a page or an issue about one subject from one that everybody cites.
	maxCitations = 4
)

// comparison is all that we know of how an earlier entry relates to the subject.
type comparison struct {
	other   *entry
	faults  agreement
	wording float64
	// titles is how much of either title the other issue holds, whichever is less.
	titles float64

	sameResource, sameAttribute, sameClass, sameRelease, samePage, mentioned bool
	sameWave, sameSeason, sameYear                                           bool
	// sameArguments means that each issue speaks of the arguments in the other's title.
	sameArguments bool
	// contradicted means that the faults, or anything else, tell the two apart.
	contradicted bool
	withdrawn    bool

	score float64
	claim claim
}

func (s *search) compare(other *entry) comparison {
	subject := s.subject
	c := comparison{
		other:         other,
		faults:        s.bestAgreement(subject, other),
		wording:       s.wording(other),
		titles:        min(s.coverage(subject.title, other.words.terms), s.coverage(other.title, subject.words.terms)),
		sameResource:  subject.resources.has(other.resource) || other.resources.has(subject.resource),
		sameAttribute: subject.attributes.overlaps(other.attributes),
		sameArguments: subject.argumentWords.within(other.words.terms) && other.argumentWords.within(subject.words.terms),
		sameClass:     same(subject.class, other.class) || bothDiffs(subject, other),
		sameRelease:   subject.versions.overlaps(other.versions),
		samePage:      slices.ContainsFunc(subject.pages, func(page term) bool { return other.pages.has(page) && s.count(page) <= maxCitations }),
		mentioned:     slices.Contains(subject.mentions, other.issue) && s.count(mentionKey(other.issue)) <= maxCitations,
		sameWave:      s.horizon.at-other.at <= wave,
		sameSeason:    s.horizon.at-other.at <= season,
		sameYear:      s.horizon.at-other.at <= year,
		withdrawn:     s.threads[other.issue].withdrawn,
	}
	if !c.sameResource && c.wording >= bestOnlyScore && s.sharedWords(other) < 2 {
		c.wording = 0 // Two terse reports that share one word, such as "crash".
	}
	if c.faults.strength == conflicting && subject.class == installClass && other.class == installClass {
		c.faults = agreement{} // One broken release fails in other words for each platform and lock file.
	}
	c.contradicted = c.faults.strength == conflicting || contradicts(subject, other)
	// A comment's error may be another bug than its thread's, so it makes no duplicate.
	if !c.contradicted && !c.withdrawn && other.comment == 0 {
		c.claim = s.claim(c)
	}
	c.score = s.score(c)
	return c
}

// contradicts looks at two issues as wholes.
func contradicts(a, b *entry) bool {
	switch {
	case a.asksOnly() && b.failed(), b.asksOnly() && a.failed():
		return true
	case a.titleNumbers.diverges(b.titleNumbers):
		return true
	case a.class == installClass && b.class == installClass:
		return a.versions.excludes(b.versions) // Each release is published, or lost, on its own.
	default:
		return a.classes.excludes(b.classes) && !bothDiffs(a, b)
	}
}

// The kind alone is too often a guess to tell a request from a failure.
func (e *entry) asksOnly() bool { return e.feature && e.class == 0 && len(e.faults) == 0 }
func (e *entry) failed() bool {
	return !e.feature && !lackClasses.has(e.class) && (e.class != 0 || len(e.faults) > 0)
}

// score ranks candidates. It is the wording's cosine plus points for shared facts.
func (s *search) score(c comparison) float64 {
	subject, other := s.subject, c.other
	score := c.wording + 0.2*float64(max(c.faults.strength, unknown))
	add := func(holds bool, points float64) {
		if holds {
			score += points
		}
	}
	// Sharing a resource or a release says less, the more issues share it.
	resource, release := s.scarcity(resourceKey(other.resource)), 0.0
	for _, version := range subject.versions {
		if other.versions.has(version) {
			release = max(release, s.scarcity(releaseKey(version)))
		}
	}
	recency := math.Exp2(-float64(max(0, s.horizon.at-other.at)) / float64(wave))
	add(c.sameResource, 0.2*resource)
	add(!c.sameResource && (subject.named.has(other.resource) || other.named.has(subject.resource)), 0.1*resource)
	add(c.sameResource && c.sameAttribute, 0.15)
	add(c.sameClass && (c.sameResource || c.sameWave), 0.15*s.scarcity(other.classKey()))
	add(c.sameResource, 0.1*recency)
	// A release links a vague report to another, but not two that name different troubles.
	add(c.sameRelease && (c.sameClass || c.sameResource || !subject.resources.excludes(other.resources)), 0.25*release*recency)
	add(c.faults.strength == identical, 0.4)
	add(c.mentioned, relatedScore)
	if c.contradicted || c.withdrawn {
		score *= 0.7
	}
	return score
}

// scarcity is 1 for a key that only one earlier issue has, and falls towards 0.
func (s *search) scarcity(key term) float64 {
	return 1 / math.Sqrt(float64(max(1, s.count(key))))
}

// borderline reports a related issue that a second opinion might call a duplicate.
func (c comparison) borderline() bool {
	return !c.contradicted && !c.withdrawn && (c.faults.strength > unknown || c.score >= 2*relatedScore)
}

// resemblance says why an issue is related.
func (c comparison) resemblance() string {
	switch {
	case c.other.comment > 0:
		return "a comment there has a similar error"
	case c.faults.strength > unknown:
		return c.faults.reason
	case c.mentioned:
		return "mentioned in this issue"
	case c.sameResource && c.sameAttribute:
		return "same resource and attribute"
	case c.samePage:
		return "cites the same page"
	case c.sameResource && c.sameClass:
		return "same resource and kind of failure"
	case c.sameRelease && c.sameWave:
		return "same release, reported within two weeks"
	case c.sameResource && c.wording < backingWording:
		return "same resource"
	case c.sameResource:
		return "same resource and a similar description"
	default:
		return "similar description"
	}
}
