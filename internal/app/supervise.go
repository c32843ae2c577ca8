package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/store"
)

// supervise runs around every job, so that a worker simply returns its error. It
// drops the jobs of repositories that are no longer served, waits out rate limits
// without using an attempt, gives up where a retry cannot help, and logs failures.
func (a *App) supervise(ctx context.Context, job *rivertype.JobRow, work func(context.Context) error) error {
	var subject struct {
		RepoID int64 `json:"repo_id"`
		Number int   `json:"number"`
	}
	var o origin
	if err := errors.Join(json.Unmarshal(job.EncodedArgs, &subject), json.Unmarshal(job.Metadata, &o)); err != nil {
		return err
	}
	var repo store.Repository
	if subject.RepoID != 0 {
		var err error
		repo, err = a.store.Repository(ctx, subject.RepoID)
		if errors.Is(err, store.ErrNotFound) || err == nil && !a.config.ServesOwner(repo.Owner) {
			return nil
		}
		if err != nil {
			return err
		}
		o.repo = repo.FullName()
	}
	o.Trigger, o.issue, o.queuedAt = cmp.Or(o.Trigger, job.Kind), subject.Number, job.CreatedAt
	ctx = withOrigin(ctx, o)

	err := a.attempt(ctx, job, work)
	if retry, ok := errors.AsType[*issuesync.RetryError](err); ok {
		return river.JobSnooze(retry.After)
	}
	if _, snoozed := errors.AsType[*river.JobSnoozeError](err); snoozed || err == nil {
		return err
	}
	failure := gh.Classify(err)
	if failure.RateLimited {
		return a.waitOutLimit(ctx, repo, failure.After)
	}
	final := !failure.Retry || job.Attempt >= job.MaxAttempts
	a.log.WarnContext(ctx, "job failed", "job", job.ID, "kind", job.Kind, "attempt", job.Attempt, "final", final, "error", err)
	if final || job.Attempt == store.PersistentFailure {
		next := "will be retried"
		if final {
			next = "given up"
		}
		a.record(ctx, store.Action{
			RepoID: repo.ID, Number: subject.Number, Kind: "job", Outcome: store.Failed,
			Evidence: fmt.Sprintf("%s job %d, attempt %d, %s: %v", job.Kind, job.ID, job.Attempt, next, err),
		})
	}
	if !failure.Retry {
		return river.JobCancel(err)
	}
	return err
}

func (a *App) attempt(ctx context.Context, job *rivertype.JobRow, work func(context.Context) error) (err error) {
	if job.Attempt > job.MaxAttempts {
		return errors.New("the process ended during the job's last attempt")
	}
	defer func() {
		if value := recover(); value != nil {
			// The panic's own message could hold an issue's text.
			a.log.ErrorContext(ctx, "job panicked", "stack", string(debug.Stack()))
			err = fmt.Errorf("panic of type %T", value)
		}
	}()
	return work(ctx)
}

// waitOutLimit snoozes a job, and tells the other replicas of the limit.
func (a *App) waitOutLimit(ctx context.Context, repo store.Repository, wait time.Duration) error {
	a.log.WarnContext(ctx, "rate limited by GitHub", "wait", wait.Round(time.Second).String())
	if repo.InstallationID != 0 {
		if err := a.store.PauseInstallation(ctx, repo.InstallationID, time.Now().Add(wait)); err != nil {
			return err
		}
	}
	return river.JobSnooze(wait)
}

// backoff spaces retries from seconds up to an hour. At the default first delay, a
// job is given up after about 15 hours.
type backoff struct{ first time.Duration }

func (b backoff) NextRetry(job *rivertype.JobRow) time.Time {
	wait := min(float64(b.first)*math.Pow(1.6, float64(job.Attempt-1)), float64(time.Hour))
	return time.Now().Add(time.Duration(wait * (1 + rand.Float64()/10)))
}
