package reconcile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/triage"
)

// nothingToAdd replaces a comment that has nothing left to say. Deleting it, and posting
// again after the next edit, would notify everyone a second time.
const nothingToAdd = "_The earlier triage no longer applies to this issue._"

// Plan is what to do on an issue, in the order of its fields.
type Plan struct {
	// NeedsDetails voids the rest: load Input.Details, and plan again.
	NeedsDetails bool

	Eligibility Eligibility
	// Comment posts or edits the triage comment. Its Kind is empty if there is nothing to do.
	Comment Action
	// Changes are to the labels and the issue's state.
	Changes []Action
	// Commands are the input's, each of which is still to get its Answer.
	Commands []Command
	// OverLimit reports that comment.daily_limit held the comment back.
	OverLimit bool
}

// Posts reports that the issue gets a new triage comment.
func (p Plan) Posts() bool { return p.Comment.Kind == PostComment && !p.Comment.Skipped }

// planner works on a copy of the input, which it updates as if each planned write were done.
type planner struct {
	Input
	plan Plan
	// labelEvents holds the last event of each label, by its name in lower case.
	labelEvents map[string]Event
}

// Plan decides the writes, given what Analyze returned. It does not change the input.
func (in Input) Plan(analysis *Analysis) Plan {
	in.Issue.Labels, in.OurLabels, in.Commands = slices.Clone(in.Issue.Labels), slices.Clone(in.OurLabels), slices.Clone(in.Commands)
	p := planner{Input: in, plan: Plan{Eligibility: in.Eligibility(), Commands: in.Commands}}
	if in.triages() {
		p.triage(analysis)
	}
	for _, cmd := range in.Commands {
		p.carryOut(cmd)
	}
	p.explainLateCloses()
	return p.plan
}

func (p *planner) add(action Action) { p.plan.Changes = append(p.plan.Changes, action) }

func (p *planner) details() Details {
	if p.Details == nil {
		p.plan.NeedsDetails = true
		return Details{}
	}
	return *p.Details
}

// triage brings the comment and the labels in line with the analysis.
func (p *planner) triage(analysis *Analysis) {
	wantsComment, mayLabel := p.wantsComment(), p.unaskedPolicy() == Create || p.askedPolicy() >= Create
	if p.answered() {
		p.unmarkWaiting("the reporter answered")
	}
	if p.staysDeleted() {
		p.plan.Comment = skip(PostComment, "a person deleted the comment")
	}
	if analysis == nil {
		return
	}
	if wantsComment {
		if p.Posted.Exists() {
			p.plan.Comment = p.edit(*analysis)
		} else {
			p.plan.Comment = p.create(*analysis)
		}
		if p.plan.OverLimit {
			return
		}
		p.followRequest(analysis.Report, mayLabel)
	}
	p.applySuggested(analysis.Report, mayLabel)
}

func (p *planner) create(analysis Analysis) Action {
	if analysis.Report.Comment == "" {
		return skip(PostComment, "nothing to add")
	}
	action, limit := commentAction(PostComment, analysis), p.Settings.Comment.DailyLimit
	action.Limited = limit > 0 && !p.anyIntent(func(i Intent) bool { return i.Policy >= Create && !i.ByReporter })
	if !action.Limited || p.RecentPosts < limit {
		return action
	}
	// PassedOver keeps the next day's events from posting it late.
	p.plan.OverLimit, p.plan.Eligibility = true, PassedOver
	for i := range p.Commands {
		intent := &p.Commands[i].Intent
		intent.Applied = intent.Applied && !intent.ByReporter
	}
	return skip(PostComment, "the repository's comment.daily_limit is reached")
}

func (p *planner) edit(analysis Analysis) Action {
	analysis.Report.Comment = cmp.Or(analysis.Report.Comment, nothingToAdd)
	action := commentAction(EditComment, analysis)
	body := WithMarker(TriageComment, action.Content, action.Hidden)
	switch {
	case p.onlyRewords(body), TextHash(body) == TextHash(p.Posted.Body):
		return Action{}
	case p.Posted.Edited() && p.askedPolicy() < Restore:
		return skip(EditComment, "a person edited the comment")
	case p.keepsModelsFinding(analysis.Report):
		return skip(EditComment, "the analysis is incomplete, and would drop the model's finding")
	}
	p.Posted.Body = body
	return action
}

// keepsModelsFinding reports that the comment should stay as it is until the model answers
// again. A maintainer's command, a credential and a link to someone's workaround cannot wait.
func (p *planner) keepsModelsFinding(report triage.Report) bool {
	urgent := p.anyIntent(func(i Intent) bool { return i.Policy > Leave && !i.ByReporter }) ||
		len(report.Facts.Credentials) > 0 || strings.Contains(p.Posted.Body, "#issuecomment-")
	return !urgent && len(report.Faults) > 0 && comment.CitesModel(p.Posted.Body) && !comment.CitesModel(report.Comment)
}

func commentAction(kind Kind, analysis Analysis) Action {
	return Action{Kind: kind, Evidence: findings(analysis.Report), Content: analysis.Report.Comment, Hidden: whenNote(analysis.When)}
}

// findings sums up a report for the action log.
func findings(report triage.Report) string {
	found := []string{string(report.Kind)}
	for _, class := range report.Classes {
		found = append(found, "class "+class.ID)
	}
	for _, finding := range report.Findings {
		found = append(found, "finding "+finding.Rule)
	}
	for _, match := range report.Duplicates {
		found = append(found, fmt.Sprintf("duplicate #%d (%s)", match.Number, match.Reason))
	}
	for _, pull := range report.Pulls {
		if pull.Relation != triage.Background {
			found = append(found, fmt.Sprintf("%s %s (%s)", pull.Relation, comment.Links{}.Pull(pull), pull.Reason))
		}
	}
	return strings.Join(found, "; ")
}
