package similar

import (
	"slices"

	"github.com/tftriage/tftriage/triage/evidence"
)

// strength is how far two signatures agree.
type strength int8

const (
	// conflicting signatures are different bugs.
	conflicting strength = iota - 1
	// unknown means that there was nothing to compare.
	unknown
	// weak signatures differ in a part that sometimes varies within one bug.
	weak
	// partial signatures differ in nothing, but say too little to stand alone.
	partial
	// full signatures are one bug.
	full
)

// agreement is the outcome of comparing signatures.
type agreement struct {
	strength strength
	reason   string
	// specificMessage marks a message that no other resource has had lately, so it is no generic error.
	specificMessage bool
}

var (
	conflict = agreement{strength: conflicting}
	// aboutAnotherName is not a conflict, since the name of a reporter's object can be mistaken for an API field.
	aboutAnotherName = agreement{strength: weak, reason: "same error, about another name"}
)

// bestAgreement compares each pair of signatures, and returns the kind of the best.
// Two reports conflict only when every pair that could be compared does.
func (s *search) bestAgreement(one, other *entry) (best agreement, of kind) {
	for _, a := range one.signatures {
		for _, b := range other.signatures {
			// Output that names no resource may be about any that its issue blames.
			if a.assumed && one.resources.has(b.resource) {
				a.resource = b.resource
			} else if b.assumed && other.resources.has(a.resource) {
				b.resource = a.resource
			}
			found := s.agree(&a, &b, one, other)
			if found.strength != unknown && (best.strength == unknown || found.strength > best.strength) {
				best, of = found, a.kind
			}
		}
	}
	return best, of
}

func (s *search) agree(a, b *signature, one, other *entry) agreement {
	switch {
	case a.kind != b.kind && (a.kind == planKind || b.kind == planKind):
		return agreement{} // One reporter may paste the plan, and another the error that follows.
	case a.kind != b.kind && a.kind != panicKind && b.kind != panicKind && (a.inTitle || b.inTitle):
		return agreement{}
	case a.kind != b.kind, a.inner.excludes(b.inner):
		return conflict
	case a.kind == panicKind:
		return agreeOnPanic(a, b, one.versions.overlaps(other.versions))
	case a.kind == refusalKind:
		return agreeOnRefusal(a, b, one.resources.overlaps(other.resources))
	case a.kind == messageKind:
		return s.agreeOnMessage(a, b, one, other)
	}
	found := agreeOnPlan(a, b)
	if a.kind == problemKind {
		found = s.agreeOnProblem(a, b)
	}
	if found.strength > weak && (a.freeForm || b.freeForm) && same(a.attribute, b.attribute) && !same(a.fullPath, b.fullPath) {
		return agreement{strength: weak, reason: "a similar change inside the same attribute"} // One free-form object can hold many bugs.
	}
	return found
}

// maxLineShift is how far a line of a long function can move between releases and still be taken for the same.
const maxLineShift = 30

// agreeOnPanic goes by the top frame, since the message is generic and the
// resource that Terraform names is often not the one that crashed.
func agreeOnPanic(a, b *signature, sameRelease bool) agreement {
	otherLine := a.line != 0 && b.line != 0 && a.line != b.line
	switch {
	case differ(a.frame, b.frame), differ(a.problem, b.problem):
		return conflict
	case !same(a.frame, b.frame):
		return agreement{}
	case otherLine && (sameRelease || a.operation && max(a.line-b.line, b.line-a.line) > maxLineShift):
		return agreement{strength: weak, reason: "crashes in the same function, at another line"}
	case otherLine && a.operation:
		return agreement{strength: partial, reason: "crashes in the same function"}
	default:
		return agreement{strength: full, reason: "crashes in the same function"}
	}
}

// agreeOnRefusal needs the same value for a list. A range refuses many values for one reason.
func agreeOnRefusal(a, b *signature, sharedResource bool) agreement {
	found := agreement{strength: full, reason: "same value is refused"}
	if a.problem == termOf(string(evidence.OutOfRange)) {
		found.reason = "same attribute is out of range"
	} else if !same(a.value, b.value) {
		found = agreement{strength: weak, reason: "same attribute refuses a value"}
	}
	switch {
	case a.problem != b.problem, differ(a.attribute, b.attribute), differ(a.value, b.value), differ(a.resource, b.resource) && !sharedResource:
		return conflict
	case !sharedResource && a.common, a.value == 0 && !same(a.attribute, b.attribute):
		found.strength = min(found.strength, partial)
	}
	return found
}

var hiddenValues = termOf(string(evidence.SensitiveValue))

const sameChange = "same resource, attribute and kind of change"

func (s *search) agreeOnProblem(a, b *signature) agreement {
	sameResource, sameAttribute := same(a.resource, b.resource), same(a.attribute, b.attribute)
	switch {
	case a.problem != b.problem && sameResource && sameAttribute && (a.problem == hiddenValues || b.problem == hiddenValues):
		return agreement{strength: partial, reason: "same resource and attribute"}
	case a.problem != b.problem, a.changes.excludes(b.changes):
		return conflict
	case !slices.Equal(a.changes, b.changes) && !a.changes.overlaps(b.changes):
		if sameResource && sameAttribute {
			return agreement{strength: weak, reason: "same resource and attribute"}
		}
		return conflict
	case sameResource && a.subjects.diverges(b.subjects):
		return aboutAnotherName
	case sameResource && sameAttribute:
		return agreement{strength: full, reason: sameChange}
	case sameResource && !differ(a.attribute, b.attribute):
		return agreement{strength: partial, reason: "same resource and error"}
	case sameResource && len(a.changes) > 0:
		return agreement{strength: weak, reason: "same resource and kind of change, in another attribute"}
	case sameAttribute && !differ(a.resource, b.resource):
		return agreement{strength: partial, reason: "same attribute and kind of change"}
	case sameAttribute && !a.common && s.inSeveralResources(a):
		return agreement{strength: partial, reason: "same attribute and kind of change, as in several resources"}
	case sameAttribute && !a.common:
		return agreement{strength: weak, reason: "same attribute and kind of change, in another resource"}
	default:
		return conflict
	}
}

// inSeveralResources reports that more than one resource lately had this signature. For an
// attribute that means a bug in shared code, and for a message that the API says it of anything.
func (s *search) inSeveralResources(sig *signature) bool {
	var resources []term
	for _, slot := range last(s.postings.before(sig.anyResourceKey(), s.cutoff), perKey) {
		resources = append(resources, s.postings.entries[slot].resource)
	}
	return len(setOf(resources...)) > 1
}

func agreeOnPlan(a, b *signature) agreement {
	switch {
	case differ(a.resource, b.resource), a.attribute != b.attribute, a.changes.excludes(b.changes):
		return conflict
	case !slices.Equal(a.changes, b.changes), a.problem != b.problem, a.replaces != b.replaces:
		return agreement{strength: weak, reason: "same attribute changes in the plan, in another way"}
	case same(a.resource, b.resource) && len(a.changes) > 0:
		return agreement{strength: full, reason: sameChange}
	default:
		return agreement{strength: partial, reason: "same attribute changes in the plan"}
	}
}

// minCauseWords is the least that a message needs to stand alone. A shorter one,
// such as "context deadline exceeded", fits many bugs.
const minCauseWords = 5

const inAnotherResource = "same error, in another resource"

// agreeOnMessage compares the API's part of two messages (the cause), since providers reword
// their own part (the context) and change SDKs.
// A paste may be cut short, and an API's message may grow.
func (s *search) agreeOnMessage(a, b *signature, one, other *entry) agreement {
	ours, theirs := s.coverage(a.cause, b.cause, b.context), s.coverage(b.cause, a.cause, a.context)
	step, otherStep := a.context.without(one.resourceWords, other.resourceWords), b.context.without(one.resourceWords, other.resourceWords)
	sameContext := max(s.coverage(step, otherStep), s.coverage(otherStep, step)) >= mostWords
	// The provider's own line raised the subject's error, so the same words came from it too.
	sameLine := sameContext && one.raised && b.assumed
	switch {
	case a.codes.excludes(b.codes), differ(a.attribute, b.attribute), a.literals.diverges(b.literals):
		return conflict
	case max(ours, theirs) < mostWords && (a.inTitle || b.inTitle):
		return agreement{}
	case max(ours, theirs) < mostWords:
		return conflict
	case a.subjects.diverges(b.subjects):
		return aboutAnotherName
	case max(ours, theirs) < allWords, replacesKeyWord(a, b, one, other):
		return agreement{strength: weak, reason: "similar error"}
	case differ(a.resource, b.resource) && !sameLine:
		return agreement{strength: weak, reason: inAnotherResource}
	case one.titleNames.excludes(other.titleNames):
		return agreement{strength: weak, reason: "same error, for another argument"} // An API can refuse many arguments in the same words.
	}
	words := min(len(a.cause), len(b.cause))
	specific := words > 2 && (words >= minCauseWords || !one.manyCauses) && !s.inSeveralResources(a)
	switch {
	case !same(a.resource, b.resource) && !sameContext:
		return agreement{strength: partial, reason: "same error", specificMessage: specific}
	case words < minCauseWords && max(ours, theirs) < 1:
		return agreement{strength: weak, reason: "similar error"} // A short message has no word to spare.
	case words < minCauseWords && len(step) > 0 && len(otherStep) > 0 && !sameContext:
		return agreement{strength: weak, reason: "same error, in another step"}
	case words < minCauseWords && !same(a.attribute, b.attribute), one.manyCauses, s.inSeveralResources(a), min(ours, theirs) < mostWords && !sameContext:
		return agreement{strength: partial, reason: "same resource and error", specificMessage: specific}
	default:
		return agreement{strength: full, reason: "same resource and error"}
	}
}

// replacesKeyWord reports two messages that have different words in one place, where a reporter
// put that word in the title. The word is then the error's subject, and not an unmasked object name.
func replacesKeyWord(a, b *signature, one, other *entry) bool {
	ours, theirs := a.cause.without(b.cause, b.context), b.cause.without(a.cause, a.context)
	return len(ours) > 0 && len(theirs) > 0 && (ours.overlaps(one.topic) || theirs.overlaps(other.topic))
}
