// Package app is the running GitHub App: it turns deliveries into jobs, and jobs
// into writes.
//
// A delivery is stored in one transaction with its jobs (inbox.go). A job carries
// ids, reads the present state from GitHub, and writes the difference from the state
// that it wants, so any job may run twice. Every write passes one issuesync.Gate,
// which withholds it, paces it, and logs it.
//
// Each area of work is a unit (units.go): its workers, its schedules and its event
// handlers. What to do on an issue is decided in package reconcile, and done by issuesync.
package app

import (
	"context"
	"database/sql"
	"log/slog"
	"net/http"
	"sync/atomic"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/webhook"
)

// App is one replica of the GitHub App.
type App struct {
	config operator.Settings
	store  *store.Store
	github *gh.App
	gate   *issuesync.Gate
	jobs   *river.Client[*sql.Tx]
	// log adds the delivery, the repository and the issue when given a job's context.
	log     *slog.Logger
	routes  *http.ServeMux
	metrics *metrics

	parts
	units []unit
	// writers lets one job at a time wait for each installation's next write.
	writers keyedMutex
	// refused is set while GitHub rejects the App's ID or key, or something else answers for it.
	refused atomic.Bool
	// unwritable is set while the database refuses writes.
	unwritable atomic.Bool
}

// New assembles the App. It makes no request to GitHub.
func New(cfg operator.Settings, db *store.Store, log *slog.Logger) (*App, error) {
	a := &App{config: cfg, store: db, log: slog.New(originHandler{log.Handler()}), routes: http.NewServeMux(), metrics: newMetrics()}
	receiver, err := webhook.NewHandler(cfg.WebhookSecret, inbox{a}, a.log)
	if err != nil {
		return nil, err
	}
	a.routes.Handle("POST /webhook", a.metrics.countDeliveries(receiver))
	a.routes.HandleFunc("GET /healthz", a.serveHealth)
	a.routes.HandleFunc("GET /readyz", a.serveReadiness)
	a.routes.Handle("GET /metrics", a.metrics.handler())
	a.metrics.registry.MustRegister(backlogMetrics{a})

	a.gate = a.newGate()
	a.github, err = gh.NewApp(gh.AppConfig{
		APIURL: cfg.GitHubAPIURL, AppID: cfg.AppID, PrivateKey: []byte(cfg.PrivateKey),
		Timeout: cfg.GitHubTimeout, NewTokenDelay: 2 * cfg.RetryDelay, BeforeWrite: a.gate.Allow, OnQuota: a.metrics.noteQuota,
	})
	if err != nil {
		return nil, err
	}
	a.units = a.assemble()
	if a.jobs, err = a.newJobClient(); err != nil {
		return nil, err
	}
	return a, nil
}

// client returns what a call about a repository needs.
func (a *App) client(repo store.Repository) (*gh.Client, gh.Repo) {
	return a.github.Installation(repo.InstallationID), gh.Repo{ID: repo.ID, FullName: repo.FullName()}
}

// servedRepositories leaves out those of owners whom the operator no longer allows.
func (a *App) servedRepositories(ctx context.Context) (map[int64]store.Repository, error) {
	repos, err := a.store.Repositories(ctx)
	served := map[int64]store.Repository{}
	for _, repo := range repos {
		if a.config.ServesOwner(repo.Owner) {
			served[repo.ID] = repo
		}
	}
	return served, err
}
