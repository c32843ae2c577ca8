package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/clones"
	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxHistoryItems keeps the answer to /triage history readable.
const maxHistoryItems = 25

// tellHistory replies with the changes to what the command names, or else to what
// the issue is about.
func (b *batch) tellHistory(ctx context.Context, cmd command.History) error {
	if cmd.Resource == "" {
		facts := evidence.Extract(evidence.Source{Repo: b.repo.FullName(), Title: b.issue.Title, Body: b.issue.Body})
		if len(facts.Resources) == 0 {
			return refuse("/triage history RESOURCE[.ATTRIBUTE]", "This issue names no resource.")
		}
		cmd.Resource = facts.Resources[0]
		if len(facts.Attributes) > 0 && !facts.AttributesGuessed {
			cmd.Attribute = facts.Attributes[0]
		}
	}
	name := strings.TrimSuffix(cmd.Resource+"."+cmd.Attribute, ".")
	pulls, reason, err := b.app.story(ctx, b.repo, b.settings, name)
	switch {
	case err != nil:
		return err
	case reason != "":
		b.reply(reason)
	case len(pulls) == 0:
		b.reply(fmt.Sprintf("No pull request is known to have changed %s.", markdown.Code(name)))
	default:
		heading := fmt.Sprintf("**History of** %s, newest first", markdown.Code(name))
		if len(pulls) > maxHistoryItems {
			heading += fmt.Sprintf(" (%d of %d)", maxHistoryItems, len(pulls))
			pulls = pulls[:maxHistoryItems]
		}
		renderer := comment.Renderer{Links: comment.Links{WebURL: b.app.config.GitHubWebURL, Repo: b.repo.FullName()}}
		b.reply(heading + ":\n- " + strings.Join(renderer.History(pulls), "\n- "))
	}
	return nil
}

// story answers `/triage history`, newest first, or says in Markdown why it cannot.
func (a *App) story(ctx context.Context, repo store.Repository, settings config.Settings, text string) (pulls []triage.Pull, refusal string, err error) {
	name, malformed := history.ParseName(text)
	switch {
	case !clones.Enabled(settings):
		return nil, "History is switched off in this repository's settings.", nil
	case malformed != nil:
		return nil, "Name a resource type and perhaps an attribute, such as `acme_dns_record.ttl`.", nil //nolint:nilerr // The refusal is the answer.
	}
	known, err := a.clones.Snapshot(ctx, repo, settings)
	if err := cmp.Or(err, known.UpstreamErr); err != nil {
		return nil, "", err
	}
	refusal = "The provider's history is not ready yet."
	for _, clone := range known.Ready.Providers() {
		entries, err := clone.Repo.Story(ctx, name, time.Now())
		if notFound, ok := errors.AsType[*history.NotFoundError](err); ok {
			refusal = "No history: " + notFound.Error() + "."
			continue
		}
		if err != nil && ctx.Err() == nil {
			a.log.WarnContext(ctx, "reading history failed", "error", err)
			return nil, "The provider's history could not be read just now.", nil
		}
		pulls = history.Pulls(entries)
		for i := range pulls {
			pulls[i].Repo = clone.FullName
		}
		return pulls, "", err
	}
	return nil, refusal, nil
}
