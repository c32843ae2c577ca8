package digestpost

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// MayAlert reports whether a new report can start an alert, or add to one.
func MayAlert(settings config.Settings, report triage.Report) bool {
	return settings.Digest.Alerts && postsUnasked(settings) && len(report.Duplicates) > 0
}

// AnnouncesFixes reports whether the settings call for AnnounceFixes.
func AnnouncesFixes(settings config.Settings) bool {
	return settings.Comment.OnRelease && postsUnasked(settings)
}

// PostAlerts posts or updates an alert for each new failure on a recent release.
func PostAlerts(ctx context.Context, repo *issuesync.Repo) error {
	options, source, err := inputs(ctx, repo)
	if err != nil {
		return err
	}
	if source, err = analysis.DigestSource(options, source); err != nil {
		return err
	}
	alerts, err := digest.Alerts(ctx, source, time.Now())
	if err != nil {
		return err
	}
	for _, alert := range alerts {
		c := issuesync.Change{
			Kind: "alert", Evidence: fmt.Sprintf("%d people report #%d on %s", alert.Reporters, alert.Issue, alert.Version),
			Content: alert.Markdown(options.Links()),
		}
		thread, err := threadFor(ctx, repo, c)
		if thread != nil {
			err = thread.PostOrEdit(ctx, alertName(thread, alert), c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// alertName names an alert after its oldest report. One that is already posted keeps its
// name when an older report joins the group.
func alertName(thread *issuesync.Thread, alert digest.Alert) string {
	nameAfter := func(report int) string {
		return fmt.Sprintf("%salert-%s-%d", namePrefix, strings.ReplaceAll(alert.Version, "+", "."), report)
	}
	posted := map[string]bool{}
	for _, c := range thread.Comments {
		posted[thread.NameOf(c)] = true
	}
	i := slices.IndexFunc(alert.Reports, func(report int) bool { return posted[nameAfter(report)] })
	return nameAfter(alert.Reports[max(i, 0)])
}

// AnnounceFixes tells the open issues whose fix has just been released. It triages many
// issues, so it does nothing unless the clones have gained a release since it last ran.
func AnnounceFixes(ctx context.Context, repo *issuesync.Repo) error {
	db, repoID := repo.Mirror.DB, repo.Mirror.Repo.ID
	state, err := db.DigestState(ctx, repoID)
	if err != nil {
		return err
	}
	options, source, err := inputs(ctx, repo)
	if err != nil {
		return err
	}
	releases := 0
	for _, known := range options.Clones.Releases() {
		releases += len(known)
	}
	if releases == state.Releases || releases == 0 {
		return nil
	}
	source.Issues = involvingTheBot(ctx, repo, source.Issues)
	if source, err = analysis.DigestSource(options, source); err != nil {
		return err
	}
	notices, err := digest.Notices(ctx, source, time.Now())
	if err != nil {
		return err
	}
	for _, notice := range notices {
		thread, err := repo.Read(ctx, notice.Issue)
		if err == nil {
			err = thread.AnnounceFix(ctx, issuesync.Change{
				Kind: "fix-released", Evidence: "its fix is in " + notice.Fix.Release, Content: notice.Markdown(options.Links()),
			})
		}
		if err != nil && !gh.IsGone(err) {
			return err
		}
	}
	return db.InTx(ctx, func(tx *store.Tx) error {
		return tx.UpdateDigestState(ctx, repoID, func(state *store.DigestState) error {
			state.Releases = releases
			return nil
		})
	})
}

// involvingTheBot keeps the open issues that have a triage comment or a recorded fix. No other
// may be told of a release, so triaging them would be wasted.
func involvingTheBot(ctx context.Context, repo *issuesync.Repo, issues iter.Seq2[triage.Issue, error]) iter.Seq2[triage.Issue, error] {
	return func(yield func(triage.Issue, error) bool) {
		for issue, err := range issues {
			var post store.Post
			if err == nil && issue.Closure == nil {
				post, err = repo.Mirror.DB.Post(ctx, store.IssueKey{RepoID: repo.Mirror.Repo.ID, Number: issue.Number}, reconcile.TriageComment)
			}
			if (err != nil || post.CommentID != 0 || issue.Verdicts.FixedBy != 0) && !yield(issue, err) {
				return
			}
		}
	}
}
