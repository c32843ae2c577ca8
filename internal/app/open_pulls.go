package app

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/fixes"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	maxOpenPulls = 500
	maxPullFiles = 300
	// pullsTurn is how long one job reads pull requests before it lets others by.
	pullsTurn = 5 * time.Second
)

// pullActions are the "pull_request" events that change what we keep.
var pullActions = []string{"opened", "reopened", "synchronize", "closed", "edited", "ready_for_review", "converted_to_draft"}

// openPullsArgs has one of a clone's pull requests read again, or all if Pull is 0.
type openPullsArgs struct {
	RepoID  int64 `json:"repo_id"`
	CloneID int64 `json:"clone_id"`
	Pull    int   `json:"pull,omitempty"`
}

func (openPullsArgs) Kind() string { return "open_pulls" }

// pullReader copies a clone's open pull requests.
type pullReader struct {
	db     *store.Store
	client *gh.Client
	clone  store.Clone
}

func (a *App) workOnOpenPulls(ctx context.Context, job *river.Job[openPullsArgs]) error {
	repo, err := a.store.Repository(ctx, job.Args.RepoID)
	if err != nil {
		return err
	}
	uses, err := a.store.CloneUses(ctx, repo.ID)
	i := slices.IndexFunc(uses, func(use store.CloneUse) bool { return use.ID == job.Args.CloneID })
	if i < 0 {
		return err
	}
	r := pullReader{db: a.store, clone: uses[i].Clone}
	r.client, _ = a.client(repo)
	if job.Args.Pull == 0 {
		err = r.readAll(ctx)
		a.clones.wake()
	} else {
		err = r.readOne(ctx, job.Args.Pull)
	}
	if isGone(err) {
		return nil
	}
	return unlessUninstalled(err)
}

func (r pullReader) remote() gh.Repo { return gh.Repo{ID: r.clone.ID, FullName: r.clone.FullName} }

// counts accepts a pull request that is offered for the default branch.
func (r pullReader) counts(pull gh.Pull) bool {
	return !pull.Closed && !pull.Draft && pull.Base == r.clone.DefaultBranch
}

func (r pullReader) readOne(ctx context.Context, number int) error {
	pull, err := r.client.Pull(ctx, r.remote(), number)
	if isGone(err) || err == nil && !r.counts(pull) {
		return r.db.DeleteOpenPull(ctx, r.clone.ID, number)
	} else if err != nil {
		return err
	}
	return r.save(ctx, pull)
}

// readAll asks for the files of only those pull requests whose head has moved.
func (r pullReader) readAll(ctx context.Context) error {
	// What is stored after this reading may be newer than GitHub's list, and stays.
	stored, err := r.db.OpenPulls(ctx, r.clone.ID)
	if err != nil {
		return err
	}
	open, err := r.client.OpenPulls(ctx, r.remote(), maxOpenPulls)
	if err != nil {
		return err
	}
	open = slices.DeleteFunc(open, func(pull gh.Pull) bool { return !r.counts(pull) })
	heads := map[int]string{}
	for _, known := range stored {
		heads[known.Number] = known.Head
		if !slices.ContainsFunc(open, func(pull gh.Pull) bool { return pull.Number == known.Number }) {
			if err := r.db.DeleteOpenPull(ctx, r.clone.ID, known.Number); err != nil {
				return err
			}
		}
	}
	started := time.Now()
	for _, pull := range open {
		if head, known := heads[pull.Number]; known && head == pull.HeadSHA {
			continue
		}
		if wait := r.client.BackgroundWait(); wait > 0 {
			return river.JobSnooze(wait)
		}
		if time.Since(started) > pullsTurn {
			return river.JobSnooze(0)
		}
		if err := r.save(ctx, pull); err != nil {
			return err
		}
	}
	return r.db.MarkPullsListed(ctx, r.clone.ID)
}

func (r pullReader) save(ctx context.Context, pull gh.Pull) error {
	changed, err := r.client.PullFiles(ctx, r.remote(), pull.Number, maxPullFiles)
	// GitHub refuses to list a diff that is too large, which must not stop the others.
	if err != nil && gh.Classify(err).Retry {
		return err
	}
	var files []fixes.OpenFile
	for _, file := range changed {
		if kept, ok := fixes.ReadPatch(file.Path, file.Patch); ok && len(changed) < maxPullFiles {
			files = append(files, kept)
		}
	}
	encoded, err := json.Marshal(files)
	if err != nil {
		return err
	}
	return r.db.SaveOpenPull(ctx, r.clone.ID, store.OpenPull{Number: pull.Number, Head: pull.HeadSHA, OpenedAt: pull.CreatedAt, Files: string(encoded)})
}

func (a *App) openPullsOf(ctx context.Context, cloneID int64) ([]fixes.OpenPull, error) {
	stored, err := a.store.OpenPulls(ctx, cloneID)
	pulls := make([]fixes.OpenPull, len(stored))
	for i, pull := range stored {
		pulls[i] = fixes.OpenPull{Number: pull.Number, OpenedAt: pull.OpenedAt}
		if err := json.Unmarshal([]byte(pull.Files), &pulls[i].Files); err != nil {
			return nil, err
		}
	}
	return pulls, err
}
