// Package issuesync brings one issue on GitHub to the state that package reconcile wants.
// It loads the thread and the stored state, plans, and carries the actions out. It needs a
// store and a GitHub client, but no job queue and no server.
//
// Any call may be repeated after a failure or a crash. Every write passes the Gate
// (gate.go), a comment is posted once (post.go), and a command runs once (commands.go).
// A *RetryError asks the caller to wait, and then to start again from Read.
package issuesync

import (
	"context"
	"errors"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/mirror"
	"github.com/tftriage/tftriage/internal/store"
)

// Repo is a repository, with all that is needed to work on its issues.
type Repo struct {
	// Mirror also supplies the store, the repository's row and its client.
	Mirror   mirror.Mirror
	Gate     *Gate
	Self     gh.Identity
	Settings config.Settings
	// WebURL is the address of the GitHub host.
	WebURL string
	// RetryDelay is how long a write with no clear answer may take to show on GitHub, and
	// Timeout how long a request may take.
	RetryDelay, Timeout time.Duration

	// Sources is called before each analysis. Its index should have caught up with the mirror.
	Sources func(ctx context.Context) (Sources, error)
	// Queue may be nil, and then that work is not done.
	Queue Queue
	// IsLate, if set, gives reconcile.Batch.Late for a comment.
	IsLate func(commentID int64) bool
	// BeforeAnswers, if set, runs before an issue's commands get their replies and reactions.
	BeforeAnswers func(ctx context.Context) error
}

// Sources are what the analysis may use. All are optional.
type Sources struct {
	Index  *analysis.IssueIndex
	Clones analysis.Clones
	Model  *analysis.Model
	// Loading reports that a source will soon be ready, and UpstreamErr that one is missing
	// for now. Either holds back an edit, or the comment's links would vanish and come back.
	Loading     bool
	UpstreamErr error
}

// Queue schedules work for later, in the transaction that stores its cause.
type Queue interface {
	// Triage has another issue synced.
	Triage(ctx context.Context, tx *store.Tx, key store.IssueKey) error
	// LookAgain has a thread synced some time after a comment was sent a second time.
	LookAgain(ctx context.Context, tx *store.Tx, post store.Post) error
	// Digest has a digest posted, which a comment asked for.
	Digest(ctx context.Context, tx *store.Tx, commentID int64) error
}

// RetryError is no failure. It asks for the same call again after a wait.
type RetryError struct{ After time.Duration }

func (e *RetryError) Error() string { return "try again in " + e.After.String() }

// NotFoundAttempts is how often a request is made before its 404 is believed. GitHub can
// announce an issue before all its servers have it.
const NotFoundAttempts = 5

// NotThereYet turns a 404 into an error that is worth a retry.
func NotThereYet(err error) error { return errors.New(err.Error() + ", perhaps only for now") }

func (r *Repo) remote() gh.Repo {
	return gh.Repo{ID: r.Mirror.Repo.ID, FullName: r.Mirror.Repo.FullName()}
}

func (r *Repo) target(number int) Target {
	return Target{Repo: r.Mirror.Repo, Mode: r.Settings.Mode, Number: number}
}

// CleanupContext gives a little time for bookkeeping, even to a call that is being cancelled.
func CleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
}
