package app

import (
	"context"
	"fmt"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// A maintainer may record a fix that is still open, and it may never be merged. Like
// an endorsement, it is checked when it closes, and whenever it is about to be named.

func (a *App) noticeClosedPull(ctx context.Context, tx *store.Tx, repoID int64, pull int) error {
	overrides, err := tx.OverridesFixedBy(ctx, repoID, pull)
	if err != nil {
		return err
	}
	return a.requestTriages(ctx, tx, repoID, numbersOf(overrides))
}

// checkFixes ends the verdicts behind a report's fixes that were closed unmerged, and
// reports whether there were any.
func (r *issueRun) checkFixes(ctx context.Context, report triage.Report) (ended bool, err error) {
	unreleased := map[int]bool{}
	for _, pull := range report.Pulls {
		if pull.Release == "" && (pull.Basis == triage.ByMaintainer || pull.Inherited) {
			unreleased[pull.Number] = true
		}
	}
	for _, match := range report.Duplicates {
		if match.FixedIn == "" && match.FixBasis == triage.ByMaintainer {
			unreleased[match.FixedBy] = true
		}
	}
	for number := range unreleased {
		pull, err := r.client.Pull(ctx, r.remote, number)
		if err != nil && !isGone(err) {
			return false, err
		}
		if !pull.Closed || !pull.MergedAt.IsZero() {
			continue
		}
		var overrides []store.Override
		if err := r.app.store.InTx(ctx, func(tx *store.Tx) (err error) {
			overrides, err = r.endFix(ctx, tx, number)
			return err
		}); err != nil {
			return false, err
		}
		for _, override := range overrides {
			ended = true
			r.app.record(ctx, store.Action{
				RepoID: r.repo.ID, Number: override.Number, Kind: "end-fix", Outcome: store.Done,
				Evidence: fmt.Sprintf("pull request %d was closed without being merged", number),
			})
		}
	}
	return ended, nil
}

func (r *issueRun) endFix(ctx context.Context, tx *store.Tx, pull int) ([]store.Override, error) {
	if err := tx.LockRepository(ctx, r.repo.ID); err != nil {
		return nil, err
	}
	overrides, err := tx.OverridesFixedBy(ctx, r.repo.ID, pull)
	if err != nil || len(overrides) == 0 {
		return nil, err
	}
	for _, override := range overrides {
		override.FixedBy = 0
		if err := tx.SaveOverride(ctx, override); err != nil {
			return nil, err
		}
		if err := r.app.requestTriage(ctx, tx, override.IssueKey); err != nil {
			return nil, err
		}
	}
	// The issues that inherited the fix are among those that wait for a release.
	return overrides, tx.ExpireHistoryWaits(ctx, r.repo.ID)
}
