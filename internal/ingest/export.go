package ingest

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// Progress receives an export's progress.
type Progress interface {
	// Read says how much of a list is done. The total is an estimate, or 0 if there is none.
	Read(list List, done, total int)
	// Waiting says that the export waits after an error.
	Waiting(wait time.Duration, cause error)
	// Skipped says that GitHub would not give some of a list.
	Skipped(list List)
}

// Export reads a whole repository. It waits out rate limits, and retries transient errors.
type Export struct {
	Client   *gh.Client
	Progress Progress
	// RetryDelay is the first wait after an error. Each further one is twice as long.
	RetryDelay time.Duration
}

// Run returns a repository and its issues, oldest first.
func (e Export) Run(ctx context.Context, name gh.Repo) (gh.Repository, []triage.Issue, error) {
	var repo gh.Repository
	total, done := map[List]int{}, map[List]int{}
	err := e.retry(ctx, func() (err error) {
		if repo, err = e.Client.Repository(ctx, name); err == nil {
			total[Issues], err = e.Client.LatestNumber(ctx, repo.Repo())
		}
		return err
	})
	if err != nil {
		return repo, nil, err
	}

	reader, collected := Reader{Client: e.Client, Repo: repo.Repo()}, newCollection()
	for from := (Bookmark{List: Issues}); from.List != ""; {
		var page Page
		err := e.retry(ctx, func() (err error) { page, err = reader.Read(ctx, from); return err })
		if from.List == Events && gh.Classify(err).Retry && ctx.Err() == nil {
			page = SkipEvents(from)
		} else if err != nil {
			return repo, nil, err
		}
		collected.add(page.Batch)
		total[Comments] += page.CommentCount
		done[from.List] += page.Size
		e.Progress.Read(from.List, done[from.List], total[from.List])
		if page.Skipped {
			e.Progress.Skipped(from.List)
		}
		if page.MarksErr != nil {
			e.Progress.Skipped("originals of duplicates")
		}
		from = page.Bookmark
	}
	return repo, collected.assemble(repo.FullName), nil
}

func (e Export) retry(ctx context.Context, try func() error) error {
	return Retry(ctx, e.RetryDelay, e.Progress.Waiting, try)
}

// collection holds the pages read so far. Pages overlap, so issues and comments are keyed by
// number and ID.
type collection struct {
	issues   map[int]triage.Issue
	comments map[int]map[int64]triage.Comment
	events   map[int][]store.Event
}

func newCollection() collection {
	return collection{map[int]triage.Issue{}, map[int]map[int64]triage.Comment{}, map[int][]store.Event{}}
}

func (c collection) add(batch store.Batch) {
	for _, issue := range batch.Issues {
		c.issues[issue.Number] = issue
	}
	for number, comments := range batch.Comments {
		if c.comments[number] == nil {
			c.comments[number] = map[int64]triage.Comment{}
		}
		for _, comment := range comments {
			c.comments[number][comment.ID] = comment
		}
	}
	for number, events := range batch.Events {
		c.events[number] = append(c.events[number], events...)
	}
}

func (c collection) assemble(repo string) []triage.Issue {
	var issues []triage.Issue
	for _, number := range slices.Sorted(maps.Keys(c.issues)) {
		issue, comments := c.issues[number], c.comments[number]
		for _, id := range slices.Sorted(maps.Keys(comments)) {
			issue.Comments = append(issue.Comments, comments[id])
		}
		issues = append(issues, Assemble(repo, store.Thread{Issue: issue, Events: c.events[number]}))
	}
	return issues
}
