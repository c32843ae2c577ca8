// Package apply carries out the approved rows of a backlog review with a person's
// token: on each issue a comment, and then the close.
//
// A run can stop at any moment and be repeated. inspect.go reads what GitHub shows
// before every attempt, and knows our comment by its hidden marker. log.go records each
// write before and after it is sent, and pace.go keeps to GitHub's limits across runs.
package apply

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tftriage/tftriage/internal/backlog/approval"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
)

// maxFailures is how many issues may fail in a row. Each can be left with a comment, but open.
const maxFailures = 3

// Options says how to apply a file.
type Options struct {
	APIURL, Token string
	// Write is false for a plan, which changes neither GitHub nor the log.
	Write   bool
	LogPath string
	Pace    Pace
	// RetryDelay is the first wait after a failure. It also gives a write that got no
	// answer the time to appear.
	RetryDelay time.Duration
	Progress   Progress
}

// Progress is told how a run goes.
type Progress interface {
	// Started names the person under whose name the run writes.
	Started(repo, login string)
	Waiting(wait time.Duration, cause error)
	Finished(Outcome)
}

// Status is what became of a row.
type Status int

// The statuses.
const (
	// Planned is a row that a run with Write would carry out.
	Planned Status = iota
	Closed
	// ClosedEarlier is a row that an earlier run carried out.
	ClosedEarlier
	Skipped
	Failed
)

// Outcome is what became of a row.
type Outcome struct {
	Row    approval.Row
	Status Status
	// Title is the issue's, if that was read. It is a user's text, with its credentials masked.
	Title string
	// Commented is set if the comment is on the issue.
	Commented bool
	// Why explains Skipped and Failed.
	Why string
}

type run struct {
	Options
	file   approval.File
	client *gh.Client
	log    *log
	repo   gh.Repository
	login  string
}

// Run goes through a file's rows in order. A row that GitHub refuses is Failed, and
// no error. An error means that the remaining rows were not tried.
func Run(ctx context.Context, file approval.File, options Options) (err error) {
	r := &run{Options: options, file: file}
	if err := r.connect(ctx); err != nil {
		return err
	}
	if r.log, err = openLog(r.LogPath, r.Write); err != nil {
		return err
	}
	defer r.log.close()
	r.Progress.Started(r.repo.FullName, r.login)
	// A run that was just killed may have a write on its way.
	if err := sleep(ctx, min(r.RetryDelay, time.Until(r.log.unanswered.Add(r.RetryDelay)))); err != nil {
		return err
	}

	failures := 0
	for _, row := range file.Rows {
		outcome, err := r.carryOut(ctx, row)
		switch {
		case errors.Is(err, gh.ErrInvalid) || gh.IsGone(err):
			outcome.Status, outcome.Why = Failed, err.Error()
			failures++
		case err != nil:
			return fmt.Errorf("#%d: %w", row.Number, explain(err))
		case outcome.Status == Closed:
			failures = 0
		}
		if r.Progress.Finished(outcome); failures == maxFailures {
			return fmt.Errorf("GitHub refused %d issues in a row", maxFailures)
		}
	}
	return nil
}

// connect refuses whoever could comment, as anyone can, but not close.
func (r *run) connect(ctx context.Context) (err error) {
	var gate func(context.Context, gh.Write) error // Without one, the client only reads.
	if r.Write {
		gate = func(context.Context, gh.Write) error { return nil }
	}
	if r.client, err = gh.NewTokenClient(r.APIURL, r.Token, gate); err != nil {
		return err
	}
	var owner gh.User
	err = r.retry(ctx, func() (err error) { owner, err = r.client.TokenOwner(ctx); return err })
	if errors.Is(err, gh.ErrForbidden) {
		return fmt.Errorf("GITHUB_TOKEN must be a person's, and not an App's or a workflow's: %w", err)
	} else if err != nil {
		return explain(err)
	}
	r.login = owner.Login

	mayClose := false
	err = r.retry(ctx, func() (err error) {
		if r.repo, err = r.client.Repository(ctx, gh.Repo{FullName: r.file.Repo}); err == nil {
			mayClose, err = r.client.MayTriage(ctx, r.repo.Repo())
		}
		return err
	})
	switch {
	case errors.Is(err, gh.ErrNotFound):
		return fmt.Errorf("the approvals are for %s, which does not exist or which GITHUB_TOKEN cannot read", r.file.Repo)
	case err != nil:
		return explain(err)
	case r.repo.Archived:
		return fmt.Errorf("%s is archived", r.repo.FullName)
	case !mayClose:
		return fmt.Errorf("the approvals are for %s, where %s may not close issues: that takes the triage role or above", r.repo.FullName, r.login)
	}
	return nil
}

func (r *run) retry(ctx context.Context, try func() error) error {
	return ingest.Retry(ctx, r.RetryDelay, r.Progress.Waiting, try)
}

func explain(err error) error {
	if errors.Is(err, gh.ErrUnauthorized) || errors.Is(err, gh.ErrForbidden) {
		return fmt.Errorf("check GITHUB_TOKEN, which needs to read and write issues: %w", err)
	}
	return err
}
