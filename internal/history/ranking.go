package history

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage"
)

const (
	// maxExamined bounds the commits compared with an issue, oldest first.
	maxExamined = 250
	// likelyScore is the least for which a commit is listed at all.
	likelyScore = 4
	maxLikely   = 3
	maxCauses   = 2
)

// fixAndCauses finds the fix, the causes, and the changes that come near to being either.
func (q *Query) fixAndCauses(c *clues, mayClaimFix bool) []triage.Pull {
	type ranked struct {
		pull  triage.Pull
		score float64
	}
	var pulls []triage.Pull
	var likely []ranked
	later := q.laterCandidates(c)
	earlier := q.earlierCandidates(c)
	if fix, reason := q.provenFix(c, later); fix != nil && mayClaimFix {
		pulls = append(pulls, q.pull(fix.position, triage.Fix, reason, c.reported))
	} else if revert, ok := q.revertOfCause(c, earlier); ok && mayClaimFix {
		reason := "reverted #" + strconv.Itoa(q.Commits[earlier[0].position].Pull) + ", the likely cause"
		pulls = append(pulls, q.pull(revert, triage.Fix, reason, c.reported))
	}
	for _, k := range later[:min(len(later), maxLikely)] {
		likely = append(likely, ranked{q.pull(k.position, triage.Background, k.describe(c), c.reported), k.score})
	}
	for i, k := range earlier[:min(len(earlier), maxLikely)] {
		if i < maxCauses && q.isLikelyCause(c, k, earlier) {
			pulls = append(pulls, q.pull(k.position, triage.Cause, k.describeCause(c), c.good))
		} else {
			likely = append(likely, ranked{q.pull(k.position, triage.Background, k.describe(c), c.good), k.score})
		}
	}
	slices.SortStableFunc(likely, func(a, b ranked) int { return cmp.Compare(b.score, a.score) })
	for _, l := range likely {
		pulls = append(pulls, l.pull)
	}
	return pulls
}

// touching lists, in order, the pull requests after a position that changed a
// suspect's code or the crashing function, or whose words name an attribute.
func (q *Query) touching(c *clues, after, until int, wanted func(position int) bool) []int {
	var positions []int
	for _, s := range c.suspects {
		positions = append(positions, s.scope.touched(kin, after)...)
		for _, position := range s.scope.touched(shared, after) {
			if q.says(position, s.scope.typ) {
				positions = append(positions, position)
			}
		}
	}
	if c.crash != nil {
		positions = append(positions, c.crash.scope.touched(kin, after)...)
	}
	// A fix in the provider's own configuration, or in code that a scope missed.
	for position := after + 1; position <= until; position++ {
		if len(q.Commits[position].Edits) > 0 && (len(c.suspects) > 0 && q.says(position, c.suspects[0].scope.typ) ||
			slices.ContainsFunc(c.attributes, func(a string) bool { return strings.Contains(attr.Leaf(a), "_") && q.says(position, attr.Leaf(a)) })) {
			positions = append(positions, position)
		}
	}
	slices.Sort(positions)
	return slices.DeleteFunc(slices.Compact(positions), func(position int) bool {
		return position > until || q.Commits[position].Pull == 0 || !wanted(position)
	})
}

func (v view) says(position int, name string) bool {
	c := &v.Commits[position]
	return hasName(c.Title, name) || slices.ContainsFunc(v.notes(position), func(n record.Note) bool { return hasName(n.Text, name) })
}

// laterCandidates ranks the standing changes that the reporter does not have.
func (q *Query) laterCandidates(c *clues) []*candidate {
	from := cmp.Or(c.reported, c.newestThen)
	if from == nil {
		return nil
	}
	positions := q.touching(c, slices.Min(append([]int{from.Base + 1}, from.Dropped...))-1, q.tip, func(position int) bool {
		return q.lacks(c, position) && !q.reverted(position) && !q.undoesUnseen(c, position)
	})
	return q.rank(c, positions[:min(len(positions), maxExamined)], func(k *candidate) float64 {
		if k.suspect != nil && !k.suspect.blamed {
			return -100
		}
		years := q.Commits[k.position].Time.Sub(from.Time).Hours() / 24 / 365
		return 2*float64(count(k.isFix)) - 2*float64(count(k.isFeature)) + 2.5*float64(count(k.shared != 0)) +
			3*float64(count(k.cures(c))) + 3*float64(count(k.acceptsValue)) + 2.5*float64(count(k.undoesRegression)) - min(years, 3)
	})
}

// undoesUnseen reports the revert of a change that the reporter never had.
func (v view) undoesUnseen(c *clues, position int) bool {
	target, isRevert := v.revertTargets[position]
	return isRevert && v.lacks(c, target)
}

// earlierCandidates ranks the changes that reached the reporter since the last good
// release. Without one, that is in their minor release or, less likely, the two before.
func (q *Query) earlierCandidates(c *clues) []*candidate {
	if c.earliest == nil {
		return nil
	}
	previous := q.previousMinor(c.earliest)
	from := cmp.Or(c.good, q.previousMinor(q.previousMinor(previous)), q.previousMinor(previous), previous)
	if from == nil {
		return nil
	}
	until := min(q.tip, slices.Max(append([]int{c.earliest.Base}, c.earliest.Picked...)))
	positions := q.touching(c, slices.Min(append([]int{from.Base + 1}, from.Dropped...))-1, until, func(position int) bool {
		return q.holds(c.earliest, position) && !q.holds(from, position)
	})
	return q.rank(c, positions[max(0, len(positions)-maxExamined):], func(k *candidate) float64 {
		return 2.5*float64(count(c.regression)) + float64(count(q.isFresh(c))) + float64(min(k.others, 2)) -
			2.5*float64(count(!q.inWindow(c, k.position)))
	})
}

// previousMinor returns the last release before one's minor version, or nil.
func (v view) previousMinor(r *record.Release) *record.Release {
	for _, earlier := range slices.Backward(v.released) {
		if r != nil && earlier.Before(r) && [2]int(earlier.Number[:2]) != [2]int(r.Number[:2]) {
			return earlier
		}
	}
	return nil
}

// inWindow reports that a commit came after the last good release, or else in the reported one.
func (v view) inWindow(c *clues, position int) bool {
	return c.good != nil || !v.holds(v.previousMinor(c.earliest), position)
}

// isFresh reports that the issue came soon after the release that it is about.
func (v view) isFresh(c *clues) bool { return c.opened.Before(c.earliest.Time.AddDate(0, 0, 21)) }

// rank scores commits by their ties to the issue, plus a bias for what is sought.
func (q *Query) rank(c *clues, positions []int, bias func(*candidate) float64) []*candidate {
	var ranked []*candidate
	for _, position := range positions {
		k := q.examine(c, position)
		// Words alone can be about another resource's attribute of the same name.
		if k.effect == nil && k.crash == untouched && !k.named && (len(c.facts.Resources) > 0 || !q.isProviderWide(position)) {
			continue
		}
		if k.score = k.ties(&q.Commits[position]) + bias(k); k.score >= likelyScore {
			ranked = append(ranked, k)
		}
	}
	slices.SortStableFunc(ranked, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
	return ranked
}

// isProviderWide reports a commit that changed no resource's or data source's file.
func (v view) isProviderWide(position int) bool {
	for _, edit := range v.Commits[position].Edits {
		if strings.Contains(edit.Path, "resource") || strings.Contains(edit.Path, "/service") || dataSourceFile.MatchString(edit.Path) {
			return false
		}
	}
	return true
}

func (k *candidate) ties(commit *record.Commit) float64 {
	score := 0.0
	add := func(tied bool, points float64) {
		if tied {
			score += points
		}
	}
	if k.effect != nil {
		score += [...]float64{shared: 0, kin: 1.5, own: 2.5}[k.effect.closeness]
		add(!k.suspect.blamed, -1)
		add(k.effect.mechanical, -2)
	}
	add(k.named, 1.5)
	add(len(commit.Edits) > 20, -0.5)
	weight := 1.0
	if attr.IsCommon(k.attribute) {
		weight = 0.4
	}
	add(k.saysAttribute, 4*weight)
	add(len(k.schemaChanges) > 0, 3*weight)
	add(k.usesAttribute, 2*weight)
	add(k.saysAnotherAttribute && !k.saysAttribute, -0.5)
	score += [...]float64{untouched: 0, inFunction: 3, nearLine: 6, onLine: 9}[k.crash]
	add(k.code != "", 5)
	add(k.quotesError, 3)
	return score + 1.5*float64(min(k.words, 3))
}
