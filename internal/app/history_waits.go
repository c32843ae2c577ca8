package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// await has an issue triaged again when history can add to its report: once a
// clone is ready, or once what is merged or open has had a release to ship in. A
// closed issue waits only for its fix, and a locked one takes no edit.
func (c *clones) await(ctx context.Context, t *thread, known knownHistory, report triage.Report) error {
	key, closed := t.key(), t.issue.Closed
	unshipped := slices.ContainsFunc(report.Pulls, func(p triage.Pull) bool {
		return p.Release == "" && (p.Relation == triage.Fix || !closed && p.Relation != triage.Background)
	}) || !closed && slices.ContainsFunc(report.Duplicates, func(m triage.Match) bool { return m.FixedBy != 0 && m.FixedIn == "" })
	if t.issue.Locked || !known.partial && !unshipped {
		return c.app.store.EndHistoryWait(ctx, key)
	}
	return c.app.store.AwaitHistory(ctx, key, known.stamp)
}

// triageAgain ends the waits of issues on which this replica has more to say.
func (c *clones) triageAgain(ctx context.Context, uses []store.CloneUse) error {
	ctx = withOrigin(ctx, origin{Trigger: "history changed"})
	waits, err := c.app.store.HistoryWaits(ctx)
	for _, wait := range waits {
		ours := slices.DeleteFunc(slices.Clone(uses), func(use store.CloneUse) bool { return use.RepoID != wait.RepoID })
		if !isAhead(c.stamp(ours), wait.Stamp) {
			continue
		}
		err = errors.Join(err, c.app.store.InTx(ctx, func(tx *store.Tx) error {
			numbers, err := tx.TakeHistoryWaits(ctx, wait, triageBatch)
			if err != nil {
				return err
			}
			return c.app.requestTriages(ctx, tx, wait.RepoID, numbers)
		}))
	}
	return err
}

// stamp names a repository's clones and counts what they know, as "IDS:COUNT". It is
// empty if one is behind on this replica.
func (c *clones) stamp(uses []store.CloneUse) string {
	var ids []int64
	count := 0
	for _, use := range uses {
		if !c.app.mayUse(use) {
			continue
		}
		local := c.state(use.ID)
		if local.provider == nil || local.fetched < use.Revision {
			return ""
		}
		ids, count = append(ids, use.ID), count+local.provider.ReleaseCount()
		if use.PullsListed {
			count++
		}
	}
	if ids == nil {
		return ""
	}
	return fmt.Sprintf("%d:%d", ids, count)
}

// isAhead reports whether a stamp may have more to say than an earlier one. Replicas
// fetch at different times, and one that knows less must not undo another's work.
func isAhead(stamp, earlier string) bool {
	ids, count := readStamp(stamp)
	earlierIDs, earlierCount := readStamp(earlier)
	return stamp != "" && (ids != earlierIDs || count > earlierCount)
}

func readStamp(stamp string) (ids string, count int) {
	ids, digits, _ := strings.Cut(stamp, ":")
	count, _ = strconv.Atoi(digits) // An empty stamp counts nothing.
	return ids, count
}
