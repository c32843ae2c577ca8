package issuesync

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
)

// post is a named comment of ours: what is stored of it, and its text on GitHub now.
type post struct {
	store.Post
	// comment is zero if the thread does not have it. Its body, less any header, is in body.
	comment gh.Comment
	body    string
}

func (p post) state() reconcile.Post {
	return reconcile.Post{CommentID: p.CommentID, Body: p.body, TriedAt: p.TriedAt}
}

// NameOf returns the name of one of our comments, and "" for anyone else's. It alone
// decides which comments are ours.
func (t *Thread) NameOf(c gh.Comment) string {
	text, ours := t.ownText(c)
	if !ours {
		return ""
	}
	name, _ := reconcile.ReadMarker(text)
	return name
}

// PostOnce adds a comment, unless one of that name exists or ever did. A name is made of
// letters, digits, dots and hyphens.
func (t *Thread) PostOnce(ctx context.Context, name string, c Change) error {
	p, err := t.find(ctx, name)
	if err != nil || p.CommentID != 0 || t.AppWrote(name) {
		return err
	}
	return t.create(ctx, p, c, nil)
}

// PostOrEdit is PostOnce, but also updates the comment's text, unless a person has edited it.
func (t *Thread) PostOrEdit(ctx context.Context, name string, c Change) error {
	p, err := t.find(ctx, name)
	switch {
	case err != nil:
		return err
	case p.CommentID == 0:
		return t.create(ctx, p, c, nil)
	case p.state().Deleted(), p.state().Edited():
		t.skip(ctx, c.Kind, "a person edited or deleted the comment")
		return nil
	case reconcile.TextHash(p.body) == reconcile.TextHash(reconcile.WithMarker(name, c.Content, c.Hidden)):
		return nil
	}
	return t.edit(ctx, p, c)
}

// find looks for our comment of a name, and stores its ID if that was not known.
func (t *Thread) find(ctx context.Context, name string) (post, error) {
	stored, err := t.db.Post(ctx, t.key, name)
	if err != nil {
		return post{}, err
	}
	if i := slices.IndexFunc(t.Comments, func(c gh.Comment) bool { return t.NameOf(c) == name }); i >= 0 && t.Comments[i].ID != stored.CommentID {
		stored.CommentID = t.Comments[i].ID
		if err := t.db.SavePost(ctx, stored); err != nil {
			return post{}, err
		}
	}
	if stored.CommentID == 0 {
		return post{Post: stored}, nil
	}
	comment, err := t.commentByID(ctx, stored.CommentID)
	if gh.IsGone(err) {
		return post{Post: stored}, nil
	}
	text, _ := t.ownText(comment)
	return post{Post: stored, comment: comment, body: text}, err
}

func (t *Thread) edit(ctx context.Context, p post, c Change) error {
	return t.rewrite(ctx, p.comment, reconcile.WithMarker(p.Name, c.Content, c.Hidden), c)
}

func (t *Thread) rewrite(ctx context.Context, comment gh.Comment, body string, c Change) error {
	var edited gh.Comment
	done, err := t.write(ctx, c, func(ctx context.Context) (err error) {
		edited, err = t.client.EditComment(ctx, t.remote, comment.ID, t.header(comment)+body)
		return err
	})
	if i := slices.IndexFunc(t.Comments, func(c gh.Comment) bool { return c.ID == comment.ID }); done && i >= 0 {
		t.Comments[i] = edited
	}
	return err
}

// create posts a comment that the thread lacks. GitHub has no idempotency key, so the
// attempt is stored first, in a transaction that guard, if set, may refuse.
func (t *Thread) create(ctx context.Context, p post, c Change, guard func(*store.Tx) error) error {
	if settled := p.TriedAt.Add(t.repo.RetryDelay); t.readAt.Before(settled) {
		// The thread was read too soon to show that the last attempt failed.
		return &RetryError{After: max(time.Until(settled), 0)}
	}
	c.before = func(ctx context.Context) error {
		return t.db.InTx(ctx, func(tx *store.Tx) error { return t.recordAttempt(ctx, tx, p.Post, guard) })
	}
	var created gh.Comment
	done, err := t.write(ctx, c, func(ctx context.Context) (err error) {
		created, err = t.client.CreateComment(ctx, t.remote, t.key.Number, t.header(gh.Comment{})+reconcile.WithMarker(p.Name, c.Content, c.Hidden))
		if errors.Is(err, gh.ErrNotFound) && p.Attempts+1 < NotFoundAttempts {
			return NotThereYet(err)
		}
		return err
	})
	ctx, cancel := CleanupContext(ctx)
	defer cancel()
	switch {
	case done:
		t.Comments = append(t.Comments, created)
		return t.db.ConfirmPost(ctx, t.key, p.Name, created.ID)
	case gh.Classify(err).Unclear:
		// The request may have taken long, and the wait counts from its end.
		return errors.Join(err, t.db.DelayPost(ctx, t.key, p.Name, time.Now()))
	}
	return err
}

func (t *Thread) recordAttempt(ctx context.Context, tx *store.Tx, p store.Post, guard func(*store.Tx) error) error {
	if guard != nil {
		if err := guard(tx); err != nil {
			return err
		}
	}
	first, err := tx.AttemptPost(ctx, p, time.Now())
	switch {
	case err != nil:
		return err
	case !first:
		return &RetryError{After: t.repo.RetryDelay}
	case p.Attempts == 0, t.repo.Queue == nil:
		return nil
	}
	return t.repo.Queue.LookAgain(ctx, tx, p)
}

// RemoveRepeats deletes all but the first of our comments that have the same name.
func (t *Thread) RemoveRepeats(ctx context.Context) error {
	first := map[string]int64{}
	var kept []gh.Comment
	for _, c := range t.Comments {
		name := t.NameOf(c)
		if name == "" || first[name] == 0 {
			first[name] = c.ID
			kept = append(kept, c)
			continue
		}
		repeat := Change{Kind: "delete-comment", Evidence: "repeats our comment " + strconv.FormatInt(first[name], 10)}
		if _, err := t.write(ctx, repeat, func(ctx context.Context) error { return t.client.DeleteComment(ctx, t.remote, c.ID) }); err != nil {
			return err
		}
	}
	t.Comments = kept
	return nil
}
