// Package analysis assembles the one analyzer that serve, explain and replay
// share, so that a replay shows what the App would say.
package analysis

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/labels"
	"github.com/tftriage/tftriage/triage"
)

// Options describe a repository and what is known of it. All are optional.
type Options struct {
	// Repo is OWNER/NAME, and WebURL the address of its GitHub host.
	Repo, WebURL string
	Settings     config.Settings
	// Labels are the repository's own. Empty means unknown.
	Labels []string
	// IssueLabels are the labels that the issue already has. Its comment does not suggest
	// them.
	IssueLabels []string

	Index  *IssueIndex
	Clones Clones
	LLM    *Model
}

// Links makes links into the repository.
func (o Options) Links() comment.Links { return comment.Links{WebURL: o.WebURL, Repo: o.Repo} }

// Analyzer triages the issues of one repository. It is cheap to make.
type Analyzer struct {
	core     triage.Analyzer
	renderer comment.Renderer
	ignore   config.IgnoreSettings
	index    *IssueIndex
}

// New fails only if the repository's own classes are not valid.
func New(o Options) (*Analyzer, error) {
	catalog, err := classifiers.New(o.Settings.Definitions()...)
	if err != nil {
		return nil, err
	}
	renderer := comment.Renderer{Links: o.Links(), Settings: o.Settings.Comment, IssueLabels: o.IssueLabels}
	suggester := labels.Suggester{Existing: o.Labels, ByClass: o.Settings.Labels.Classes, ByResource: o.Settings.Labels.Resources}
	core := triage.Analyzer{Repo: o.Repo, Classifier: catalog, Renderer: renderer}.WithoutRules(o.Settings.Rules.Off...)
	if !o.Clones.empty() {
		core.History, core.Source = o.Clones, o.Clones
	}
	if o.Index != nil {
		core.Archive, suggester.Model = o.Index, o.Index.labels
	}
	if o.LLM != nil {
		core.SecondOpinion = o.LLM.opinion(o.Repo, catalog)
	}
	core.Labeler = suggester
	return &Analyzer{core: core, renderer: renderer, ignore: o.Settings.Ignore, index: o.Index}, nil
}

// Triage reports on an issue as of a moment. It fails only when ctx ends: a report that was
// cut short would look as if its findings no longer held.
func (a *Analyzer) Triage(ctx context.Context, issue triage.Issue, at time.Time) (triage.Report, error) {
	report := a.core.Triage(ctx, a.core.Read(issue, at), at)
	return report, ctx.Err()
}

func (a *Analyzer) leavesAlone(issue triage.Issue) bool {
	return issue.Author.Bot || a.ignore.Matches(issue.Author.Login, issue.Labels)
}

// Text returns a report's findings for a terminal.
func (a *Analyzer) Text(report triage.Report) string { return a.renderer.Text(report) }
