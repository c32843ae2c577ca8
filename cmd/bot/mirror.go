package main

import (
	"errors"
	"iter"
	"os"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/reposettings"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// appMirror is a repository in the App's database, standing in for a file of issues.
type appMirror struct {
	db      *store.Store
	repo    store.Repository
	options analysis.Options
	// issues come newest first.
	issues iter.Seq2[triage.Issue, error]
	// live means that the App writes to the repository, and so has a record of its comments.
	live bool
}

// withMirror opens the repository that --repo names, for the duration of use.
// Its settings are those that the App last read, unless a flag gives others.
func (f *analyzerFlags) withMirror(cmd *cobra.Command, use func(appMirror) error) error {
	if f.repo == "" {
		return errors.New("give a file of issues, or --repo to read the App's database")
	}
	ctx := cmd.Context()
	server, err := operator.Load(os.Environ())
	if err != nil {
		return err
	}
	var m appMirror
	if m.db, err = store.Attach(ctx, databaseOf(server)); err != nil {
		return err
	}
	defer m.db.Close()
	if m.repo, err = findRepository(ctx, m.db, f.repo); err != nil {
		return err
	}
	if m.options, err = f.options(cmd, ""); err != nil {
		return err
	}
	if !f.settings.given() {
		if m.options.Settings, err = reposettings.Stored(ctx, m.db, m.repo); err != nil {
			return err
		}
	}
	mode := m.options.Settings.Mode
	m.issues, m.live = ingest.Mirrored(ctx, m.db, m.repo), mode != config.Shadow && mode != config.Off && !server.ReadOnly
	return use(m)
}
