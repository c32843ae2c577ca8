package similar

import (
	"slices"

	"github.com/tftriage/tftriage/triage/evidence"
)

// strength is how far two faults agree.
type strength int8

const (
	// conflicting faults are different bugs.
	conflicting strength = iota - 1
	// unknown means that there was nothing to compare.
	unknown
	// akin faults differ in a part that sometimes varies within one bug.
	akin
	// alike faults differ in nothing, but say too little to stand alone.
	alike
	// identical faults are one bug.
	identical
)

// agreement is the outcome of comparing faults.
type agreement struct {
	strength strength
	reason   string
}

var conflict = agreement{strength: conflicting}

// bestAgreement compares each pair of faults. Two reports conflict only when
// every pair that could be compared does.
func (s *search) bestAgreement(one, other *entry) agreement {
	var best agreement
	sameRelease := one.versions.overlaps(other.versions)
	for _, a := range one.faults {
		for _, b := range other.faults {
			a := a.placed(one, b.resource)
			found := s.agree(a, b.placed(other, a.resource), sameRelease)
			if found.strength > akin && a.form == rejected && one.titleNames.excludes(other.titleNames) {
				// An API can refuse many arguments in the same words.
				found = agreement{akin, "same error, for another argument"}
			}
			if found.strength != unknown && (best.strength == unknown || found.strength > best.strength) {
				best = found
			}
		}
	}
	return best
}

// placed moves an error that names no resource to the given one, if its issue blames that too.
func (f fault) placed(in *entry, resource term) fault {
	if f.assumed && in.resources.has(resource) && resource != 0 {
		f.resource = resource
	}
	return f
}

func (s *search) agree(a, b fault, sameRelease bool) agreement {
	switch {
	case a.form != b.form && (a.form == planned || b.form == planned):
		return agreement{} // One reporter may paste the plan, and another the error that follows.
	case a.form != b.form, a.literals.diverges(b.literals), a.inner.excludes(b.inner):
		return conflict
	case a.form == crashed:
		return agreeOnCrash(a, b, sameRelease)
	case a.form == rejected:
		return s.agreeOnMessage(a, b)
	case a.form == planned:
		return agreeOnPlan(a, b).within(a, b)
	default:
		return s.agreeOnProblem(a, b).within(a, b)
	}
}

// within weakens an agreement that rests on a path that was cut short, since one
// free-form object can hold many bugs.
func (found agreement) within(a, b fault) agreement {
	if found.strength > akin && (a.vague || b.vague) && same(a.attribute, b.attribute) && !same(a.spot, b.spot) {
		return agreement{akin, "a similar change inside the same attribute"}
	}
	return found
}

// agreeOnCrash goes by the top frame, since the message is generic and the
// resource that Terraform names is often a bystander.
func agreeOnCrash(a, b fault, sameRelease bool) agreement {
	otherLine := a.line != 0 && b.line != 0 && a.line != b.line
	switch {
	case differ(a.frame, b.frame), differ(a.problem, b.problem):
		return conflict
	case !same(a.frame, b.frame):
		return agreement{}
	case otherLine && sameRelease:
		return agreement{akin, "crashes in the same function, at another line"}
	case otherLine:
		// Lines move between releases, but a long function can hold several bugs.
		return agreement{alike, "crashes in the same function"}
	default:
		return agreement{identical, "crashes in the same function"}
	}
}

var hiddenValues = termOf(string(evidence.SensitiveValue))

// minSpread is how many earlier resources show that a fault is in shared code.
const minSpread = 2

func (s *search) agreeOnProblem(a, b fault) agreement {
	sameResource, sameAttribute := same(a.resource, b.resource), same(a.attribute, b.attribute)
	if a.problem != b.problem {
		if sameResource && sameAttribute && (a.problem == hiddenValues || b.problem == hiddenValues) {
			return agreement{alike, "same resource and attribute"}
		}
		return conflict
	}
	switch {
	case !slices.Equal(a.changes, b.changes) && !a.changes.overlaps(b.changes):
		if sameResource && sameAttribute && !a.changes.excludes(b.changes) {
			return agreement{akin, "same resource and attribute"}
		}
		return conflict
	case sameResource && sameAttribute:
		return agreement{identical, "same resource, attribute and kind of change"}
	case sameResource && !differ(a.attribute, b.attribute):
		return agreement{alike, "same resource and error"}
	case sameResource && len(a.changes) > 0:
		return agreement{akin, "same resource and kind of change, in another attribute"}
	case sameAttribute && !differ(a.resource, b.resource):
		return agreement{alike, "same attribute and kind of change"}
	case sameAttribute && !a.anywhere && s.resourcesWith(a) >= minSpread:
		return agreement{alike, "same attribute and kind of change, as in several resources"}
	case sameAttribute && !a.anywhere:
		return agreement{akin, "same attribute and kind of change, in another resource"}
	default:
		return conflict
	}
}

// resourcesWith counts the resources that lately had a fault's attribute and problem.
func (s *search) resourcesWith(f fault) int {
	var resources []term
	for _, slot := range last(s.postings.before(f.spreadKey(), s.horizon), perSignature) {
		resources = append(resources, s.postings.entries[slot].resource)
	}
	return len(setOf(resources...))
}

func agreeOnPlan(a, b fault) agreement {
	switch {
	case differ(a.resource, b.resource), a.attribute != b.attribute, a.changes.excludes(b.changes):
		return conflict
	case same(a.resource, b.resource) && a.changes.overlaps(b.changes):
		return agreement{identical, "same resource, attribute and kind of change"}
	case !slices.Equal(a.changes, b.changes), differ(a.problem, b.problem):
		return agreement{akin, "same attribute changes in the plan, in another way"}
	default:
		return agreement{alike, "same attribute changes in the plan"}
	}
}

const (
	// Two messages are the same when each holds sameMessage of the other, and
	// different when neither holds closeMessage.
	sameMessage  = 0.85
	closeMessage = 0.6
	// A message with fewer terms, such as "context deadline exceeded", fits many bugs.
	minTellingTerms = 6
)

func (s *search) agreeOnMessage(a, b fault) agreement {
	if a.codes.excludes(b.codes) || differ(a.attribute, b.attribute) {
		return conflict
	}
	ours, theirs := s.coverage(a.message, b.message), s.coverage(b.message, a.message)
	switch {
	case max(ours, theirs) < closeMessage && (a.fragment || b.fragment):
		return agreement{}
	case max(ours, theirs) < closeMessage:
		return conflict
	case same(a.resource, b.resource) && (a.fragment && ours >= sameMessage && theirs < sameMessage || b.fragment && theirs >= sameMessage && ours < sameMessage):
		return agreement{alike, "same resource and error"}
	case differ(a.resource, b.resource) && min(ours, theirs) < sameMessage:
		return conflict
	case differ(a.resource, b.resource):
		return agreement{akin, "same error, in another resource"}
	case min(ours, theirs) < sameMessage, a.resource != b.resource:
		return agreement{akin, "similar error"}
	case a.resource == 0:
		return agreement{alike, "same error"}
	case len(a.message) < minTellingTerms:
		return agreement{alike, "same resource and error"}
	default:
		return agreement{identical, "same resource and error"}
	}
}
