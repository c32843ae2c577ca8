package similar

import "math"

// Classes that need a rule of their own. A repository's own classes get the ordinary one.
var (
	crashClass   = termOf("crash")
	installClass = termOf("provider-install")
	// diffClasses are three readings of one symptom, a change that nobody made.
	diffClasses = setOfNames([]string{"perpetual-diff", "unexpected-replacement", "conflicting-ownership"})
	// circumstantialClasses have errors that come word for word from many causes.
	circumstantialClasses = setOfNames([]string{
		"auth", "throttling", "timeout", "already-exists", "config-error", "provider-install",
	})
	// defectClasses are always the provider's fault, and rare for any one resource.
	defectClasses = setOfNames([]string{
		"crash", "inconsistent-final-plan", "inconsistent-result", "invalid-plan", "unknown-after-apply",
		"value-conversion", "state-upgrade", "id-parsing", "provider-install",
	})
)

const (
	// wave is how long the reports of one bad release keep coming.
	wave = 14 * day
	// quietSpell is how far back we look to tell a wave from the usual traffic.
	quietSpell = 365 * day

	// Wording backs up facts from backingWording, and can stand alone from sameWording.
	backingWording = 0.25
	sameWording    = 0.45
	// sameSubject is how much of each title the other issue must hold.
	sameSubject = 0.7
	// relatedScore is the floor below which an issue is not worth a reader's click.
	relatedScore = 0.25
)

// comparison is all that we know of how an earlier entry relates to the subject.
type comparison struct {
	other   *entry
	faults  agreement
	wording float64
	// subject is how much of either title the other issue holds, whichever is less.
	subject float64

	sameResource, sameAttribute, sameClass, sameRelease, samePage, mentioned, sameWave bool
	// contradicted means that something other than the faults tells them apart.
	contradicted bool

	score float64
	claim claim
}

// claim is the ground for calling an issue a duplicate. The zero value is none.
type claim struct {
	reason string
	// indirect marks evidence that could fit several different bugs.
	indirect bool
}

func (s *search) compare(other *entry) comparison {
	subject := s.subject
	c := comparison{
		other:         other,
		faults:        s.bestAgreement(subject, other),
		wording:       s.wording(other),
		subject:       min(s.coverage(subject.title, other.words.terms), s.coverage(other.title, subject.words.terms)),
		sameResource:  subject.resources.has(other.resource) || other.resources.has(subject.resource),
		sameAttribute: subject.attributes.overlaps(other.attributes),
		sameClass:     same(subject.class, other.class) || diffClasses.has(subject.class) && diffClasses.has(other.class),
		sameRelease:   subject.versions.overlaps(other.versions) || same(subject.lastGood, other.lastGood),
		samePage:      s.sharesRarePage(other),
		sameWave:      s.horizon.at-other.at <= wave,
		contradicted:  contradicts(subject, other),
	}
	for _, number := range subject.mentions {
		c.mentioned = c.mentioned || number == other.issue
	}
	if !c.contradicted && c.faults.strength != conflicting && other.comment == 0 && !s.threads[other.issue].withdrawn {
		c.claim = s.claim(c)
	}
	c.score = s.score(c)
	return c
}

// maxPageCitations tells a page about one feature from a page that everybody cites.
const maxPageCitations = 4

func (s *search) sharesRarePage(other *entry) bool {
	for _, page := range s.subject.pages {
		if other.pages.has(page) && len(s.postings.before(page, s.horizon)) <= maxPageCitations {
			return true
		}
	}
	return false
}

// contradicts looks at the issues as wholes.
func contradicts(a, b *entry) bool {
	switch {
	case a.feature != b.feature && (len(a.faults) == 0 || len(b.faults) == 0):
		return true
	case a.titleNumbers.diverges(b.titleNumbers):
		return true
	case a.class == installClass && b.class == installClass:
		return a.versions.excludes(b.versions) // Each release is published, or lost, on its own.
	case diffClasses.has(a.class) && diffClasses.has(b.class):
		return false
	default:
		return a.classes.excludes(b.classes)
	}
}

// claim lists the kinds of evidence that make a duplicate, strongest first.
func (s *search) claim(c comparison) claim {
	subject, strength := s.subject, c.faults.strength
	if circumstantialClasses.has(subject.class) {
		strength = min(strength, alike)
	}
	sameOutbreak := c.sameWave && !subject.versions.excludes(c.other.versions)
	switch {
	case strength == identical:
		return claim{reason: c.faults.reason}
	case strength == alike && sameOutbreak:
		return claim{reason: c.faults.reason + ", reported within days"}
	case strength == alike && c.wording >= backingWording && !circumstantialClasses.has(subject.class):
		return claim{reason: c.faults.reason + ", with a similar description"}
	case strength == akin && c.sameWave && subject.class != crashClass && s.unusual(c):
		return claim{reason: c.faults.reason + ", reported within days", indirect: true}
	case strength != unknown:
		return claim{}
	}

	// From here on, at least one of the two pasted no error that we can compare.
	if subject.resources.excludes(c.other.resources) || !subject.feature && subject.attributes.excludes(c.other.attributes) {
		return claim{}
	}
	switch {
	case c.sameClass && c.sameResource && c.sameAttribute && c.wording >= backingWording:
		return claim{reason: "same resource, attribute and symptom", indirect: true}
	case c.sameClass && c.sameResource && c.sameWave && s.unusual(c):
		return claim{reason: "same resource and kind of failure, reported within days", indirect: true}
	case c.sameClass && c.sameRelease && c.sameWave && subject.class != crashClass && s.unusual(c):
		return claim{reason: "same release and kind of failure, reported within days", indirect: true}
	case subject.feature && c.samePage && c.wording >= backingWording:
		return claim{reason: "a similar request that cites the same page", indirect: true}
	case c.wording >= sameWording && c.subject >= sameSubject:
		return claim{reason: "nearly the same title and description", indirect: true}
	default:
		return claim{}
	}
}

// unusual reports that chance is a poor explanation for two reports in one wave:
// the class is a defect that the resource hardly had in the year before. This is
// what keeps a popular resource's many bugs apart.
func (s *search) unusual(c comparison) bool {
	before := s.postings.between(c.other.classKey(), s.horizon.at-quietSpell, position{at: s.horizon.at - wave})
	return defectClasses.has(c.other.class) && len(before) <= 1
}

// score ranks candidates. It is the wording's cosine plus points for shared facts.
func (s *search) score(c comparison) float64 {
	score := c.wording + 0.2*float64(max(c.faults.strength, unknown))
	add := func(holds bool, points float64) {
		if holds {
			score += points
		}
	}
	// A shared resource says little when it is in one issue of ten.
	resource := min(1, s.rarity(c.other.resource)/3)
	recency := math.Exp2(-float64(max(0, s.horizon.at-c.other.at)) / float64(wave))
	add(c.sameResource, 0.1*resource)
	add(c.sameResource && c.sameClass, 0.1)
	add(c.sameResource && c.sameAttribute, 0.1)
	add(c.sameRelease, 0.05+0.1*recency)
	add(c.sameRelease && c.sameClass, 0.1*recency)
	add(c.sameResource || c.sameClass, 0.1*recency)
	add(c.mentioned, 0.25)
	if c.contradicted || c.faults.strength == conflicting || s.threads[c.other.issue].withdrawn {
		score *= 0.6
	}
	return score
}

// borderline reports a related issue that a second opinion might call a duplicate.
func (c comparison) borderline() bool {
	return !c.contradicted && c.faults.strength != conflicting && (c.faults.strength > unknown || c.score >= sameWording)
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
		return "same release, reported within days"
	case c.sameResource:
		return "same resource and a similar description"
	default:
		return "similar description"
	}
}
