package replay

import (
	"slices"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/triage"
)

// policy asks package reconcile, as the App does, whether each new issue gets its comment.
type policy struct {
	settings config.Settings
	// posts are the times of the comments within reconcile.LimitWindow.
	posts []time.Time
	// overLimit counts the comments that comment.daily_limit held back.
	overLimit int
}

// apply takes the comment out of a report if the App would not have posted it. Issues
// come oldest first.
func (p *policy) apply(issue triage.Issue, report triage.Report) triage.Report {
	p.posts = slices.DeleteFunc(p.posts, func(at time.Time) bool { return issue.CreatedAt.Sub(at) >= reconcile.LimitWindow })
	in := reconcile.Input{
		Issue:    reconcile.Issue{Number: issue.Number, Author: reconcile.Author{User: issue.Author}, CreatedAt: issue.CreatedAt, Labels: issue.Labels},
		State:    reconcile.State{SeenOpening: true, Changed: true},
		Settings: p.settings, RecentPosts: len(p.posts), Details: &reconcile.Details{},
	}
	in.Settings.Mode = config.Live // A replay shows what going live would do.
	plan := in.Plan(&reconcile.Analysis{Report: report})
	switch {
	case !plan.Posts():
		report.Comment = ""
	case p.settings.Comment.DailyLimit > 0:
		p.posts = append(p.posts, issue.CreatedAt)
	}
	if plan.OverLimit {
		p.overLimit++
	}
	return report
}
