package action

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/workflow"
	"github.com/tftriage/tftriage/triage"
)

// A triage comment may link a workaround in someone's comment, whose author can rewrite it.
// That starts no run on the issue with the link, so a refresh looks for such changes.

// link is a triage comment's link to another comment.
type link struct {
	Issue   int   `json:"issue"`
	Comment int64 `json:"comment"`
	// PostedAt is when the triage comment was written, or last edited.
	PostedAt time.Time `json:"posted_at"`
	// Checked is what changes returned when a refresh last synced the issue.
	Checked string `json:"checked,omitempty"`
}

// changes sums up what may have ended the link, in the thread that it leads to. It is empty
// for an untouched comment to which no maintainer has replied since.
func (l link) changes(thread triage.Issue) (summary string) {
	i := slices.IndexFunc(thread.Comments, func(c triage.Comment) bool { return c.ID == l.Comment && !c.Hidden })
	if i < 0 {
		return "gone"
	}
	if linked := thread.Comments[i]; linked.Edited {
		summary = reconcile.TextHash(linked.Body)
	}
	for _, c := range thread.Comments[i+1:] {
		if c.Author.Maintainer && !c.CreatedAt.Before(l.PostedAt) {
			summary += " " + strconv.FormatInt(c.ID, 10)
		}
	}
	return summary
}

var linkPattern = regexp.MustCompile(`(?:/issues/(\d{1,9}))?#issuecomment-(\d{1,18})`)

// noteLink keeps the link in one of our triage comments, and ignores any other comment.
func (r *run) noteLink(c gh.Comment) {
	read, _ := workflow.Read(c, r.remote.ID)
	if name, _ := reconcile.ReadMarker(read.Text); name != reconcile.TriageComment {
		return
	}
	match := linkPattern.FindStringSubmatch(read.Text)
	if match == nil {
		delete(r.cache.Links, c.Issue)
		return
	}
	found := link{Issue: c.Issue, PostedAt: c.UpdatedAt}
	found.Comment, _ = strconv.ParseInt(match[2], 10, 64)
	if match[1] != "" {
		found.Issue, _ = strconv.Atoi(match[1])
	}
	if r.cache.Links == nil {
		r.cache.Links = map[int]link{}
	}
	if r.cache.Links[c.Issue].Comment != found.Comment {
		r.cache.Links[c.Issue] = found
	}
}

// recheckLinks syncs each issue whose link leads into a thread that has changed.
func (r *run) recheckLinks(ctx context.Context, budget *budget) error {
	for _, number := range slices.Sorted(maps.Keys(r.cache.Links)) {
		l := r.cache.Links[number]
		linked, err := r.repo.Mirror.Issue(ctx, l.Issue)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		changes := l.changes(linked)
		if changes == l.Checked || !budget.spend() {
			continue
		}
		l.Checked = changes
		if _, err := r.syncIssue(ctx, number); err != nil {
			return err
		}
		r.cache.Links[number] = l
	}
	return nil
}
