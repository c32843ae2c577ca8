package history

import (
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage"
)

// Pull describes the commit at a position, with its first release above another if one is given.
func (v view) Pull(position int, relation triage.Relation, reason string, above *record.Release) triage.Pull {
	return PullOf(&v.Commits[position], relation, reason, v.FirstRelease(position, above))
}

// PullOf describes a commit by its pull request, or else by its hash. The release may be nil.
func PullOf(c *record.Commit, relation triage.Relation, reason string, release *record.Release) triage.Pull {
	pull := triage.Pull{Number: c.Pull, Relation: relation, Reason: reason, Release: release.Name(), Subject: c.Title}
	if c.Pull == 0 {
		pull.Hash = c.Hash
	}
	return pull
}

// PositionOf finds a pull request that was merged into the default branch.
func (v view) PositionOf(pull int) (position int, ok bool) {
	position, ok = v.byPull[pull]
	return position, ok && position <= v.tip
}

// CloserOf finds the last commit that says it fixes an issue and was not reverted. Earlier
// ones evidently did not fix it.
func (v view) CloserOf(issue int) (position int, ok bool) {
	for _, position := range slices.Backward(v.closers[issue]) {
		if position <= v.tip && !v.Reverted(position) {
			return position, true
		}
	}
	return 0, false
}

// OnReleaseBranch finds a commit that was made on a release's own branch, and returns it
// with the first release that has it. That is nil if there is no such commit.
func (v view) OnReleaseBranch(wanted func(*record.Commit) bool) (triage.Pull, *record.Release) {
	for _, r := range v.released {
		for _, side := range r.Branch {
			if c := &v.Side[side]; wanted(c) {
				return PullOf(c, triage.Fix, "", r), r
			}
		}
	}
	return triage.Pull{}, nil
}

// LatestRelease returns the highest version that was tagged by a moment, or nil.
func (v view) LatestRelease(by time.Time) *record.Release {
	for _, r := range slices.Backward(v.released) {
		if !r.Time.After(by) {
			return r
		}
	}
	return nil
}

// PreviousMinor returns the last release before one's minor version, or nil.
func (v view) PreviousMinor(r *record.Release) *record.Release {
	for _, earlier := range slices.Backward(v.released) {
		if r != nil && earlier.Before(r) && [2]int(earlier.Number[:2]) != [2]int(r.Number[:2]) {
			return earlier
		}
	}
	return nil
}

// RevertTarget returns the position of the commit that a revert undid.
func (v view) RevertTarget(position int) (target int, ok bool) {
	target, ok = v.revertTargets[position]
	return target, ok
}
