package app

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	catchUpInterval = time.Hour
	// importTurn is how long an import runs before it lets other repositories', or a shutdown, by.
	importTurn = 5 * time.Second
	// eventAttempts is how often an import fails before it does without the issues' events.
	eventAttempts = 5
)

// importArgs has a repository read from its bookmark to the end of a pass. The
// first pass is the import, and the later ones catch up.
type importArgs struct {
	RepoID int64 `json:"repo_id"`
	// NextPass is the catch-up that was planned with this job. A later plan brings a
	// job of its own, to which this one gives way. River's uniqueness would drop the
	// newer instead, even for one that has already found nothing to do.
	NextPass time.Time `json:"next_pass"`
}

func (importArgs) Kind() string { return "import" }

func (a *App) requestImport(ctx context.Context, tx *store.Tx, repoID int64) error {
	args := importArgs{RepoID: repoID, NextPass: time.Now().Add(catchUpInterval)}
	if err := tx.PlanCatchUp(ctx, repoID, args.NextPass); err != nil {
		return err
	}
	return a.enqueue(ctx, tx, args, river.InsertOpts{Queue: importQueue})
}

// catchUpsArgs starts the passes that are due.
type catchUpsArgs struct{}

func (catchUpsArgs) Kind() string { return "catch_ups" }

func (a *App) workOnCatchUps(ctx context.Context, _ *river.Job[catchUpsArgs]) error {
	due, err := a.store.DueCatchUps(ctx, time.Now())
	if err != nil {
		return err
	}
	for _, repoID := range due {
		err := a.store.InTx(ctx, func(tx *store.Tx) error {
			if err := tx.PlanCatchUp(ctx, repoID, time.Now().Add(catchUpInterval)); err != nil {
				return err
			}
			return a.enqueue(ctx, tx, locateArgs{RepoID: repoID, CatchUp: true}, river.InsertOpts{Queue: mirrorQueue})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *App) workOnImport(ctx context.Context, job *river.Job[importArgs]) error {
	if replaced, err := a.store.CatchUpIsPlannedAfter(ctx, job.Args.RepoID, job.Args.NextPass); err != nil || replaced {
		return err
	}
	repo, err := a.confirmedRepository(ctx, job.Args.RepoID)
	if err != nil {
		return unlessUninstalled(err)
	}
	if settings, err := a.settings.of(ctx, repo); err != nil || settings.Mode == config.Off {
		return unlessUninstalled(err)
	}
	self, err := a.github.Identity(ctx)
	if err != nil {
		return err
	}
	reader := &ingest.Reader{Self: self.Login()}
	reader.Client, reader.Repo = a.client(repo)
	for started, pages := time.Now(), 0; time.Since(started) < importTurn; pages++ {
		if pause := reader.Client.BackgroundWait(); pause > 0 {
			a.log.InfoContext(ctx, "import paused, to leave GitHub's quota for triage", "wait", pause.Round(time.Second).String())
			return river.JobSnooze(pause)
		}
		last, err := a.importPage(ctx, repo, reader, job.Attempt > eventAttempts && pages == 0)
		if err != nil && pages > 0 {
			// A long import meets many passing faults. Only one that stops all progress uses an attempt.
			return river.JobSnooze(a.config.RetryDelay)
		}
		if last || err != nil {
			return unlessUninstalled(err)
		}
	}
	return river.JobSnooze(0)
}

// importPage stores one page together with the bookmark that follows it.
func (a *App) importPage(ctx context.Context, repo store.Repository, reader *ingest.Reader, stuck bool) (last bool, err error) {
	state, err := a.store.Mirror(ctx, repo.ID)
	if err != nil {
		return false, err
	}
	var from ingest.Bookmark
	if err := json.Unmarshal([]byte(cmp.Or(state.Bookmark, "{}")), &from); err != nil {
		return false, err
	}
	if from.List == "" {
		if _, err := a.mirrorLabels(ctx, repo); err != nil {
			return false, err
		}
	}
	page, err := reader.Read(ctx, from)
	if failure := gh.Classify(err); stuck && from.List == ingest.Events && failure.Retry && !failure.RateLimited {
		page = ingest.SkipEvents(from)
	} else if err != nil {
		return false, err
	}
	bookmark, err := json.Marshal(page.Bookmark)
	if err != nil {
		return false, err
	}

	next := store.Mirror{RepoID: repo.ID, Bookmark: string(bookmark), Imported: state.Imported || page.Last()}
	err = a.store.InTx(ctx, func(tx *store.Tx) error {
		// The bookmark is another if this job runs twice, or the App was installed anew.
		moved, err := tx.MoveBookmark(ctx, next, state.Bookmark)
		if err != nil || !moved {
			return err
		}
		last = page.Last()
		if err := tx.SaveBatch(ctx, repo.ID, page.Batch); err != nil || page.AllSeenSince.IsZero() {
			return err
		}
		return tx.DeleteUnseen(ctx, repo.ID, page.AllSeenSince)
	})
	if page.Skipped {
		a.log.WarnContext(ctx, "import left some out, which GitHub would not list", "list", from.List)
	}
	if err == nil && last && !state.Imported {
		a.log.InfoContext(ctx, "import finished")
		a.issueIndexes.wake()
	}
	return last, err
}
