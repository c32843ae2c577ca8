package action

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/git"
)

// The checkout stands in for the App's memory of when it was installed, and of its mode when
// an issue was opened. Commit dates can mislead, and the organisation's settings are not there,
// so this decides only whether a recent issue may get its comment, and nothing about commands.

// setup is what the default branch held at some moment.
type setup struct {
	// live reports that the workflow was there, and that no valid settings kept it quiet.
	live bool
	// broken reports that the workflow was there, with settings that could not be read.
	broken bool
}

// setupAt returns the zero setup without a whole checkout.
func (r *run) setupAt(ctx context.Context, moment time.Time) setup {
	checkout, err := git.Open(ctx, r.GitDir)
	if err != nil {
		return setup{}
	}
	if file, err := checkout.FileAt(ctx, moment, r.env.workflowPath()); err != nil || file == nil {
		return setup{}
	}
	file, err := checkout.FileAt(ctx, moment, config.SettingsPath)
	if err != nil {
		return setup{}
	}
	settings, err := config.ParseSettings(file)
	return setup{live: err != nil || settings.Mode == config.Live, broken: err != nil}
}

// newIssueAge bounds what counts as recent, since git cannot tell how long a workflow was disabled.
const newIssueAge = 30 * 24 * time.Hour

// openedWhileLive reports whether the issue's "opened" event could have brought a comment.
// That run may have been cancelled, or have had nothing to say.
func (r *run) openedWhileLive(ctx context.Context, issue gh.Issue) bool {
	return !r.event.movesIn() && time.Since(issue.CreatedAt) <= newIssueAge && r.setupAt(ctx, issue.CreatedAt).live
}

// syncMissed syncs the recent issues that were opened while the settings were broken. With no
// good settings in the cache, their own runs wrote nothing.
func (r *run) syncMissed(ctx context.Context, budget *budget) error {
	numbers, err := r.db.NewestIssues(ctx, r.remote.ID)
	if err != nil {
		return err
	}
	for _, number := range numbers {
		issue, err := r.repo.Mirror.Issue(ctx, number)
		if err != nil || time.Since(issue.CreatedAt) > newIssueAge || !budget.spend() {
			return err
		}
		if !r.setupAt(ctx, issue.CreatedAt).broken {
			continue
		}
		if _, err := r.syncIssue(ctx, number); err != nil {
			return err
		}
	}
	return nil
}
