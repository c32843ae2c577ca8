package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// A comment keeps the value of comment.when under which it was written, so that neither a
// new default nor a changed setting rewrites it. A hidden note in its text holds that value.

func layoutNote(when config.When) string { return "\n\n<!-- when: " + string(when) + " -->" }

// layoutOf returns "" for a comment from before comment.when, which has the layout of "classified".
func layoutOf(c *gh.Comment) config.When {
	for _, when := range []config.When{config.WhenFindings, config.WhenClassified} {
		if strings.Contains(c.Body, strings.TrimSpace(layoutNote(when))) {
			return when
		}
	}
	return ""
}

// report analyses the issue, with the comment settings that suit its thread. It leaves
// them in r.settings. A command starts afresh, and gets even a class with stock advice.
func (r *issueRun) report(ctx context.Context, current post, commanded bool) (triage.Report, error) {
	settings, posted := &r.settings.Comment, current.comment
	settings.When = cmp.Or(settings.When, config.WhenFindings)
	if !commanded && posted != nil {
		settings.When = cmp.Or(layoutOf(posted), config.WhenClassified)
	}
	if !commanded && r.underDiscussion() && (posted == nil || !comment.Asks(posted.Body)) {
		settings.Hide = append(slices.Clip(settings.Hide), config.SectionRequest)
	}
	report, err := r.analyze(ctx, posted != nil)
	if err == nil && commanded && report.Comment == "" && len(report.Classes) > 0 {
		settings.When = config.WhenClassified
		return r.analyze(ctx, posted != nil)
	}
	return report, err
}

// onlyRewords reports that a body would change no more than the wording of an earlier
// release's comment. Its request may be out of date once the reporter has answered.
func (r *issueRun) onlyRewords(current post, body string) bool {
	posted := current.comment
	return layoutOf(posted) == "" && r.askedPolicy() == store.Leave && comment.SameClaims(posted.Body, body) &&
		(!comment.Asks(posted.Body) || !r.answered(current))
}

// underDiscussion reports that the reporter or a maintainer has commented, after which
// it is too late to start asking for things.
func (r *issueRun) underDiscussion() bool {
	return slices.ContainsFunc(r.comments, func(c gh.Comment) bool {
		return c.Author == r.issue.Author || ghdata.IsMaintainer(c.Association)
	})
}
