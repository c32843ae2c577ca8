package clones

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/tftriage/tftriage/internal/fixes"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	maxOpenPulls = 500
	maxPullFiles = 300
)

// OpenPulls keeps a clone's open pull requests in the store.
type OpenPulls struct {
	DB     *store.Store
	Client *gh.Client
	Clone  store.Clone
}

func (r OpenPulls) remote() gh.Repo { return gh.Repo{ID: r.Clone.ID, FullName: r.Clone.FullName} }

// counts reports whether to keep a pull request: open, not a draft, and aimed at the default
// branch.
func (r OpenPulls) counts(pull gh.Pull) bool {
	return !pull.Closed && !pull.Draft && pull.Base == r.Clone.DefaultBranch
}

// ReadOne stores a pull request, or deletes it if it no longer counts.
func (r OpenPulls) ReadOne(ctx context.Context, number int) error {
	pull, err := r.Client.Pull(ctx, r.remote(), number)
	if gh.IsGone(err) || err == nil && !r.counts(pull) {
		return r.DB.DeleteOpenPull(ctx, r.Clone.ID, number)
	} else if err != nil {
		return err
	}
	return r.save(ctx, pull)
}

// ReadAll reads the list, and then the files of each pull request whose head has moved,
// for as long as more returns true. It reports whether it got through them all.
func (r OpenPulls) ReadAll(ctx context.Context, more func() bool) (done bool, err error) {
	// Read the store first, so that a pull request saved after GitHub's answer is not deleted.
	stored, err := r.DB.OpenPulls(ctx, r.Clone.ID)
	if err != nil {
		return false, err
	}
	open, err := r.Client.OpenPulls(ctx, r.remote(), maxOpenPulls)
	if err != nil {
		return false, err
	}
	open = slices.DeleteFunc(open, func(pull gh.Pull) bool { return !r.counts(pull) })
	heads := map[int]string{}
	for _, known := range stored {
		heads[known.Number] = known.Head
		if !slices.ContainsFunc(open, func(pull gh.Pull) bool { return pull.Number == known.Number }) {
			if err := r.DB.DeleteOpenPull(ctx, r.Clone.ID, known.Number); err != nil {
				return false, err
			}
		}
	}
	for _, pull := range open {
		if head, known := heads[pull.Number]; known && head == pull.HeadSHA {
			continue
		}
		if !more() {
			return false, nil
		}
		if err := r.save(ctx, pull); err != nil {
			return false, err
		}
	}
	return true, r.DB.MarkPullsListed(ctx, r.Clone.ID)
}

func (r OpenPulls) save(ctx context.Context, pull gh.Pull) error {
	changed, err := r.Client.PullFiles(ctx, r.remote(), pull.Number, maxPullFiles)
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
	return r.DB.SaveOpenPull(ctx, r.Clone.ID, store.OpenPull{Number: pull.Number, Head: pull.HeadSHA, OpenedAt: pull.CreatedAt, Files: string(encoded)})
}

// StoredPulls returns what OpenPulls has kept for a clone.
func StoredPulls(ctx context.Context, db *store.Store, cloneID int64) ([]fixes.OpenPull, error) {
	stored, err := db.OpenPulls(ctx, cloneID)
	pulls := make([]fixes.OpenPull, len(stored))
	for i, pull := range stored {
		pulls[i] = fixes.OpenPull{Number: pull.Number, OpenedAt: pull.OpenedAt}
		if err := json.Unmarshal([]byte(pull.Files), &pulls[i].Files); err != nil {
			return nil, err
		}
	}
	return pulls, err
}
