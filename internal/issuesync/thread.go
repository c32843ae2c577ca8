package issuesync

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/workflow"
)

// Thread is an issue and its comments, just read from GitHub. It serves one pass.
type Thread struct {
	Issue    gh.Issue
	Comments []gh.Comment

	repo   *Repo
	db     *store.Store
	client *gh.Client
	remote gh.Repo
	key    store.IssueKey
	readAt time.Time
	// refusals counts the writes that GitHub has refused for good.
	refusals int
	// roles and labels are asked of GitHub once.
	roles  map[string]gh.Role
	labels []string
	// state is what the Action wants a header to hold. It is nil in the App, and outside Sync.
	state *workflow.State
}

// Read reads an issue's thread.
func (r *Repo) Read(ctx context.Context, number int) (t *Thread, err error) {
	t = &Thread{
		repo: r, db: r.Mirror.DB, client: r.Mirror.Client, remote: r.remote(),
		key: store.IssueKey{RepoID: r.Mirror.Repo.ID, Number: number}, readAt: time.Now(), roles: map[string]gh.Role{},
	}
	if t.Issue, err = t.client.Issue(ctx, t.remote, number); err != nil {
		return nil, err
	}
	if t.Issue.Comments > 0 {
		t.Comments, err = t.client.Comments(ctx, t.remote, number)
	}
	return t, err
}

// Refresh reads an issue again for the mirror, or removes it from there if it is gone.
func (r *Repo) Refresh(ctx context.Context, number int) error {
	_, err := r.refreshed(ctx, number)
	return err
}

// refreshed is Refresh, and returns the thread. That is nil if the issue is gone.
func (r *Repo) refreshed(ctx context.Context, number int) (*Thread, error) {
	seenAt := time.Now()
	t, err := r.Read(ctx, number)
	switch {
	case gh.IsGone(err):
		key := store.IssueKey{RepoID: r.Mirror.Repo.ID, Number: number}
		return nil, r.Mirror.DB.InTx(ctx, func(tx *store.Tx) error { return tx.DeleteThread(ctx, key, seenAt) })
	case err != nil:
		return nil, err
	}
	return t, t.saveMirror(ctx)
}

func (t *Thread) saveMirror(ctx context.Context) error {
	return t.repo.Mirror.SaveThread(ctx, t.Issue, t.Comments, t.readAt)
}

// commentByID asks GitHub for a comment that the thread lacks, as a list can lag.
func (t *Thread) commentByID(ctx context.Context, id int64) (gh.Comment, error) {
	if i := slices.IndexFunc(t.Comments, func(c gh.Comment) bool { return c.ID == id }); i >= 0 {
		return t.Comments[i], nil
	}
	return t.client.Comment(ctx, t.remote, id)
}

func (t *Thread) role(ctx context.Context, login string) (role gh.Role, err error) {
	role, known := t.roles[login]
	if !known {
		if role, err = t.client.Role(ctx, t.remote, login); err == nil {
			t.roles[login] = role
		}
	}
	return role, err
}

// repoLabels never uses the mirror's list, since applying a deleted label would create it.
func (t *Thread) repoLabels(ctx context.Context) (_ []string, err error) {
	if t.labels == nil {
		t.labels, err = t.client.Labels(ctx, t.remote)
	}
	return t.labels, err
}

func (t *Thread) shadow() bool { return t.repo.Gate.Withholds(t.repo.target(t.key.Number)) }

func (t *Thread) frozen() bool { return t.Issue.Locked || t.repo.Mirror.Repo.Archived }

// write is the Gate's, but skips an issue that takes no writes.
func (t *Thread) write(ctx context.Context, c Change, send func(ctx context.Context) error) (done bool, err error) {
	if t.frozen() {
		t.skip(ctx, c.Kind, "the issue is locked, or its repository archived")
		return false, nil
	}
	done, err = t.repo.Gate.Write(ctx, t.repo.target(t.key.Number), c, send)
	if !done && err == nil && !t.shadow() {
		t.refusals++
	}
	return done, err
}

// skip logs why something was not written.
func (t *Thread) skip(ctx context.Context, kind, reason string) {
	t.repo.Gate.Record(ctx, store.Action{RepoID: t.key.RepoID, Number: t.key.Number, Kind: kind, Outcome: store.Skipped, Evidence: reason})
}
