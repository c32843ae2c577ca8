package reconcile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/triage"
)

// Analysis is a report, and the value of comment.when under which its comment was rendered.
type Analysis struct {
	Report triage.Report
	When   config.When
}

// Analyze calls analyze with the comment settings that suit the thread. It returns nil,
// without a call, if no report could lead to a write.
//
// A comment keeps the comment.when under which it was written, so that neither a new
// default nor a changed setting rewrites it. A command starts afresh, and gets a comment
// even for a class that has only stock advice.
func (in Input) Analyze(analyze func(config.CommentSettings) (triage.Report, error)) (*Analysis, error) {
	if !in.needsReport() {
		return nil, nil
	}
	settings, commanded := in.Settings.Comment, in.askedPolicy() >= Create
	settings.When = cmp.Or(settings.When, config.WhenFindings)
	if !commanded && in.Posted.Exists() {
		settings.When = cmp.Or(postedWhen(in.Posted.Body), config.WhenClassified)
	}
	if !commanded && in.underDiscussion() && !comment.Asks(in.Posted.Body) {
		settings.Hide = append(slices.Clip(settings.Hide), config.SectionRequest)
	}
	report, err := analyze(settings)
	if err == nil && commanded && report.Comment == "" && len(report.Classes) > 0 {
		settings.When = config.WhenClassified
		report, err = analyze(settings)
	}
	return &Analysis{Report: report, When: settings.When}, err
}

// underDiscussion reports that the reporter or a maintainer has commented, after which
// it is too late to start asking for things.
func (in Input) underDiscussion() bool {
	return slices.ContainsFunc(in.Comments, func(c Comment) bool { return in.byReporter(c) || c.Author.Maintainer })
}

// whenNote is the hidden text in which a comment keeps its comment.when.
func whenNote(when config.When) string { return "\n\n<!-- when: " + string(when) + " -->" }

// postedWhen returns "" for a comment from before comment.when, which has the layout of "classified".
func postedWhen(body string) config.When {
	for _, when := range []config.When{config.WhenFindings, config.WhenClassified} {
		if strings.Contains(body, strings.TrimSpace(whenNote(when))) {
			return when
		}
	}
	return ""
}

// onlyRewords reports that a body would change no more than the wording of an earlier
// release's comment. Its request may be out of date once the reporter has answered.
func (in Input) onlyRewords(body string) bool {
	posted := in.Posted.Body
	return postedWhen(posted) == "" && in.askedPolicy() == Leave && comment.SameClaims(posted, body) &&
		(!comment.Asks(posted) || !in.answered())
}
