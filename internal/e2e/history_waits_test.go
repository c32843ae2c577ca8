package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
)

func (w *world) awaitHistoryWaits(numbers string) {
	w.t.Helper()
	eventually(w.t, "the issues that wait for history are: "+numbers, func() bool {
		w.settle()
		return strings.Join(w.column(`SELECT number FROM history_waits ORDER BY number`), " ") == numbers
	})
}

func TestNoIssueWaitsForARefusedUpstream(t *testing.T) {
	w, upstream, _ := newModuleWorld(t)
	upstream.SetPrivate(true)
	number := w.start().open("Validation fails", moduleReport)
	w.awaitLog("clone indexed")
	w.edit(number, moduleReport+"Thanks.")
	w.awaitHistoryWaits("")
}

func TestClosedAndLockedIssuesDoNotWaitForAnOpenPullRequest(t *testing.T) {
	w := newWorld(t)
	git := w.serveGit(w.repo, providerAt240(t), false)
	w.repo.AddIssue(ghtest.Issue{Title: chatter, Author: stranger}) // The clone has #1.
	pull := w.repo.AddPull(ghtest.Issue{Title: "Keep the case", Author: stranger},
		ghtest.Pull{Files: []ghtest.PullFile{{Path: gittest.RecordFile, Patch: "@@ -1 +1 @@\n+\td.Set(\"ttl_policy\", planned)\n"}}})
	closed, locked, open := w.start().openBug(), w.openBug(), w.openBug()
	for _, number := range []int{closed, locked, open} {
		w.awaitComment(number, fmt.Sprintf("[#%d]", pull))
	}
	w.repo.CloseIssue(closed, maintainer, "not_planned")
	w.repo.EditIssue(locked, func(issue *ghtest.Issue) { issue.Locked = true })
	git.Tag("v2.5.0")
	w.deliver(w.repo.ReleaseWebhook("published", "v2.5.0"))
	w.awaitHistoryWaits(fmt.Sprint(open))
}
