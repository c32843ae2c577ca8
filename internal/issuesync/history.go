package issuesync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/clones"
	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxHistoryItems keeps the answer to /triage history readable.
const maxHistoryItems = 25

// historySubject returns what the command names, or else what the issue is about, or "".
func (t *Thread) historySubject(cmd command.History) string {
	if cmd.Resource == "" {
		facts := evidence.Extract(evidence.Source{Repo: t.remote.FullName, Title: t.Issue.Title, Body: t.Issue.Body})
		if len(facts.Resources) == 0 {
			return ""
		}
		cmd.Resource = facts.Resources[0]
		if len(facts.Attributes) > 0 && !facts.AttributesGuessed {
			cmd.Attribute = facts.Attributes[0]
		}
	}
	return strings.TrimSuffix(cmd.Resource+"."+cmd.Attribute, ".")
}

// history answers /triage history in Markdown: the changes, or why there are none to show.
func (r *Repo) history(ctx context.Context, subject string) (string, error) {
	name, malformed := history.ParseName(subject)
	switch {
	case !clones.Enabled(r.Settings):
		return "History is switched off in this repository's settings.", nil
	case malformed != nil:
		return "Name a resource type and perhaps an attribute, such as `acme_dns_record.ttl`.", nil //nolint:nilerr // The refusal is the answer.
	}
	sources, err := r.Sources(ctx)
	if err := cmp.Or(err, sources.UpstreamErr); err != nil {
		return "", err
	}
	answer := "The provider's history is not ready yet."
	for _, clone := range sources.Clones.Providers() {
		entries, err := clone.Repo.Story(ctx, name, time.Now())
		if notFound, ok := errors.AsType[*history.NotFoundError](err); ok {
			answer = "No history: " + notFound.Error() + "."
			continue
		}
		if err != nil && ctx.Err() == nil {
			r.Gate.Log.WarnContext(ctx, "reading history failed", "error", err)
			return "The provider's history could not be read just now.", nil
		}
		pulls := history.Pulls(entries)
		for i := range pulls {
			pulls[i].Repo = clone.FullName
		}
		return r.listHistory(subject, pulls), err
	}
	return answer, nil
}

func (r *Repo) listHistory(subject string, pulls []triage.Pull) string {
	if len(pulls) == 0 {
		return fmt.Sprintf("No pull request is known to have changed %s.", markdown.Code(subject))
	}
	heading := fmt.Sprintf("**History of** %s, newest first", markdown.Code(subject))
	if len(pulls) > maxHistoryItems {
		heading += fmt.Sprintf(" (%d of %d)", maxHistoryItems, len(pulls))
		pulls = pulls[:maxHistoryItems]
	}
	renderer := comment.Renderer{Links: comment.Links{WebURL: r.WebURL, Repo: r.Mirror.Repo.FullName()}}
	return heading + ":\n- " + strings.Join(renderer.History(pulls), "\n- ")
}
