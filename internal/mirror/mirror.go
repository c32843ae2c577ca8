// Package mirror keeps a repository's issues in the store, and builds the issue index
// from them. It schedules nothing: the App calls it from jobs, and a command directly.
//
// A Mirror follows GitHub in two ways: CatchUp reads the repository-wide lists, a
// page at a time (catch_up.go), and SaveThread stores one issue that the caller has
// just read. Each change raises the mirror's revision, by which an index in memory
// finds what it lacks (index.go). Indexes holds a server's, one for each repository.
// Both ways also look up who is a maintainer (roles.go).
package mirror

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// Mirror is one repository's issues in the store.
type Mirror struct {
	DB *store.Store
	// Repo must be in the store.
	Repo   store.Repository
	Client *gh.Client
	// Self is the login under which the bot writes. The mirror leaves out what it wrote.
	Self string
	Log  *slog.Logger
	// OnMarked, if set, is given each comment with a tftriage marker that a list brings.
	OnMarked func(context.Context, gh.Comment) error
}

func (m Mirror) remote() gh.Repo { return gh.Repo{ID: m.Repo.ID, FullName: m.Repo.FullName()} }

func (m Mirror) reader() *ingest.Reader {
	return &ingest.Reader{Client: m.Client, Repo: m.remote(), Self: m.Self}
}

// SaveThread replaces an issue and all its comments with what GitHub gave at readAt. It
// may ask GitHub for a duplicate's original and for a few roles, and succeeds without them.
func (m Mirror) SaveThread(ctx context.Context, issue gh.Issue, comments []gh.Comment, readAt time.Time) error {
	converted, belongs := m.reader().Convert(issue, comments)
	if !belongs {
		return nil
	}
	marks, err := m.reader().ClosureMarks(ctx, issue)
	m.logUnreadMarks(ctx, err)
	converted.DuplicateMark = marks[issue.Number]

	var authors []string
	err = m.DB.InTx(ctx, func(tx *store.Tx) (err error) {
		if err = tx.SaveThread(ctx, m.Repo.ID, converted, readAt); err == nil {
			authors, err = m.queueRoles(ctx, tx, []triage.Issue{converted}, map[int][]triage.Comment{issue.Number: converted.Comments})
		}
		return err
	})
	if err == nil && len(authors) > 0 {
		_, err = m.checkRoles(ctx, rolesPerThread, authors...)
	}
	return err
}

func (m Mirror) logUnreadMarks(ctx context.Context, err error) {
	if err != nil {
		m.Log.WarnContext(ctx, "the originals of duplicates could not be read", "error", err)
	}
}

// Issue returns a mirrored issue with its verdicts, and without the bot's own comments
// and labels. It fails with store.ErrNotFound if the mirror lacks the issue.
func (m Mirror) Issue(ctx context.Context, number int) (triage.Issue, error) {
	threads, err := m.DB.Threads(ctx, m.Repo.ID, number)
	if err != nil {
		return triage.Issue{}, err
	}
	if len(threads) == 0 {
		return triage.Issue{}, store.ErrNotFound
	}
	return ingest.Assemble(m.Repo.FullName(), threads[0]), nil
}

// Labels returns the names of the repository's labels. It asks GitHub only if they
// were never read, or have changed since.
func (m Mirror) Labels(ctx context.Context) ([]string, error) {
	names, err := m.DB.Labels(ctx, m.Repo.ID)
	if errors.Is(err, store.ErrNotFound) {
		return m.readLabels(ctx)
	}
	return names, err
}

func (m Mirror) readLabels(ctx context.Context) ([]string, error) {
	seenAt := time.Now()
	names, err := m.Client.Labels(ctx, m.remote())
	if err != nil {
		return nil, err
	}
	return names, m.DB.SaveLabels(ctx, m.Repo.ID, names, seenAt)
}
