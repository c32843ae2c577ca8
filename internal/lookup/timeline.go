package lookup

import (
	"slices"
	"sort"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage"
)

// timeline finds when something entered or left a repository. It bisects the tags' own
// trees, so feature flags, patch branches and reverts need no rules of their own.
type timeline struct {
	*history.Query
	has func(commit string) bool
}

// boundary is the place between two releases at which something came or went.
type boundary struct {
	// before is nil if after is the first release, and after is nil for the default branch.
	before, after *record.Release
}

// maxMajors bounds the major versions that a search for a removal goes back.
const maxMajors = 4

// addedAfter finds the first release after one that lacks the thing, or else the default branch.
func (t timeline) addedAfter(lacking *record.Release) (boundary, bool) {
	releases := t.Released()
	low := slices.Index(releases, lacking)
	for i := low + 1; i < len(releases); i++ {
		if !endsMajor(releases, i) {
			continue
		}
		if t.has(releases[i].Commit) {
			return t.bisect(low, i, true), true
		}
		low = i
	}
	latest := releases[len(releases)-1]
	return boundary{before: latest}, t.Tip() > latest.Base && t.has(t.Commits[t.Tip()].Hash) && !t.has(t.Commits[max(latest.Base, 0)].Hash)
}

// addedBy finds where the unbroken run of releases began that ends with one that has the thing.
func (t timeline) addedBy(having *record.Release) boundary {
	releases := t.Released()
	high := slices.Index(releases, having)
	for i := high - 1; i >= 0; i-- {
		// An old line can get a backport, so the start of each major version is tried too.
		if i > 0 && !endsMajor(releases, i) && !endsMajor(releases, i-1) {
			continue
		}
		if !t.has(releases[i].Commit) {
			return t.bisect(i, high, true)
		}
		high = i
	}
	return boundary{after: releases[0]}
}

// removedBy finds the release that dropped the thing, up to one that lacks it. It tries a
// release that is said to work, then those 1, 4 and 16 back, and the ends of major versions.
func (t timeline) removedBy(lacking, lastGood *record.Release) (boundary, bool) {
	releases := t.Released()
	start := slices.Index(releases, lacking)
	high, majors := start, 0
	for i := start - 1; i >= 0 && majors < maxMajors; i-- {
		if endsMajor(releases, i) {
			majors++
		} else if releases[i] != lastGood && (majors > 0 || !slices.Contains([]int{1, 4, 16}, start-i)) {
			continue
		}
		if t.has(releases[i].Commit) {
			// Most removals come with a major version.
			if endsMajor(releases, i) && !t.has(releases[i+1].Commit) {
				high = i + 1
			}
			return t.bisect(i, high, false), true
		}
		high = i
	}
	return boundary{}, false
}

func endsMajor(releases []*record.Release, i int) bool {
	return i == len(releases)-1 || releases[i].Number[0] != releases[i+1].Number[0]
}

// bisect takes two indexes of releases, of which only the higher gives the wanted answer.
func (t timeline) bisect(low, high int, want bool) boundary {
	releases := t.Released()
	i := low + 1 + sort.Search(high-low-1, func(i int) bool { return t.has(releases[low+1+i].Commit) == want })
	return boundary{releases[i-1], releases[i]}
}

// laterCommits lists where addedAfter looks first: the end of each major version from a
// release on, and the default branch.
func laterCommits(q *history.Query, from *record.Release) []string {
	var commits []string
	for i, r := range q.Released() {
		if from.Before(r) && endsMajor(q.Released(), i) {
			commits = append(commits, r.Commit)
		}
	}
	if q.Tip() >= 0 {
		commits = append(commits, q.Commits[q.Tip()].Hash)
	}
	return commits
}

// commitAt finds the commit that made a boundary, or returns nil. It tries those to a
// likely file first, which saves most of the reading.
func (t timeline) commitAt(b boundary, added bool, likelyFile string) *record.Commit {
	low, high := -1, t.Tip()
	if b.after != nil {
		high = min(high, slices.Max(append([]int{b.after.Base}, b.after.Picked...)))
	}
	if b.before != nil {
		low = min(b.before.Base, high)
	}
	changed := func(position int) bool { return position >= 0 && t.has(t.Commits[position].Hash) == added }
	var likely, all []int
	for position := low + 1; position <= high; position++ {
		all = append(all, position)
		if slices.ContainsFunc(t.Commits[position].Edits, func(e git.Edit) bool { return e.Path == likelyFile }) {
			likely = append(likely, position)
		}
	}
	// The earlier release's branch may have reverted a change that is older than its base.
	var older []int
	for position := max(0, low-maxReverted); position <= low; position++ {
		older = append(older, position)
	}
	for _, positions := range [][]int{likely, all, older} {
		i := sort.Search(len(positions), func(i int) bool { return changed(positions[i]) })
		if i < len(positions) && !changed(positions[i]-1) {
			return &t.Commits[positions[i]]
		}
	}
	if b.after != nil {
		branch := slices.Clone(b.after.Branch)
		slices.SortStableFunc(branch, func(a, b int) int { return t.Side[a].Time.Compare(t.Side[b].Time) })
		if i := sort.Search(len(branch), func(i int) bool { return t.has(t.Side[branch[i]].Hash) == added }); i < len(branch) && !changed(high) {
			return &t.Side[branch[i]]
		}
	}
	return nil
}

// maxReverted is how many commits before a release's base are searched.
const maxReverted = 500

// pullOf describes the commit that made a boundary.
func pullOf(commit *record.Commit, b boundary, ruleID, reason, repo string) triage.Pull {
	pull := history.PullOf(commit, triage.Introduced, reason, b.after)
	pull.Repo, pull.Rule = repo, ruleID
	return pull
}
