package app

import (
	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/store"
)

// This file decides how far the App may go on an issue. It writes nothing.

// settleEligibility fixes, at first sight of an issue, whether it may ever get a
// comment unasked.
func (r *issueRun) settleEligibility() {
	isNew := r.lease.SeenOpening || r.issue.CreatedAt.After(r.repo.InstalledAt)
	switch {
	case r.lease.Eligibility != store.Unsettled:
	case !isNew: // Its "opened" event may be late, so this settles nothing.
	case r.issue.Author.Bot, r.mode == config.CommandsOnly:
		r.lease.Eligibility = store.PassedOver
	case r.app.withholds(r.target):
		r.lease.Eligibility = store.Rehearsed
	default:
		r.lease.Eligibility = store.Invited
	}
}

// unaskedPolicy is how far the App goes when nobody has given a command.
func (r *issueRun) unaskedPolicy() store.CommentPolicy {
	welcome := r.lease.Eligibility == store.Invited || r.lease.Eligibility == store.Rehearsed && r.app.withholds(r.target)
	switch {
	case r.lease.Muted:
		return store.Leave
	case !welcome, r.issue.Closed, r.mode == config.CommandsOnly, r.ignored():
		// A comment that exists is still kept true.
		return store.Update
	}
	return store.Create
}

// askedPolicy is the furthest that the open commands ask for.
func (r *issueRun) askedPolicy() store.CommentPolicy {
	policy := store.Leave
	for _, cmd := range r.commands {
		policy = max(policy, cmd.Intent.Policy)
	}
	return policy
}

func (r *issueRun) ignored() bool {
	return r.settings.Ignore.Matches(r.issue.Author.Login, r.issue.Labels)
}
