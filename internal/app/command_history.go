package app

import (
	"context"
	"fmt"
	"strings"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxHistoryItems keeps the answer to /triage history readable.
const maxHistoryItems = 25

// tellHistory replies with the changes to what the command names, or else to what
// the issue is about.
func (h *hearing) tellHistory(ctx context.Context, cmd command.History) error {
	if cmd.Resource == "" {
		facts := evidence.Extract(evidence.Source{Repo: h.repo.FullName(), Title: h.issue.Title, Body: h.issue.Body})
		if len(facts.Resources) == 0 {
			return refuse("/triage history RESOURCE[.ATTRIBUTE]", "This issue names no resource.")
		}
		cmd.Resource = facts.Resources[0]
		if len(facts.Attributes) > 0 && !facts.AttributesGuessed {
			cmd.Attribute = facts.Attributes[0]
		}
	}
	name := strings.TrimSuffix(cmd.Resource+"."+cmd.Attribute, ".")
	pulls, reason, err := h.app.clones.story(ctx, h.repo, h.settings, name)
	switch {
	case err != nil:
		return err
	case reason != "":
		h.reply(reason)
	case len(pulls) == 0:
		h.reply(fmt.Sprintf("No pull request is known to have changed %s.", comment.Code(name)))
	default:
		heading := fmt.Sprintf("**History of** %s, newest first", comment.Code(name))
		if len(pulls) > maxHistoryItems {
			heading += fmt.Sprintf(" (%d of %d)", maxHistoryItems, len(pulls))
			pulls = pulls[:maxHistoryItems]
		}
		renderer := comment.Renderer{Links: comment.Links{WebURL: h.app.config.GitHubWebURL, Repo: h.repo.FullName()}}
		h.reply(heading + ":\n- " + strings.Join(renderer.History(pulls), "\n- "))
	}
	return nil
}
