package app

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// digestArgs is the job that posts one digest. Name tells it from all others.
type digestArgs struct {
	RepoID int64     `json:"repo_id"`
	Name   string    `json:"name"`
	Start  time.Time `json:"start"`
	End    time.Time `json:"end"`
	// Asked marks a digest that a maintainer asked for, which is posted even if it is empty.
	Asked bool `json:"asked,omitempty"`
}

func (digestArgs) Kind() string { return "digest" }

type digestWorker struct {
	river.WorkerDefaults[digestArgs]
	app *App
}

// Timeout allows for asking git about each of a large repository's open bugs.
func (*digestWorker) Timeout(*river.Job[digestArgs]) time.Duration { return 30 * time.Minute }

func (w *digestWorker) Work(ctx context.Context, job *river.Job[digestArgs]) error {
	return w.app.postDigest(ctx, job.Args)
}

func (a *App) postDigest(ctx context.Context, args digestArgs) error {
	repo, err := a.store.Repository(ctx, args.RepoID)
	if err != nil {
		return err
	}
	settings, err := a.settings.of(ctx, repo)
	if err != nil || settings.Mode == config.Off || !args.Asked && !wantsWeeklyDigest(settings) {
		return err
	}
	// A digest that waited for a whole week, as during an import, gives way to the next.
	if state, err := a.store.DigestState(ctx, repo.ID); err != nil || !args.Asked && state.WeekEnd.After(args.End) {
		return err
	}
	zone := settings.Digest.Location()
	d, comments, err := a.compileDigest(ctx, repo, settings, digest.Week{Start: args.Start.In(zone), End: args.End.In(zone)})
	if err != nil {
		return err
	}
	if d.Empty() && !args.Asked {
		a.record(ctx, store.Action{RepoID: repo.ID, Kind: "digest", Outcome: store.Skipped, Evidence: "no issue was opened in the week"})
		return nil
	}
	if d.Activity.Votes, err = a.countVotes(ctx, repo, comments); err != nil {
		return err
	}
	c := issuesync.Change{
		Kind: "digest", Evidence: fmt.Sprint("issues opened in the week: ", len(d.Opened)),
		Content: d.Markdown(comment.Links{WebURL: a.config.GitHubWebURL, Repo: repo.FullName()}),
	}
	if a.gate.Withholds(issuesync.Target{Repo: repo, Mode: settings.Mode}) {
		a.record(ctx, store.Action{RepoID: repo.ID, Kind: c.Kind, Outcome: store.Withheld, Evidence: c.Evidence, Content: c.Content})
		return nil
	}
	syncer, err := a.syncerOf(ctx, repo, settings)
	if err != nil {
		return err
	}
	t, err := syncer.DigestThread(ctx)
	if t == nil {
		return err
	}
	if err := t.RemoveRepeats(ctx); err != nil {
		return err
	}
	return t.PostOnce(ctx, args.Name, c)
}

// compileDigest also returns the IDs of the bot's comments on the week's issues.
func (a *App) compileDigest(ctx context.Context, repo store.Repository, settings config.Settings, week digest.Week) (digest.Digest, []int64, error) {
	earlier, err := a.indexes.Snapshot(ctx, repo)
	if err != nil {
		return digest.Digest{}, nil, err
	}
	if earlier.Index == nil {
		return digest.Digest{}, nil, river.JobSnooze(a.config.RetryDelay)
	}
	past, err := a.clones.Snapshot(ctx, repo, settings)
	if err != nil {
		return digest.Digest{}, nil, err
	}
	if past.Loading {
		return digest.Digest{}, nil, river.JobSnooze(a.config.RetryDelay)
	}
	options := analysis.Options{Repo: repo.FullName(), Settings: settings, Memory: earlier.Index, Clones: past.Ready}
	source := digest.Source{Issues: ingest.Mirrored(ctx, a.store, repo), MayBeAnswered: a.answeredByRole(repo, week)}
	d, err := analysis.Digest(ctx, options, source, week)
	if err != nil || a.gate.Withholds(issuesync.Target{Repo: repo, Mode: settings.Mode}) {
		return d, nil, err
	}
	comments, err := RecordActivity(ctx, a.store, repo, &d)
	return d, comments, err
}

// answeredByRole asks GitHub, since an App sees an organisation's private members as mere contributors.
func (a *App) answeredByRole(repo store.Repository, week digest.Week) func(context.Context, triage.Issue) (bool, error) {
	client, remote := a.client(repo)
	roles := map[string]gh.Role{}
	return func(ctx context.Context, issue triage.Issue) (_ bool, err error) {
		for _, c := range issue.Comments {
			if c.Author.Bot || !c.CreatedAt.Before(week.End) {
				continue
			}
			role, known := roles[c.Author.Login]
			if !known {
				if role, err = client.Role(ctx, remote, c.Author.Login); err != nil {
					return false, err
				}
				roles[c.Author.Login] = role
			}
			if role.Triage {
				return true, nil
			}
		}
		return false, nil
	}
}
