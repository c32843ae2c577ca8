package eval

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/labels"
	"github.com/tftriage/tftriage/internal/replay"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// endOfTime is the moment as of which the truth is read.
var endOfTime = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// truth is what really happened to a file's issues.
type truth struct {
	repo string
	// clone is the repository's own, or nil. Only its index is read, which outlasts the query.
	clone  *history.Query
	opened map[int]time.Time
	// linked holds the pull requests that GitHub links as closing each issue.
	linked map[int][]int
	groups replay.Groups
	// marked holds the groups that have a mark, and oldest the first issue of each group in the file.
	marked map[int]bool
	oldest map[int]int
	// fixes is by issue, and groupFixes has each group's latest.
	fixes, groupFixes map[int]*fix
}

func readTruth(ctx context.Context, file issuefile.File, options analysis.Options) (*truth, error) {
	t := &truth{
		repo: options.Repo, linked: file.ClosedBy, opened: map[int]time.Time{}, groups: replay.Groups{}, marked: map[int]bool{},
		oldest: map[int]int{}, fixes: map[int]*fix{}, groupFixes: map[int]*fix{},
	}
	if own := options.Clones.Own.Repo; own != nil {
		t.clone = own.Query(ctx, endOfTime)
		if err := t.clone.Close(); err != nil {
			return nil, err
		}
	}
	for _, issue := range file.Issues {
		t.opened[issue.Number] = issue.CreatedAt
		t.groups.Join(issue.Number, markedAs(issue))
	}
	for _, issue := range file.Issues {
		group := t.groups.Of(issue.Number)
		t.oldest[group] = cmp.Or(t.oldest[group], issue.Number)
		t.marked[group] = t.marked[group] || markedAs(issue) != 0
		if f := t.readFix(issue); f != nil {
			t.fixes[issue.Number] = f
			if latest := t.groupFixes[group]; latest == nil || f.outranks(latest) {
				t.groupFixes[group] = f
			}
		}
	}
	return t, ctx.Err()
}

func markedAs(issue triage.Issue) int {
	if mark := issue.DuplicateMark; mark != nil && mark.Of > 0 && mark.Of != issue.Number {
		return mark.Of
	}
	return 0
}

// fixOf returns an issue's own fix, or else its group's. It is nil if neither is recorded.
func (t *truth) fixOf(number int) *fix {
	return cmp.Or(t.fixes[number], t.groupFixes[t.groups.Of(number)])
}

// subject is an issue with the truth needed to judge the claims about it.
type subject struct {
	*truth
	issue triage.Issue
	// kind is Request for a feature request, and otherwise Fix.
	kind Kind
	// original is the oldest issue of its group, or 0 if it is that one.
	original int
	fix      *fix
	// versions are those that the reporter is on.
	versions []string
	// release is the first with the fix that the reporter can upgrade to. It is empty
	// if there is none yet, or if the reporter has the fix already.
	release  string
	released time.Time
	hasFix   bool
}

func (t *truth) subjectOf(issue triage.Issue, report triage.Report) subject {
	s := subject{truth: t, issue: issue, kind: Fix, fix: t.fixOf(issue.Number)}
	if cmp.Or(labels.Kind(issue.Labels), report.Kind) == evidence.Feature {
		s.kind = Request
	}
	if oldest := t.oldest[t.groups.Of(issue.Number)]; oldest != issue.Number {
		s.original = oldest
	}
	for _, version := range report.Facts.OwnVersions() {
		if version != report.Versions.LastGood {
			s.versions = append(s.versions, version)
		}
	}
	if s.fix != nil && t.clone != nil {
		s.findRelease()
	}
	return s
}

// fixedBug is one bug with one fix, however many issues report it.
type fixedBug struct {
	group int
	fix   string
}

func (s subject) bug() fixedBug {
	if s.fix == nil {
		return fixedBug{}
	}
	return fixedBug{s.groups.Of(s.issue.Number), s.fix.String()}
}

func (c *TruthCount) count(s subject) {
	add := func(total *int, holds bool) {
		if holds {
			*total++
		}
	}
	add(&c.Duplicates, s.original != 0)
	add(&c.Labelled, len(s.issue.Labels) > 0)
	add(&c.Fixed, s.fix != nil)
	add(&c.Caused, s.fix != nil && len(s.fix.causes) > 0)
}

func reference(number int) string { return fmt.Sprintf("#%d", number) }

// changeName is how a claim and the truth both name a change.
func changeName(pull int, hash string) string {
	if pull != 0 {
		return reference(pull)
	}
	return fmt.Sprintf("%.10s", hash)
}
