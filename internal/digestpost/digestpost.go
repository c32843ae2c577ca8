// Package digestpost compiles a repository's digest from its mirror, and posts it once on
// the digest's issue. It does the same for alerts and released fixes (watch.go). The App and the Action decide when.
package digestpost

import (
	"context"
	"fmt"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/store"
)

// inputs returns what analysis.Digest needs. It fails with an *issuesync.RetryError while
// the earlier issues or a clone are still to come.
func inputs(ctx context.Context, repo *issuesync.Repo) (analysis.Options, digest.Source, error) {
	sources, err := repo.Sources(ctx)
	if err == nil && (sources.Index == nil || sources.Loading) {
		err = &issuesync.RetryError{After: repo.RetryDelay}
	}
	m := repo.Mirror
	options := analysis.Options{Repo: m.Repo.FullName(), Settings: repo.Settings, Index: sources.Index, Clones: sources.Clones, WebURL: repo.WebURL}
	return options, digest.Source{Issues: ingest.Mirrored(ctx, m.DB, m.Repo)}, err
}

// Post compiles and posts a digest, unless it is empty and nobody asked for it.
func Post(ctx context.Context, repo *issuesync.Repo, request Request) error {
	options, source, err := inputs(ctx, repo)
	if err != nil {
		return err
	}
	zone := repo.Settings.Digest.Location()
	d, err := analysis.Digest(ctx, options, source, digest.Week{Start: request.Start.In(zone), End: request.End.In(zone)})
	if err != nil {
		return err
	}
	if d.Empty() && !request.Asked {
		repo.Gate.Record(ctx, store.Action{RepoID: repo.Mirror.Repo.ID, Kind: "digest", Outcome: store.Skipped, Evidence: "no issue was opened in the week"})
		return nil
	}
	if err := addActivity(ctx, repo, &d); err != nil {
		return err
	}
	c := issuesync.Change{
		Kind: "digest", Evidence: fmt.Sprint("issues opened in the week: ", len(d.Opened)),
		Content: d.Markdown(options.Links()),
	}
	thread, err := threadFor(ctx, repo, c)
	if thread == nil {
		return err
	}
	return thread.PostOnce(ctx, request.Name, c)
}

// threadFor returns the digest's issue, to write a change to. It returns nil if GitHub
// refuses to open that issue, and in shadow mode, where it logs the change as withheld.
func threadFor(ctx context.Context, repo *issuesync.Repo, c issuesync.Change) (*issuesync.Thread, error) {
	if withholds(repo) {
		repo.Gate.Record(ctx, store.Action{RepoID: repo.Mirror.Repo.ID, Kind: c.Kind, Outcome: store.Withheld, Evidence: c.Evidence, Content: c.Content})
		return nil, nil
	}
	thread, err := repo.DigestThread(ctx)
	if thread == nil {
		return nil, err
	}
	if err := thread.RemoveRepeats(ctx); err != nil {
		return nil, err
	}
	return thread, nil
}

func withholds(repo *issuesync.Repo) bool {
	return repo.Gate.Withholds(issuesync.Target{Repo: repo.Mirror.Repo, Mode: repo.Settings.Mode})
}
