// Package digest sums up a repository's week on one screen, and watches its releases.
//
// Compile triages the recent and the open issues as of the week's end, and keeps
// a few facts of each (collect.go). Each section is a function of those entries.
// CompileRelease does the same for the reports on one release (release.go), and
// alerts.go finds what should not wait for the week's end.
package digest

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/triage"
)

// Analyzer triages an issue as of a moment.
type Analyzer interface {
	Triage(ctx context.Context, issue triage.Issue, at time.Time) (triage.Report, error)
}

// Source is what a digest is made from.
type Source struct {
	// Issues come newest first.
	Issues iter.Seq2[triage.Issue, error]
	// Analyzer knows the repository's issues, but not its git history.
	Analyzer Analyzer
	// Tracer also knows the history. It is optional, and slower, so it sees only
	// the issues whose pull requests the digest can name.
	Tracer Analyzer
	// Release is the newest release at the week's start. Without it, the reports tell.
	Release string
	// Releases are known only from a clone. The key is OWNER/NAME for an upstream provider's,
	// and empty for the repository's own.
	Releases map[string]backlog.Releases
	// MayBeAnswered is optional. It speaks for an issue that shows no maintainer's
	// answer, since a source can lack comments, and a maintainer their badge.
	MayBeAnswered func(context.Context, triage.Issue) (bool, error)
}

// Digest is one week's findings.
type Digest struct {
	Week Week
	// Opened lists the week's new issues.
	Opened   []int
	Activity Activity

	trends      []trend
	regressions []bug
	recurring   []bug
	unanswered  []*entry
	shipped     []*entry
	returned    []*entry
}

// Activity is what the bot did with the week's new issues. Compile fills in what it would have
// done; a caller that has the record replaces that.
type Activity struct {
	Recorded  bool `json:"recorded"`
	Commented int  `json:"commented"`
	Silent    int  `json:"silent"`
	Corrected int  `json:"corrected"`
	// Votes is nil when the reactions to the bot's comments are not known.
	Votes *Votes `json:"votes,omitempty"`
}

// Votes are thumbs up and down.
type Votes struct {
	Up   int `json:"up"`
	Down int `json:"down"`
}

// Compile makes the digest of a week.
func Compile(ctx context.Context, source Source, week Week) (Digest, error) {
	c, err := collect(ctx, source, week)
	if err != nil {
		return Digest{}, err
	}
	d := Digest{Week: week, trends: trends(c), unanswered: unanswered(c), shipped: shipped(c), returned: returned(c)}
	d.regressions, d.recurring = sortBugs(c, source.Release)
	for _, e := range c.entries {
		if e.week != 0 {
			continue
		}
		d.Opened = append(d.Opened, e.number)
		if e.commented {
			d.Activity.Commented++
		}
	}
	d.Activity.Silent = len(d.Opened) - d.Activity.Commented
	if len(d.Opened) == 0 {
		// The rest would repeat the last digest.
		d.unanswered = nil
		d.shipped = slices.DeleteFunc(d.shipped, func(e *entry) bool { return !week.has(source.Releases[e.fix.Repo][e.fix.Release]) })
	}
	return d, nil
}

// Empty reports a week with no new issue, in which no open issue's fix shipped.
func (d Digest) Empty() bool { return len(d.Opened) == 0 && len(d.shipped) == 0 }

// NewestFirst makes a Source's Issues of a list that is oldest first.
func NewestFirst(issues []triage.Issue) iter.Seq2[triage.Issue, error] {
	return func(yield func(triage.Issue, error) bool) {
		for _, issue := range slices.Backward(issues) {
			if !yield(issue, nil) {
				return
			}
		}
	}
}
