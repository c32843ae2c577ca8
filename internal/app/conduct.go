package app

import (
	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/store"
)

// This file decides how far the App may go on an issue. It writes nothing.

// settleStanding fixes, at first sight of an issue, whether it may ever get a
// comment unasked.
func (r *issueRun) settleStanding() {
	isNew := r.lease.SeenOpening || r.issue.CreatedAt.After(r.repo.InstalledAt)
	switch {
	case r.lease.Standing != store.Unsettled:
	case !isNew: // Its "opened" event may be late, so this settles nothing.
	case r.issue.Author.Bot, r.mode == config.CommandsOnly:
		r.lease.Standing = store.PassedOver
	case r.app.withholds(r.target):
		r.lease.Standing = store.Rehearsed
	default:
		r.lease.Standing = store.Invited
	}
}

// unaskedReach is how far the App goes when nobody has given a command.
func (r *issueRun) unaskedReach() store.Reach {
	welcome := r.lease.Standing == store.Invited || r.lease.Standing == store.Rehearsed && r.app.withholds(r.target)
	switch {
	case r.lease.Muted:
		return store.Leave
	case !welcome, r.issue.Closed, r.mode == config.CommandsOnly, r.ignored():
		// A comment that exists is still kept true.
		return store.Update
	}
	return store.Create
}

// askedReach is the furthest that the open orders ask for.
func (r *issueRun) askedReach() store.Reach {
	reach := store.Leave
	for _, order := range r.orders {
		reach = max(reach, order.Plan.Reach)
	}
	return reach
}

func (r *issueRun) ignored() bool {
	return r.settings.Ignore.Matches(r.issue.Author.Login, r.issue.Labels)
}
