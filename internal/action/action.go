// Package action handles one GitHub Actions event, with the same analyzer and planner as the App.
//
// A run on an issue syncs that issue (issue.go). Any other run refreshes the cache and posts
// the digest (refresh.go). Both work on a SQLite store in the cache (cache.go), which may be
// lost at any time: what must last is in our comments, as package workflow describes.
package action

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/mirror"
	"github.com/tftriage/tftriage/internal/reposettings"
	"github.com/tftriage/tftriage/internal/store"
)

// Options are what the workflow chose.
type Options struct {
	// GitDir defaults to the workspace, and CacheDir to a folder in the runner's temporary one.
	GitDir, CacheDir string
	// ReplaceApp has the Action work even though a tftriage App commented recently.
	ReplaceApp bool
}

// ErrFailed is Run's error once the causes have been printed.
var ErrFailed = errors.New("the run failed")

// run is one event's work.
type run struct {
	Options
	env    environment
	event  event
	log    *slog.Logger
	result *result

	cache *cache
	db    *store.Store
	// remote is the repository as GitHub describes it.
	remote gh.Repository
	repo   *issuesync.Repo

	// clones and index are opened when first needed.
	clones *analysis.Clones
	index  *mirror.SavedIndex
	// cloned names the clones that are open, and upstreamErr is why one is not.
	cloned      []store.Clone
	upstreamErr error
}

// Run handles the event that environ, in the form of os.Environ, describes.
func Run(ctx context.Context, o Options, environ []string, stdout io.Writer) error {
	env, err := readEnvironment(environ)
	if err != nil {
		return err
	}
	r := run{Options: env.withDefaults(o), env: env, result: &result{}}
	r.log = slog.New(slog.NewTextHandler(stdout, &slog.HandlerOptions{Level: env.server.LogLevel}))
	resume := stopCommands(stdout)
	if err := r.handle(ctx); err != nil {
		r.result.fail(explain(err.Error()))
	}
	resume()
	return r.result.publish(env, stdout)
}

func (r *run) handle(ctx context.Context) (err error) {
	if r.event, err = readEvent(r.env); err != nil {
		return err
	}
	if reason := r.event.ignored(); reason != "" {
		r.result.note(reason)
		return nil
	}
	if r.cache, err = openCache(ctx, r.CacheDir, !r.event.onIssue(), r.log); err != nil {
		return err
	}
	r.db = r.cache.db
	defer func() { err = errors.Join(err, r.collectActions(ctx), r.cache.close()) }()
	if err := r.retry(ctx, r.connect); err != nil {
		return err
	}
	switch {
	case r.repo.Settings.Mode == config.Off:
		r.result.note("The mode is off in " + config.SettingsPath + ".")
		return nil
	case r.event.onIssue():
		return r.handleIssue(ctx)
	}
	return r.refresh(ctx)
}

// connect reads the repository and its settings, and assembles the shared parts.
func (r *run) connect(ctx context.Context) error {
	server := r.env.server
	gate := &issuesync.Gate{DB: r.db, Log: r.log, ReadOnly: server.ReadOnly}
	client, err := gh.NewTokenClient(server.GitHubAPIURL, r.env.Token, gate.Allow)
	if err != nil {
		return err
	}
	if r.remote = r.event.Repository; !r.event.onIssue() { // A schedule's payload may lack it.
		if r.remote, err = client.Repository(ctx, gh.Repo{FullName: r.env.Repository}); err != nil {
			return err
		}
	}
	owner, name, _ := strings.Cut(r.remote.FullName, "/")
	row := store.Repository{
		ID: r.remote.ID, Owner: owner, Name: name, DefaultBranch: r.remote.DefaultBranch, Private: r.remote.Private, Archived: r.remote.Archived,
		// So no issue counts as new by its age. seedIssue decides that.
		InstalledAt: time.Now().Add(time.Hour),
	}
	if _, err := r.db.AddRepository(ctx, row); err != nil {
		return err
	}
	settings, err := reposettings.Reader{DB: r.db, Client: client, Record: gate.Record}.Read(ctx, row)
	r.repo = &issuesync.Repo{
		// Self stays empty, or the mirror would drop what other workflows wrote.
		Mirror: mirror.Mirror{DB: r.db, Repo: row, Client: client, Log: r.log, OnMarked: r.noteMarked},
		Gate:   gate, Self: gh.Workflows, Settings: settings, WebURL: server.GitHubWebURL,
		RetryDelay: server.RetryDelay, Timeout: server.GitHubTimeout, Sources: r.sources, IsLate: r.isLate,
	}
	return err
}

const (
	maxAttempts = 5
	// maxWait is the longest that a runner is kept waiting for GitHub at once.
	maxWait = 90 * time.Second
)

// retry repeats a step that failed for a passing reason.
func (r *run) retry(ctx context.Context, step func(context.Context) error) error {
	for attempt := 1; ; attempt++ {
		err := step(ctx)
		failure := gh.Classify(err)
		wait := max(failure.After, time.Duration(attempt)*r.env.server.RetryDelay)
		if again, ok := errors.AsType[*issuesync.RetryError](err); ok {
			wait = again.After
		}
		if !failure.Retry || attempt == maxAttempts || wait > maxWait || ctx.Err() != nil {
			return err
		}
		r.log.Warn("trying again", "in", wait, "error", err)
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// collectActions hands the action log to the result. Each write that GitHub refused fails the run.
func (r *run) collectActions(ctx context.Context) (err error) {
	r.result.actions, err = r.db.Actions(context.WithoutCancel(ctx), store.ActionFilter{})
	for _, action := range r.result.actions {
		switch {
		case action.Outcome != store.Failed:
		case action.Kind == "settings":
			r.misconfigured(explain(action.Evidence))
		default:
			r.result.fail(explain(action.Evidence))
		}
	}
	return err
}

// misconfigured reports a mistake in the workflow that a run can survive. It fails only a
// refresh, since GitHub mails a failure to whoever started the run, and that is no reporter.
func (r *run) misconfigured(message string) {
	if r.event.onIssue() {
		r.result.warn(message)
	} else {
		r.result.fail(message)
	}
}
