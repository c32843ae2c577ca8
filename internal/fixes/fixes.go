// Package fixes decides which change fixed or caused a report. Package lookup has
// placed the report in the provider's code, and package history says what changed there.
//
// The work on one issue is a search (search.go):
//
//   - Gather its facts: the reporter's releases (releases.go), the failing line
//     (site.go), and its attributes, symptom and words (wording.go).
//   - List the commits that changed that code, each with its evidence
//     (candidate.go, examine.go).
//   - Apply the named rules, of which the first that holds makes the claim: for a fix
//     (closing.go, and fix_rules.go with code_rules.go and likeness_rules.go), a cause
//     (cause_rules.go) and an open pull request (open_pulls.go). The other candidates
//     are background, in order of relevance.
package fixes

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/triage"
)

// Limits on the pull requests that a trace lists without a claim.
const (
	maxLikely     = 3
	maxBackground = 8
)

// Tracer answers for the issues of one repository from a clone's history.
type Tracer struct {
	Repo *history.Repository
	// Upstream is the clone's OWNER/NAME when the issues are those of a module that uses it.
	Upstream string
	// Open are the clone's open pull requests.
	Open []OpenPull
}

var _ triage.History = Tracer{}

// Trace finds the pull requests that bear on an issue, as of a moment.
func (t Tracer) Trace(ctx context.Context, reading triage.Reading, duplicates []triage.Match, at time.Time) (triage.Trace, error) {
	s := newSearch(t.Repo.Query(ctx, at), reading, at, t.Upstream != "")
	var pulls []triage.Pull
	if t.Upstream == "" && !slices.ContainsFunc(reading.Lookup.Pulls, isFix) {
		pulls = s.closingFix(duplicates)
	}
	// A feature request, or a name that the provider never had, has no fix and no cause.
	if s.isBug() && !reading.Lookup.Missing {
		pulls = append(pulls, s.fixAndCause(len(pulls) == 0 && !slices.ContainsFunc(reading.Lookup.Pulls, isFix))...)
	}
	pulls = arrange(slices.Concat(pulls, s.openPulls(t.Open), s.attributeHistory()))
	for i := range pulls {
		pulls[i].Repo = t.Upstream
	}
	if err := s.Close(); err != nil {
		return triage.Trace{}, err
	}
	return triage.Trace{Pulls: pulls}, nil
}

func isFix(p triage.Pull) bool { return p.Relation == triage.Fix }

// fixAndCause finds the fix, the cause, and the changes that come nearest to being either.
func (s *search) fixAndCause(mayClaimFix bool) []triage.Pull {
	later, earlier := s.laterCandidates(), s.earlierCandidates()
	var pulls []triage.Pull
	cause := s.findCause(earlier)
	if cause.candidate != nil {
		pulls = append(pulls, s.claim(cause, triage.Cause, s.good))
	}
	fix := s.findFix(later, cause)
	if fix.candidate != nil && mayClaimFix {
		pulls = append(pulls, s.claim(fix, triage.Fix, s.newest))
	}
	known := fix.candidate != nil || !mayClaimFix
	likely := slices.DeleteFunc(slices.Concat(later, earlier), func(c *candidate) bool {
		return c == cause.candidate || c == fix.candidate && mayClaimFix || !s.isWorthListing(c, known)
	})
	slices.SortStableFunc(likely, func(a, b *candidate) int { return cmp.Compare(b.relevance(), a.relevance()) })
	for _, c := range likely[:min(len(likely), maxLikely)] {
		above := s.good
		if s.lacks(c.position) {
			above = s.newest
		}
		pulls = append(pulls, s.pullOf(c, triage.Background, s.describe(c), above))
	}
	return pulls
}

// isWorthListing keeps changes to other parts of the resource out of the background. One
// that shares nothing with the issue must be recent, and could still be its fix or cause.
func (s *search) isWorthListing(c *candidate, fixKnown bool) bool {
	switch {
	case c.suspect && !fixKnown && c.change.Size() > 0 && !c.isMechanical():
		return true // it changed a type in the report, in the release that broke it
	case c.relevance() < minRelevance:
		return false
	case c.attribute != "" || c.atSite.Size() > 0 && s.site.crash || c.suspect && s.good != nil:
		return true
	case fixKnown:
		return false
	case c.agreements() > 0 || c.sharesKeywords():
		return true
	case s.mayLack(c.position):
		return !c.otherAttribute && (c.near || c.firstFix) && (c.isFix || len(s.attributes) == 0)
	}
	return c.near && (s.regression || s.isFresh())
}

// attributeHistory lists the changes to the first attribute that has any, those nearest the
// reporter's release first. It lists none for a located crash, where the failing line says more.
func (s *search) attributeHistory() []triage.Pull {
	if s.subject == nil || s.site != nil && s.site.crash {
		return nil
	}
	around := s.Tip()
	if s.newest != nil {
		around = s.newest.Base
	}
	for _, attribute := range s.attributes {
		if attr.IsCommon(attribute) {
			continue
		}
		if pulls := s.AttributePulls(s.subject, attribute, around); len(pulls) > 0 {
			return pulls
		}
	}
	return nil
}

// arrange puts claims first, and keeps each change's first mention.
func arrange(pulls []triage.Pull) []triage.Pull {
	order := []triage.Relation{triage.Fix, triage.Cause, triage.OpenPull, triage.Background}
	slices.SortStableFunc(pulls, func(a, b triage.Pull) int { return slices.Index(order, a.Relation) - slices.Index(order, b.Relation) })
	var kept []triage.Pull
	background := 0
	for _, pull := range pulls {
		if slices.ContainsFunc(kept, func(p triage.Pull) bool { return p.Number == pull.Number && p.Hash == pull.Hash }) {
			continue
		}
		if background += count(pull.Relation == triage.Background); background <= maxBackground {
			kept = append(kept, pull)
		}
	}
	return kept
}

// count says how many of some conditions hold.
func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
