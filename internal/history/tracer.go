package history

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage"
)

// maxBackground bounds the pull requests that a trace lists without a claim.
const maxBackground = 8

// Tracer answers for the issues of one repository from a provider's history.
type Tracer struct {
	Provider *Repository
	// Upstream is the provider's OWNER/NAME when the issues are a module's.
	Upstream string
	// Module is that module's own clone, or nil.
	Module *Module
	// Open are the provider's open pull requests.
	Open []OpenPull
}

var _ triage.History = Tracer{}

// Trace finds the pull requests that bear on an issue, as of a moment.
func (t Tracer) Trace(ctx context.Context, reading triage.Reading, duplicates []triage.Match, at time.Time) (triage.Trace, error) {
	q := t.Provider.Query(ctx, at)
	c := q.gatherClues(reading, t.Upstream != "")
	var trace triage.Trace
	missing := soughtIn(c)
	introduced := q.introductions(c, missing)
	trace.Pulls = slices.Clone(introduced)
	if t.Upstream == "" {
		trace.Pulls = append(trace.Pulls, q.closingFixes(c, reading.Issue.Number, duplicates)...)
	}
	// What was never there, or is asked for, has no fix and no cause.
	if len(introduced) == 0 && c.isBug {
		q.readPlainAttributes(c)
		trace.Pulls = append(trace.Pulls, q.fixAndCauses(c, len(trace.Pulls)+len(missing) == 0)...)
	}
	trace.Pulls = append(trace.Pulls, q.openPulls(c, t.Open)...)
	trace.Pulls = arrange(append(trace.Pulls, q.background(c)...))
	if c.crash != nil && c.crash.site != nil {
		trace.CrashSite = c.crash.site
		trace.CrashSite.Repo = t.Upstream
	}
	for i := range trace.Pulls {
		trace.Pulls[i].Repo = t.Upstream
	}
	if err := q.Close(); err != nil {
		return triage.Trace{}, err
	}
	var err error
	if t.Module != nil && len(introduced) > 0 && !introduced[0].Removed {
		trace.LowMinimum, err = t.Module.lowMinimum(ctx, q.view, reading.Facts, missing, introduced[0].Release)
	}
	return trace, err
}

// arrange puts claims first, and keeps each pull request's first mention.
func arrange(pulls []triage.Pull) []triage.Pull {
	order := []triage.Relation{triage.Introduced, triage.Fix, triage.Cause, triage.OpenPull, triage.Background}
	slices.SortStableFunc(pulls, func(a, b triage.Pull) int {
		return slices.Index(order, a.Relation) - slices.Index(order, b.Relation)
	})
	seen, background := map[int]bool{0: true}, 0
	return slices.DeleteFunc(pulls, func(p triage.Pull) bool {
		if seen[p.Number] {
			return true
		}
		if seen[p.Number] = true; p.Relation == triage.Background {
			background++
		}
		return background > maxBackground
	})
}

// background tells the story of the attribute at issue.
func (q *Query) background(c *clues) []triage.Pull {
	if len(c.suspects) == 0 {
		return nil
	}
	s := c.suspects[0].scope
	current := q.schemaAt(s, s.position, q.majorAt(s.position))
	for _, attribute := range c.attributes {
		if len(current.Find(attribute)) == 0 || attr.IsCommon(attribute) {
			continue
		}
		var pulls []triage.Pull
		for _, e := range q.story(s, attribute) {
			if pull := q.backgroundPull(e); pull.Release != "" || !q.reverted(e.position) {
				pulls = append(pulls, pull)
			}
		}
		return pulls
	}
	return nil
}

// closingFixes finds a pull request that says it fixes the issue or a duplicate
// of it, and that the reporter does not have.
func (q *Query) closingFixes(c *clues, issue int, duplicates []triage.Match) []triage.Pull {
	if position, ok := q.closerOf(issue); ok && q.lacks(c, position) {
		return []triage.Pull{q.pull(position, triage.Fix, "says that it fixes this issue", c.reported)}
	}
	for _, duplicate := range duplicates {
		if position, ok := q.closerOf(duplicate.Number); ok && q.lacks(c, position) {
			return []triage.Pull{q.pull(position, triage.Fix, closesReason(duplicate.Number), c.reported)}
		}
	}
	return nil
}

func closesReason(issue int) string { return "says that it fixes #" + strconv.Itoa(issue) }

// closerOf finds the last pull request that says it fixes an issue and still
// stands. An earlier one evidently did not fix it.
func (v view) closerOf(issue int) (position int, ok bool) {
	for _, position := range slices.Backward(v.closers[issue]) {
		if position <= v.tip && v.Commits[position].Pull != 0 && !v.reverted(position) {
			return position, true
		}
	}
	return 0, false
}

// FixOf finds the merged pull request that says it closes an issue. A module's
// numbers mean nothing upstream, so it finds none there.
func (t Tracer) FixOf(_ context.Context, issue int, at time.Time) (triage.Pull, bool, error) {
	v := t.Provider.index.Load().asOf(at)
	position, ok := v.closerOf(issue)
	if !ok || t.Upstream != "" || len(v.Releases) == 0 {
		return triage.Pull{}, false, nil
	}
	return v.pull(position, triage.Fix, closesReason(issue), nil), true, nil
}

// Merged finds a merged pull request and its first release. It does not find one
// that has been reverted.
func (t Tracer) Merged(_ context.Context, number int, at time.Time) (triage.Pull, bool, error) {
	if t.Upstream != "" || number <= 0 {
		return triage.Pull{}, false, nil
	}
	v := t.Provider.index.Load().asOf(at)
	pull := triage.Pull{Number: number, Relation: triage.Fix, Reason: "is merged"}
	if position, ok := v.byPull[number]; ok && position <= v.tip {
		if v.reverted(position) {
			return triage.Pull{}, false, nil
		}
		pull.Release = v.firstRelease(position, nil).Name()
		return pull, true, nil
	}
	// A pull request against a release branch is on no other.
	for _, r := range v.released {
		if slices.ContainsFunc(r.Branch, func(side int) bool { return v.Side[side].Pull == number }) {
			pull.Release = r.Version
			return pull, true, nil
		}
	}
	return triage.Pull{}, false, nil
}

// LatestRelease returns the newest release as of a moment. An upstream's is not the module's.
func (t Tracer) LatestRelease(at time.Time) (string, bool) {
	if latest := t.Provider.index.Load().asOf(at).latestRelease(); latest != nil && t.Upstream == "" {
		return latest.Version, true
	}
	return "", false
}
