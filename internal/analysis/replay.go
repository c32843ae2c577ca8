package analysis

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tftriage/tftriage/triage"
)

// replayBatch is how many issues are read before any of them is triaged.
const replayBatch = 64

// Replay reports on issues, which come oldest first, each as it stood when it was opened, and
// adds all of each to the IssueIndex.
// It uses every core: the IssueIndex ignores later issues, so they can be added early.
func (a *Analyzer) Replay(ctx context.Context, issues []triage.Issue, emit func(triage.Issue, triage.Report) error) error {
	workers := runtime.GOMAXPROCS(0)
	if a.core.SecondOpinion != nil {
		workers = 1 // The model's daily budget goes to the earliest issues.
	}
	for batch := range slices.Chunk(issues, replayBatch) {
		readings, reports := make([]triage.Reading, len(batch)), make([]triage.Report, len(batch))
		err := inParallel(ctx, workers, len(batch), func(i int) { readings[i] = a.readAndAdd(batch[i]) })
		if err == nil {
			err = inParallel(ctx, workers, len(batch), func(i int) { reports[i] = a.core.Triage(ctx, readings[i], batch[i].CreatedAt) })
		}
		if err != nil {
			return err
		}
		for i, issue := range batch {
			if err := emit(issue, reports[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// readAndAdd returns the reading of an issue as it was opened.
func (a *Analyzer) readAndAdd(issue triage.Issue) triage.Reading {
	reading := a.core.Read(asOpened(issue), issue.CreatedAt)
	if a.index != nil {
		whole := reading
		whole.Issue = issue
		a.index.add(whole)
	}
	return reading
}

// asOpened hides what happened to an issue after it was opened.
func asOpened(issue triage.Issue) triage.Issue {
	return triage.Issue{Number: issue.Number, Title: issue.Title, Body: issue.Body, Type: issue.Type, Author: issue.Author, CreatedAt: issue.CreatedAt}
}

// inParallel calls work for each index below count, until ctx ends. A goroutine for
// each would spend its time growing its stack.
func inParallel(ctx context.Context, workers, count int, work func(i int)) error {
	var group sync.WaitGroup
	var next atomic.Int64
	for range workers {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	group.Wait()
	return ctx.Err()
}
