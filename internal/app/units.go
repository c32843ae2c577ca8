package app

import (
	"context"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/classifiers/llm"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/clones"
	"github.com/tftriage/tftriage/internal/mirror"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/webhook"
)

// unit is one area of the App's work. Every field is optional.
//
// The hooks that take a transaction run while a delivery waits for its answer. They
// may use only that transaction, never GitHub or the App's store.
type unit struct {
	// queues are the unit's own, by name.
	queues   map[string]river.QueueConfig
	workers  func(*river.Workers)
	periodic []*river.PeriodicJob
	// run is the unit's loop in every replica. It returns when the context ends.
	run func(ctx context.Context)

	// event is called for each new delivery about a repository, which is already stored.
	event func(ctx context.Context, tx *store.Tx, repo store.Repository, event webhook.Event) error
	// added is called for a repository that the App did not know, and removed for one
	// whose rows are about to be deleted.
	added, removed func(ctx context.Context, tx *store.Tx, repo store.Repository) error
}

// parts holds what units keep in memory, and offer to each other.
type parts struct {
	settings *settingsCache
	indexes  *mirror.Indexes
	clones   *clones.Set
	model    *llm.Client
	// The pollers run the loops that keep indexes and clones in step with the database.
	indexPoller, clonePoller poller
}

// assemble builds the parts and lists the units.
func (a *App) assemble() []unit {
	a.settings = newSettingsCache(a)
	a.indexPoller, a.clonePoller = newPoller(), newPoller()
	a.indexes = mirror.NewIndexes(a.store, a.log)
	a.clones = a.newCloneSet()
	a.model = analysis.NewModelClient(a.config, a.store)
	return []unit{
		a.settings.unit(),
		a.issueUnit(),
		a.mirrorUnit(),
		a.indexUnit(),
		a.recoveryUnit(),
		a.pruneUnit(),
		a.digestUnit(),
		a.cloneListUnit(),
		a.cloneSyncUnit(),
	}
}
