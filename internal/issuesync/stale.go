package issuesync

import (
	"context"
	"fmt"
	"slices"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// This file removes outdated verdicts: the endorsement of a comment whose text has changed,
// since its author could have written anything, and a fix that was closed unmerged.

// checkLink mirrors a linked comment's thread afresh, which shows an edit, hiding or an
// objection, and ends the endorsements that no longer hold.
func (p *pass) checkLink(ctx context.Context, link triage.ThreadWorkaround) error {
	// Stored first, so that an edit from now on has this issue synced again.
	if err := p.db.SaveLink(ctx, p.key, link.CommentID); err != nil {
		return err
	}
	thread := p.Thread
	var comment gh.Comment
	var err error
	if link.Issue != p.key.Number {
		thread, err = p.repo.refreshed(ctx, link.Issue)
	}
	if thread != nil && err == nil {
		comment, err = thread.commentByID(ctx, link.CommentID)
	}
	if err != nil && !gh.IsGone(err) {
		return err
	}
	return p.endVerdicts(ctx, "end-endorsement", "the endorsed comment was changed, hidden or deleted", func(q store.Queries) ([]store.Override, error) {
		overrides, err := q.OverridesEndorsing(ctx, p.key.RepoID, link.CommentID)
		overrides = slices.DeleteFunc(overrides, func(o store.Override) bool {
			return !comment.Hidden && o.WorkaroundHash == reconcile.TextHash(comment.Body)
		})
		for i := range overrides {
			overrides[i].Workaround, overrides[i].WorkaroundHash = nil, ""
		}
		return overrides, err
	})
}

// checkFixes ends the verdicts behind a report's fixes that were closed unmerged, and
// reports whether there were any. It skips the pull requests in checked, and adds the others.
func (p *pass) checkFixes(ctx context.Context, report triage.Report, checked map[int]bool) (abandoned bool, _ error) {
	for number := range unreleasedFixes(report) {
		if checked[number] {
			continue
		}
		checked[number] = true
		pull, err := p.client.Pull(ctx, p.remote, number)
		if err != nil && !gh.IsGone(err) {
			return false, err
		}
		if !pull.Closed || !pull.MergedAt.IsZero() {
			continue
		}
		err = p.endVerdicts(ctx, "end-fix", fmt.Sprintf("pull request %d was closed without being merged", number), func(q store.Queries) ([]store.Override, error) {
			overrides, err := q.OverridesFixedBy(ctx, p.key.RepoID, number)
			if err != nil || len(overrides) == 0 {
				return nil, err
			}
			for i := range overrides {
				overrides[i].FixedBy = 0
			}
			// The issues that inherited the fix are among those that wait for a release.
			return overrides, q.ExpireHistoryWaits(ctx, p.key.RepoID)
		})
		if err != nil {
			return false, err
		}
		abandoned = true
	}
	return abandoned, nil
}

// unreleasedFixes returns the pull requests that a maintainer recorded and that no release has.
func unreleasedFixes(report triage.Report) map[int]bool {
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
	return unreleased
}

// endVerdicts stores the overrides that correct returns, logs them, and has their issues
// synced.
func (p *pass) endVerdicts(ctx context.Context, kind, evidence string, correct func(store.Queries) ([]store.Override, error)) error {
	var overrides []store.Override
	if err := p.db.InTx(ctx, func(tx *store.Tx) (err error) {
		if err := tx.LockRepository(ctx, p.key.RepoID); err != nil {
			return err
		}
		if overrides, err = correct(tx.Queries); err != nil {
			return err
		}
		for _, override := range overrides {
			if err = tx.SaveOverride(ctx, override); err == nil && override.IssueKey != p.key && p.repo.Queue != nil {
				err = p.repo.Queue.Triage(ctx, tx, override.IssueKey)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}); err != nil {
		return err
	}
	for _, override := range overrides {
		p.repo.Gate.Record(ctx, store.Action{RepoID: p.key.RepoID, Number: override.Number, Kind: kind, Outcome: store.Done, Evidence: evidence})
	}
	return nil
}
