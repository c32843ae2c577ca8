package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
)

func databaseOf(cfg operator.Settings) store.Location {
	return store.Location{DataDir: cfg.DataDir, PostgresURL: cfg.DatabaseURL}
}

// attachDatabase opens the database that serve uses, for a command that runs beside it.
func attachDatabase(ctx context.Context) (*store.Store, error) {
	cfg, err := operator.Load(os.Environ())
	if err != nil {
		return nil, err
	}
	return store.Attach(ctx, databaseOf(cfg))
}

func findRepository(ctx context.Context, db *store.Store, name repoName) (store.Repository, error) {
	repo, err := db.RepositoryNamed(ctx, string(name))
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("the App knows no repository %q", name)
	}
	return repo, err
}
