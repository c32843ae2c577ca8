package issuesync

import (
	"context"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// Result is what a pass found.
type Result struct {
	Issue gh.Issue
	// Report is nil if the pass needed none.
	Report *triage.Report
	// WhyNoReport and MayWarn are those of reconcile.Input.
	WhyNoReport string
	MayWarn     bool
}

// pass is one run over one issue, under its lease.
type pass struct {
	*Thread
	lease *store.Lease
	in    reconcile.Input
	// posted is the triage comment.
	posted post
}

// Sync reads the leased issue and syncs it. While the mode is off it asks GitHub nothing.
func (r *Repo) Sync(ctx context.Context, lease *store.Lease) (Result, error) {
	if r.Settings.Mode == config.Off {
		return Result{}, r.passOver(ctx, lease)
	}
	t, err := r.Read(ctx, lease.Number)
	if err != nil {
		return Result{}, err
	}
	return t.Sync(ctx, lease)
}

// Sync mirrors the thread, runs its open commands, and brings the comment and the labels up
// to date. It updates the lease's State, which the caller stores by releasing the lease.
func (t *Thread) Sync(ctx context.Context, lease *store.Lease) (Result, error) {
	result := Result{Issue: t.Issue}
	if t.Issue.PullRequest || t.repo.Settings.Mode == config.Off {
		return result, t.repo.passOver(ctx, lease)
	}
	p := pass{Thread: t, lease: lease}
	for _, step := range []func(context.Context) error{t.saveMirror, p.load, p.validateCommands, p.tidy} {
		if err := step(ctx); err != nil {
			return result, err
		}
	}
	analysis, err := p.in.Analyze(func(settings config.CommentSettings) (triage.Report, error) { return p.checkedReport(ctx, settings) })
	if err != nil {
		return result, err
	}
	result.WhyNoReport, result.MayWarn = p.in.WhyNoReport(), p.in.MayWarn()
	if analysis != nil {
		result.Report = &analysis.Report
	}
	plan := p.in.Plan(analysis)
	if plan.NeedsDetails {
		if p.in.Details, err = p.loadDetails(ctx); err != nil {
			return result, err
		}
		plan = p.in.Plan(analysis)
	}
	lease.Eligibility = plan.Eligibility
	return result, p.carryOut(ctx, plan)
}

// tidy removes repeats of our comments, and ends an endorsement whose text has changed.
func (p *pass) tidy(ctx context.Context) error {
	if !p.in.Due() {
		return nil
	}
	if err := p.RemoveRepeats(ctx); err != nil || p.in.Verdicts.Workaround == nil {
		return err
	}
	return p.checkLink(ctx, *p.in.Verdicts.Workaround)
}

// passOver does nothing to an issue, and leaves nothing to be done later.
func (r *Repo) passOver(ctx context.Context, lease *store.Lease) error {
	if lease.Eligibility == reconcile.Unsettled {
		lease.Eligibility = reconcile.PassedOver
	}
	commands, err := r.Mirror.DB.OpenCommands(ctx, lease.IssueKey)
	if err != nil {
		return err
	}
	for _, cmd := range commands {
		if err := r.Mirror.DB.FinishCommand(ctx, lease.IssueKey, cmd.CommentID); err != nil {
			return err
		}
	}
	return nil
}
