package similar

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
	// lackClasses are how a missing feature fails, so a request can be the same issue.
	lackClasses = setOfNames([]string{"strict-validation", "schema-mismatch"})
	// defectClasses are seldom the user's doing, and rare for any one resource.
	defectClasses = setOfNames([]string{
		"crash", "inconsistent-final-plan", "inconsistent-result", "invalid-plan", "unknown-after-apply",
		"value-conversion", "state-upgrade", "id-parsing", "provider-install",
	})
)

func bothDiffs(a, b *entry) bool { return diffClasses.has(a.class) && diffClasses.has(b.class) }

const (
	// Wording backs up facts from backingWording. From sameWording it can stand
	// alone, if each issue holds sameTitle of the other's title.
	backingWording = 0.3
	sameWording    = 0.4
	sameTitle      = 0.65
	// closeTitle is enough where the titles share a rare word, or the errors agree.
	closeTitle     = 0.4
	minSharedWords = 3

	// quietSpell is how far back we look to tell a wave from the usual traffic.
	quietSpell = 365 * day
	// A resource is quiet with up to quietIssues in that time, or quietDefects of one class.
	quietIssues  = 6
	quietDefects = 1
	// fewReports of one symptom on a resource, ever, are likely to be of one bug.
	fewReports = 2

	inOneWave = ", reported within two weeks"
)

// claim is the ground for calling an issue a duplicate. The zero value is none.
type claim struct {
	reason string
	// indirect marks evidence that could fit several different bugs.
	indirect bool
}

func (c claim) rank() int {
	switch {
	case c.reason == "":
		return 0
	case c.indirect:
		return 1
	default:
		return 2
	}
}

// claim looks for evidence that makes a duplicate of an uncontradicted issue.
func (s *search) claim(c comparison) claim {
	switch {
	case c.faults.strength < identical && c.other.release != 0 && s.subject.lastGood >= c.other.release:
		return claim{} // The release that had the other bug worked for this reporter.
	case c.faults.strength > unknown:
		return s.claimByFaults(c)
	case c.sameWave && c.sameRelease && c.sameClass && c.wording >= sameWording && defectClasses.has(s.subject.class):
		// The resource that such an error names is often a bystander.
		return claim{reason: "same release and kind of failure, with a similar description" + inOneWave, indirect: true}
	}
	// At least one of the two pasted no error that we can compare.
	subject, other := s.subject, c.other
	switch {
	case subject.resources.excludes(other.resources) && !subject.feature, subject.titleNames.excludes(other.titleNames):
		return claim{}
	case subject.feature || other.feature:
		return claim{reason: s.sameRequest(c), indirect: true}
	case subject.attributes.excludes(other.attributes):
		return claim{}
	default:
		return claim{reason: s.sameCircumstances(c), indirect: true}
	}
}

func (s *search) claimByFaults(c comparison) claim {
	strength, circumstantial := c.faults.strength, circumstantialClasses.has(s.subject.class)
	if circumstantial {
		strength = min(strength, alike)
	}
	switch {
	case strength == identical:
		return claim{reason: c.faults.reason}
	case strength == alike && c.sameWave && (c.sameRelease && !circumstantial || s.unusual(c)):
		return claim{reason: c.faults.reason + inOneWave}
	case strength == alike && c.sameWave && c.sameRelease && s.subject.class == installClass:
		return claim{reason: "same release and error" + inOneWave}
	case strength == alike && c.sameResource && c.sameRelease && c.wording >= backingWording && !circumstantial:
		return claim{reason: c.faults.reason + ", on the same release"}
	case strength == alike && c.wording >= sameWording && !circumstantial && (c.sameAttribute || c.sameYear && c.titles >= closeTitle),
		c.faults.strength == identical && s.sameTopic(c):
		// An error's own words make descriptions similar, so the titles must agree too.
		return claim{reason: c.faults.reason + ", with a similar description"}
	case strength == akin && c.sameWave && s.subject.class != crashClass && s.unusual(c):
		return claim{reason: c.faults.reason + inOneWave, indirect: true}
	default:
		return claim{}
	}
}

// sameCircumstances returns the reason to take two bug reports for one, or "".
func (s *search) sameCircumstances(c comparison) string {
	if s.sharedWords(c.other) < minSharedWords {
		c.wording = 0
	}
	if !c.sameResource {
		return s.sameOutbreak(c)
	}
	similar := c.wording >= backingWording
	switch {
	case !c.sameWave && !c.sameArguments:
		return ""
	case c.sameClass && c.sameAttribute && c.wording >= sameWording: // The attribute's own words are part of that.
		return "same resource, attribute and symptom"
	case !c.sameAttribute && !c.sameYear:
		return ""
	case c.sameClass && similar && c.sameSeason && s.count(c.other.classKey()) <= fewReports && !circumstantialClasses.has(s.subject.class):
		return "same resource and symptom, with a similar description"
	case c.sameClass && c.sameWave && s.unusual(c):
		return "same resource and kind of failure" + inOneWave
	case c.sameWave && c.sameRelease && (similar && (c.sameAttribute || c.titles >= closeTitle) || s.unusual(c) && s.quiet(c.other.resource)):
		return "same resource and release" + inOneWave
	case c.sameWave && c.wording >= sameWording:
		return "same resource and a similar description" + inOneWave
	case s.sameWords(c) && len(s.subject.title) > 2 && s.subject.topic.overlaps(c.other.topic):
		return "same resource, and nearly the same title and description"
	case s.sameTopic(c):
		return "same resource, and a similar title and description"
	default:
		return ""
	}
}

// sameOutbreak is for reports of which at least one names no resource.
func (s *search) sameOutbreak(c comparison) string {
	switch {
	case c.sameAttribute && s.sameWords(c) && s.sharesRareTopic(c.other):
		return "same attribute, and nearly the same title and description"
	case !c.sameClass || !c.sameWave || !s.unusual(c):
		return ""
	case c.wording >= sameWording:
		return "same kind of failure and a similar description" + inOneWave
	case c.sameRelease && s.subject.class != crashClass: // Any release has several crashes.
		return "same release and kind of failure" + inOneWave
	default:
		return ""
	}
}

// sameRequest returns the reason to take two feature requests for one, or "".
// Requesters guess at the resource, so one of them need only mention the other's.
func (s *search) sameRequest(c comparison) string {
	subject, other := s.subject, c.other
	switch {
	case subject.resources.excludes(other.resources) && !subject.named.has(other.resource) && !other.named.has(subject.resource):
		return ""
	case c.samePage && c.wording >= sameWording:
		return "a similar request that cites the same page"
	case s.sameWords(c):
		return "a request in nearly the same words"
	default:
		return ""
	}
}

func (s *search) sameWords(c comparison) bool {
	return c.wording >= sameWording && c.titles >= sameTitle
}

// sameTopic reports similar texts whose titles share a rare word. Titles that
// are less close must be of one season. Crashes are all described alike.
func (s *search) sameTopic(c comparison) bool {
	return c.wording >= backingWording && (c.titles >= sameTitle || c.titles >= closeTitle && c.sameSeason) &&
		s.subject.class != crashClass && s.sharesRareTopic(c.other)
}

// unusual reports that chance is a poor explanation for two reports in one wave:
// the earlier is of a defect that its resource hardly had in the year before, and
// the resource is quiet or the release the same. This is what keeps a popular
// resource's many bugs apart.
func (s *search) unusual(c comparison) bool {
	return defectClasses.has(c.other.class) && s.traffic(c.other.classKey()) <= quietDefects &&
		(c.sameRelease || s.quiet(c.other.resource))
}

func (s *search) quiet(resource term) bool {
	return s.traffic(resourceKey(resource)) <= quietIssues
}

// traffic counts a key's issues in the year before the current wave.
func (s *search) traffic(key term) int {
	return len(s.postings.between(key, s.horizon.at-quietSpell, position{at: s.horizon.at - wave}))
}
