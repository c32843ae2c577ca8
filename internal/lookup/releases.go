package lookup

import (
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxReleasesTraced is how many releases, the newest, a stack trace is tried against.
const maxReleasesTraced = 150

// findReleases sets the candidates. It leaves none if the reporter is on a version that
// the clone does not have, since facts about any other release could mislead.
func (q *query) findReleases() {
	stated, unknown := q.statedReleases()
	switch {
	case unknown:
		return
	case len(stated) > 0:
		q.candidates, q.placed = stated[len(stated)-1:], true
	default:
		q.candidates = q.releasedWhenOpened()
		q.narrowByConstraint()
		q.narrowByTrace()
		q.narrowByObject()
	}
	if len(q.candidates) > 0 {
		q.settleMode()
		q.settleName()
	}
}

// versions are those that the issue gives, unless they are another provider's.
func (q *query) versions() evidence.Versions {
	if q.facts.Provider != "" && !q.isOurs(q.facts.Provider) {
		return evidence.Versions{}
	}
	return q.facts.Versions
}

// statedReleases returns the releases that the issue names, lowest first. It reports as
// unknown a pre-release or a version that the clone lacks, unless a newer release is named too.
func (q *query) statedReleases() (stated []*record.Release, unknown bool) {
	var newest *version.Version
	for _, name := range q.versions().Provider {
		parsed, err := version.NewVersion(name)
		if err != nil {
			continue
		}
		r := q.FindRelease(name)
		if r != nil {
			stated = append(stated, r)
		}
		if newest == nil || parsed.GreaterThan(newest) {
			newest, unknown = parsed, r == nil
		}
	}
	slices.SortFunc(stated, func(a, b *record.Release) int { return slices.Compare(a.Number[:], b.Number[:]) })
	return stated, unknown
}

func (q *query) releasedWhenOpened() []*record.Release {
	opened := q.reading.Issue.CreatedAt
	return slices.DeleteFunc(slices.Clone(q.Released()), func(r *record.Release) bool { return !opened.IsZero() && r.Time.After(opened) })
}

// narrow keeps the candidates that fit, if that is some of them and not all.
func (q *query) narrow(fitting []*record.Release, reason string) {
	if len(fitting) == 0 || len(fitting) == len(q.candidates) {
		return
	}
	if earlier := q.result.Releases; earlier != nil {
		reason = earlier.Reason + " and " + reason
	}
	q.candidates, q.placed = fitting, true
	q.result.Releases = &triage.ReleaseRange{From: fitting[0].Version, To: fitting[len(fitting)-1].Version, Reason: reason}
}

// farFuture passes only a constraint without an upper bound.
var farFuture = version.Must(version.NewVersion("99999.0.0"))

func (q *query) narrowByConstraint() {
	constraint, err := version.NewConstraint(q.versions().Constraint)
	if err != nil {
		return
	}
	allowed := slices.DeleteFunc(slices.Clone(q.candidates), func(r *record.Release) bool {
		v, ok := record.ParseVersion(r.Version)
		return !ok || !constraint.Check(v)
	})
	if len(allowed) == 0 || constraint.Check(farFuture) {
		// A minimum alone places nobody, and a constraint that nothing meets is for a release that the clone lacks.
		q.candidates = allowed
		return
	}
	q.narrow(allowed, "the version constraint")
}

// narrowByTrace keeps the releases in which the frames are on lines that fit them.
func (q *query) narrowByTrace() {
	if len(q.candidates) == 0 {
		return
	}
	fitting, _ := q.fittingTrace(q.candidates)
	// If the oldest release that was tried fits, older ones may too.
	if tried := len(q.candidates) - maxReleasesTraced; len(fitting) > 0 && (tried <= 0 || fitting[0] != q.candidates[tried]) {
		q.narrow(fitting, "the lines in the stack trace")
	}
}

// fittingTrace returns those of some releases that the pasted trace fits best, and how
// many of its calls they confirm.
func (q *query) fittingTrace(releases []*record.Release) (fitting []*record.Release, calls int) {
	trace, ok := q.trace()
	if !ok || len(trace.Frames) == 0 || trace.Frames[0].Line == 0 || trace.Frames[0].Function == "" || trace.Frames[0].InBeta() {
		return nil, 0
	}
	trace = q.code().Resolve(trace)
	for _, r := range releases[max(0, len(releases)-maxReleasesTraced):] {
		fit, ok := q.ProviderAt(r.Commit).Fit(trace)
		if ok && fit.Calls > calls {
			fitting, calls = nil, fit.Calls
		}
		if ok && fit.Calls == calls {
			fitting = append(fitting, r)
		}
	}
	return fitting, calls
}
