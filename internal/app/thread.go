package app

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// thread is an issue and its comments, just read from GitHub, to which the App can
// add each of its comments exactly once.
type thread struct {
	app *App
	target
	client *gh.Client
	remote gh.Repo
	self   gh.Identity

	readAt   time.Time
	issue    gh.Issue
	comments []gh.Comment
	// refusals counts the writes that GitHub has refused for good.
	refusals int
}

func (a *App) readThread(ctx context.Context, to target) (t *thread, err error) {
	t = &thread{app: a, target: to, readAt: time.Now()}
	t.client, t.remote = a.client(to.repo)
	if t.issue, err = t.client.Issue(ctx, t.remote, to.number); err != nil {
		return nil, err
	}
	if t.self, err = a.github.Identity(ctx); err != nil {
		return nil, err
	}
	if t.issue.Comments > 0 {
		t.comments, err = t.client.Comments(ctx, t.remote, to.number)
	}
	return t, err
}

// commentByID asks GitHub for a comment that the thread lacks, as a list can lag.
func (t *thread) commentByID(ctx context.Context, id int64) (gh.Comment, error) {
	if i := slices.IndexFunc(t.comments, func(c gh.Comment) bool { return c.ID == id }); i >= 0 {
		return t.comments[i], nil
	}
	return t.client.Comment(ctx, t.remote, id)
}

// write is the App's, for an issue that may be closed to it.
func (t *thread) write(ctx context.Context, c change, send func(ctx context.Context) error) (done bool, err error) {
	if t.issue.Locked || t.repo.Archived {
		t.skip(ctx, c.kind, "the issue is locked, or its repository archived")
		return false, nil
	}
	done, err = t.app.write(ctx, t.target, c, send)
	if !done && err == nil && !t.app.withholds(t.target) {
		t.refusals++
	}
	return done, err
}

// skip logs why something was not written.
func (t *thread) skip(ctx context.Context, kind, reason string) {
	t.app.record(ctx, store.Action{RepoID: t.repo.ID, Number: t.number, Kind: kind, Outcome: store.Skipped, Evidence: reason})
}

// post is a comment of ours: what we know of it, and how it stands now.
type post struct {
	store.Post
	// comment is nil if the thread does not have it.
	comment *gh.Comment
}

// deleted reports that the comment existed, so that a person must have removed it.
func (p post) deleted() bool { return p.comment == nil && p.CommentID != 0 }

// edited reports that a person has changed the comment's text.
func (p post) edited() bool {
	if p.comment == nil {
		return false
	}
	_, intact := readMarker(p.comment.Body)
	return !intact
}

// find looks for our comment of a name.
func (t *thread) find(ctx context.Context, name string) (post, error) {
	stored, err := t.app.store.Post(ctx, t.key(), name)
	if err != nil {
		return post{}, err
	}
	if i := slices.IndexFunc(t.comments, func(c gh.Comment) bool { return t.nameOf(c) == name }); i >= 0 && t.comments[i].ID != stored.CommentID {
		stored.CommentID = t.comments[i].ID
		if err := t.app.store.SavePost(ctx, stored); err != nil {
			return post{}, err
		}
	}
	if stored.CommentID == 0 {
		return post{Post: stored}, nil
	}
	comment, err := t.commentByID(ctx, stored.CommentID)
	if isGone(err) {
		return post{Post: stored}, nil
	}
	return post{Post: stored, comment: &comment}, err
}

// nameOf returns the name of one of our comments, and "" for anyone else's.
func (t *thread) nameOf(c gh.Comment) string {
	if !t.self.Is(c.Author) {
		return ""
	}
	name, _ := readMarker(c.Body)
	return name
}

// postOnce adds a comment, unless one of that name exists or ever did.
func (t *thread) postOnce(ctx context.Context, name string, c change) error {
	p, err := t.find(ctx, name)
	if err != nil || p.CommentID != 0 {
		return err
	}
	return t.create(ctx, p, c, nil)
}

// create posts a comment that the thread lacks. GitHub has no idempotency key, so the
// attempt is stored first, in a transaction that guard, if set, may refuse.
func (t *thread) create(ctx context.Context, p post, c change, guard func(*store.Tx) error) error {
	if settled := p.TriedAt.Add(t.app.config.RetryDelay); t.readAt.Before(settled) {
		// We looked too soon to say that the last attempt came to nothing.
		return river.JobSnooze(max(time.Until(settled), 0))
	}
	c.intent = func(ctx context.Context) error {
		return t.app.store.InTx(ctx, func(tx *store.Tx) error { return t.recordIntent(ctx, tx, &p.Post, guard) })
	}
	var created gh.Comment
	done, err := t.write(ctx, c, func(ctx context.Context) (err error) {
		created, err = t.client.CreateComment(ctx, t.remote, t.number, withMarker(p.Name, c.content+c.hidden))
		if errors.Is(err, gh.ErrNotFound) && p.Attempts+1 < notFoundAttempts {
			return notThereYet(err)
		}
		return err
	})
	ctx, cancel := afterwards(ctx)
	defer cancel()
	switch {
	case done:
		return t.app.store.ConfirmPost(ctx, t.key(), p.Name, created.ID)
	case gh.Classify(err).Unclear:
		// The request may have taken long, and the wait counts from its end.
		return errors.Join(err, t.app.store.DelayPost(ctx, t.key(), p.Name, time.Now()))
	}
	return err
}

func (t *thread) recordIntent(ctx context.Context, tx *store.Tx, p *store.Post, guard func(*store.Tx) error) error {
	if guard != nil {
		if err := guard(tx); err != nil {
			return err
		}
	}
	first, err := tx.AttemptPost(ctx, *p, time.Now())
	if err != nil {
		return err
	}
	if !first {
		return river.JobSnooze(t.app.config.RetryDelay)
	}
	if p.Attempts == 0 {
		return nil
	}
	return t.app.lookAgain(ctx, tx, *p)
}

// removeRepeats deletes all but the first of our comments that have the same name.
func (t *thread) removeRepeats(ctx context.Context) error {
	first := map[string]int64{}
	var kept []gh.Comment
	for _, c := range t.comments {
		name := t.nameOf(c)
		if name == "" || first[name] == 0 {
			first[name] = c.ID
			kept = append(kept, c)
			continue
		}
		repeat := change{kind: "delete-comment", evidence: "repeats our comment " + strconv.FormatInt(first[name], 10)}
		if _, err := t.write(ctx, repeat, func(ctx context.Context) error { return t.client.DeleteComment(ctx, t.remote, c.ID) }); err != nil {
			return err
		}
	}
	t.comments = kept
	return nil
}
