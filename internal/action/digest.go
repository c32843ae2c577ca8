package action

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/digestpost"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/store"
)

// postWeeklyDigest posts that of the last week that has ended, unless it has been posted.
func (r *run) postWeeklyDigest(ctx context.Context) error {
	week := digest.LastWeek(r.repo.Settings.Digest, time.Now())
	state, err := r.db.DigestState(ctx, r.remote.ID)
	if err != nil || !digestpost.Enabled(r.repo.Settings) || !digestpost.Due(state, week) {
		return err
	}
	if err := digestpost.Post(ctx, r.repo, digestpost.Weekly(week)); err != nil {
		return err
	}
	// A digest that GitHub refused is tried again, once the permission may have been added.
	if refused, err := r.db.Actions(ctx, store.ActionFilter{Outcome: store.Failed}); err != nil || len(refused) > 0 {
		return err
	}
	return r.db.InTx(ctx, func(tx *store.Tx) error {
		return tx.UpdateDigestState(ctx, r.remote.ID, func(state *store.DigestState) error {
			state.WeekEnd = week.End
			return nil
		})
	})
}

// postAlerts needs the whole mirror, or an old failure would look new.
func (r *run) postAlerts(ctx context.Context) error {
	if r.result.report == nil || !digestpost.MayAlert(r.repo.Settings, *r.result.report) {
		return nil
	}
	if state, err := r.db.Mirror(ctx, r.remote.ID); err != nil || !state.Imported {
		return err
	}
	return digestpost.PostAlerts(ctx, r.repo)
}

func (r *run) announceFixes(ctx context.Context) error {
	if !digestpost.AnnouncesFixes(r.repo.Settings) {
		return nil
	}
	return digestpost.AnnounceFixes(ctx, r.repo)
}

// digestQueue collects the comments that ask for a digest. Another issue that is due waits
// for its own next event, since only a run in its concurrency group may write to it.
type digestQueue struct{ comments []int64 }

func (q *digestQueue) Digest(_ context.Context, _ *store.Tx, commentID int64) error {
	q.comments = append(q.comments, commentID)
	return nil
}

func (*digestQueue) Triage(context.Context, *store.Tx, store.IssueKey) error { return nil }
func (*digestQueue) LookAgain(context.Context, *store.Tx, store.Post) error  { return nil }

// postAskedDigests needs the whole mirror, since part of one would give false trends.
func (r *run) postAskedDigests(ctx context.Context, t *issuesync.Thread, comments []int64) error {
	if len(comments) == 0 {
		return nil
	}
	imported, err := r.catchUp(ctx, newBudget(r.repo.Mirror.Client))
	if err != nil {
		return err
	}
	// Several requests in one run get one digest.
	request := digestpost.Asked(comments[len(comments)-1], time.Now())
	if !imported {
		return t.PostOnce(ctx, "no-"+request.Name, issuesync.Change{
			Kind: "reply", Evidence: "the import has not ended",
			Content: "There can be no digest until the scheduled runs have read all earlier issues. Please ask again later.",
		})
	}
	return digestpost.Post(ctx, r.repo, request)
}
