package eval

import (
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/similar"
	"github.com/tftriage/tftriage/triage"
)

// fix is what the repository records of the change that ended an issue.
type fix struct {
	// issue is the one that it is recorded for.
	issue int
	// names are those by which a claim may call it: a merge has its own number, and those of
	// the pull requests inside it. There are none if only the release is known.
	names []string
	// position is its place on the default branch, or -1.
	position int
	// release is the one that has it, where position cannot tell.
	release *record.Release
	// merged is zero if the clone does not have it. If only the release is known, it is the
	// time of the release before, after which the fix could have been merged on any day.
	merged time.Time
	// causes name the changes that brought the bug in.
	causes []string
}

func (f *fix) String() string {
	if len(f.names) == 0 {
		return "a change in " + f.release.Version
	}
	return f.names[0]
}

// outranks prefers a known change to a release, and then the later one.
func (f *fix) outranks(other *fix) bool {
	if known := len(f.names) > 0; known != (len(other.names) > 0) {
		return known
	}
	return f.merged.After(other.merged)
}

func (f *fix) isAlso(other *fix) bool {
	return slices.ContainsFunc(f.names, func(name string) bool { return slices.Contains(other.names, name) })
}

// readFix finds what closed an issue. A maintainer's comment outranks a commit that says
// "Fixes #N", which was written before anyone knew that it worked. An open issue has no fix.
func (t *truth) readFix(issue triage.Issue) *fix {
	pull, release, closed := similar.StatedFix(t.repo, issue)
	// "Closed by #N" can name another issue.
	if _, isIssue := t.opened[pull]; isIssue {
		pull = 0
	}
	if pull == 0 {
		pull = t.lastMerged(t.linked[issue.Number])
	}
	var f *fix
	switch {
	case !closed:
	case t.clone == nil && pull != 0:
		f = &fix{names: []string{reference(pull)}, position: -1}
	case t.clone != nil:
		f = t.findFix(issue, pull, release)
	}
	if f != nil {
		f.issue, f.causes = issue.Number, t.readCauses(issue, f)
	}
	return f
}

// lastMerged picks the pull request that was merged last and not reverted, or 0.
func (t *truth) lastMerged(pulls []int) (last int) {
	if t.clone == nil {
		return 0
	}
	latest := -1
	for _, pull := range pulls {
		if position, ok := t.clone.PositionOf(pull); ok && position > latest && !t.clone.Reverted(position) && t.fixAt(position) != nil {
			last, latest = pull, position
		}
	}
	return last
}

func (t *truth) findFix(issue triage.Issue, pull int, release string) *fix {
	if position, ok := t.clone.PositionOf(pull); ok && !t.clone.Reverted(position) {
		return t.fixAt(position)
	}
	// A commit that is older than the issue must have meant that number in another repository.
	if position, ok := t.clone.CloserOf(issue.Number); ok && t.clone.Commits[position].Time.After(issue.CreatedAt) {
		return t.fixAt(position)
	}
	var commit *record.Commit
	_, onBranch := t.clone.OnReleaseBranch(func(c *record.Commit) bool {
		commit = c
		return pull != 0 && c.Pull == pull || slices.Contains(c.Closes, issue.Number) && c.Time.After(issue.CreatedAt)
	})
	if onBranch != nil {
		return &fix{names: namesOf(commit), position: -1, release: onBranch, merged: commit.Time}
	}
	if r := t.clone.FindRelease(release); r != nil {
		if previous := t.clone.LatestRelease(r.Time.Add(-time.Second)); previous != nil {
			return &fix{position: -1, release: r, merged: previous.Time.Add(time.Second)}
		}
	}
	return nil
}

// fixAt returns nil for a change to a provider's docs or tests alone, which fixed no bug in its code.
func (t *truth) fixAt(position int) *fix {
	commit := &t.clone.Commits[position]
	if len(commit.Edits) == 0 && t.clone.IsProvider() {
		return nil
	}
	return &fix{names: namesOf(commit), position: position, merged: commit.Time}
}

func namesOf(commit *record.Commit) []string {
	names := []string{changeName(commit.Pull, commit.Hash)}
	for _, inner := range commit.Inner {
		names = append(names, reference(inner))
	}
	return names
}

// readCauses finds the change that the fix reverts, and those that it or a maintainer blames.
func (t *truth) readCauses(issue triage.Issue, f *fix) []string {
	if t.clone == nil {
		return nil
	}
	var causes []string
	var blamed []int
	if f.position >= 0 {
		if target, ok := t.clone.RevertTarget(f.position); ok {
			causes = namesOf(&t.clone.Commits[target])
		}
		commit := &t.clone.Commits[f.position]
		blamed = similar.StatedCauses(commit.Title + "\n" + commit.Body)
	}
	for _, comment := range issue.Comments {
		if comment.Author.Maintainer {
			blamed = append(blamed, similar.StatedCauses(comment.Body)...)
		}
	}
	for _, pull := range blamed {
		position, ok := t.clone.PositionOf(pull)
		if ok && position != f.position && t.clone.Commits[position].Time.Before(issue.CreatedAt) && !slices.Contains(causes, reference(pull)) {
			causes = append(causes, namesOf(&t.clone.Commits[position])...)
		}
	}
	return causes
}

// findRelease places the fix against the reporter's version. A fix that was copied to a
// patch branch has a first release on each branch.
func (s *subject) findRelease() {
	var reported *record.Release
	for _, version := range s.versions {
		if r := s.clone.FindRelease(version); r != nil && (reported == nil || reported.Before(r)) {
			reported = r
		}
	}
	first := s.fix.release
	if s.fix.position >= 0 {
		first = s.clone.FirstRelease(s.fix.position, reported)
		s.hasFix = reported != nil && s.clone.Holds(reported, s.fix.position)
	} else {
		s.hasFix = reported != nil && first != nil && !reported.Before(first)
	}
	if first != nil && !s.hasFix {
		s.release, s.released = first.Version, first.Time
	}
}

// saysItCloses reports a change that claims to close an issue, whether or not it was the last to.
func (t *truth) saysItCloses(pull, issue int) bool {
	if slices.Contains(t.linked[issue], pull) {
		return true
	}
	if t.clone == nil {
		return false
	}
	position, ok := t.clone.PositionOf(pull)
	return ok && slices.Contains(t.clone.Commits[position].Closes, issue)
}
