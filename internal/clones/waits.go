package clones

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// Await schedules another triage of an issue for when history may add to its report: when a
// clone becomes ready, or when a release ships that may hold a merged or open fix. A closed
// issue waits only for its fix. A locked issue does not wait, since its comment cannot be
// edited.
func (s *Set) Await(ctx context.Context, key store.IssueKey, issue gh.Issue, snapshot Snapshot, report triage.Report) error {
	closed := issue.Closed
	unshipped := slices.ContainsFunc(report.Pulls, func(p triage.Pull) bool {
		return p.Release == "" && (p.Relation == triage.Fix || !closed && p.Relation != triage.Background)
	}) || !closed && slices.ContainsFunc(report.Duplicates, func(m triage.Match) bool { return m.FixedBy != 0 && m.FixedIn == "" })
	if issue.Locked || !snapshot.partial && !unshipped {
		return s.opts.DB.EndHistoryWait(ctx, key)
	}
	return s.opts.DB.AwaitHistory(ctx, key, snapshot.stamp)
}

// DueWaits returns the waits whose stamp this replica's clones have moved past.
func (s *Set) DueWaits(ctx context.Context) ([]store.HistoryWait, error) {
	waits, err := s.opts.DB.HistoryWaits(ctx)
	if err != nil || len(waits) == 0 {
		return nil, err
	}
	uses, err := s.opts.DB.AllCloneUses(ctx)
	byRepo := map[int64][]store.CloneUse{}
	for _, use := range uses {
		byRepo[use.RepoID] = append(byRepo[use.RepoID], use)
	}
	return slices.DeleteFunc(waits, func(wait store.HistoryWait) bool { return !isAhead(s.stamp(byRepo[wait.RepoID]), wait.Stamp) }), err
}

// stamp sums up the state of a repository's clones as "IDS:COUNT", where the count grows with
// what they hold. It is empty if one is behind on this replica.
func (s *Set) stamp(uses []store.CloneUse) string {
	var ids []int64
	count := 0
	for _, use := range uses {
		if !s.mayUse(use) {
			continue
		}
		local := s.state(use.ID)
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

// isAhead reports whether a stamp is newer than an earlier one. Inequality is not enough:
// replicas fetch at different times, and one that is behind must not undo another's edit.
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
