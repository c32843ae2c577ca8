package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/internal/store"
)

// addInvented fills the repository with years of issues and their comments.
func (w *world) addInvented(count int) (comments int) {
	for report := range issuegen.Reports(issuegen.Options{Seed: 1, Count: count}) {
		issue := report.Issue
		state := ghtest.Issue{Title: issue.Title, Body: issue.Body, Author: issue.Author.Login, Labels: issue.Labels, CreatedAt: issue.CreatedAt}
		if issue.Closure != nil {
			state.ClosedAt, state.StateReason = issue.Closure.At, issue.Closure.Reason
		}
		number := w.repo.AddIssue(state)
		for _, comment := range issue.Comments {
			w.repo.AddComment(number, ghtest.Comment{Author: comment.Author.Login, Body: comment.Body, CreatedAt: comment.CreatedAt})
		}
		comments += len(issue.Comments)
	}
	return comments
}

func (w *world) addClosedBug() int {
	return w.addBug(func(issue *ghtest.Issue) {
		issue.Author, issue.CreatedAt, issue.ClosedAt = stranger, lastYear, lastYear.AddDate(0, 1, 0)
	})
}

func isIssueList(r ghtest.Request) bool {
	return r.Method == http.MethodGet && strings.HasSuffix(r.Path, "/issues")
}

func TestImportThroughARateLimitAndAKill(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		const count = 1200
		wantComments, original := w.addInvented(count-1), w.addClosedBug()
		w.github.Inject(ghtest.Failure{Kind: ghtest.PrimaryLimit, PathSuffix: "/issues", Skip: 4, Wait: time.Second})
		w.github.Inject(ghtest.Failure{Kind: ghtest.SecondaryLimit, PathSuffix: "/issues/comments", Skip: 3, Status: 429, Wait: time.Second})
		first := w.start().app
		var pages atomic.Int32
		w.github.Observe(func(r ghtest.Request) {
			if isIssueList(r) && r.Applied && pages.Add(1) == 9 {
				first.kill()
			}
		})
		w.deliver(w.github.InstallationWebhook("created", w.repo.InstallationID()))
		eventually(t, "the App is killed", first.hasExited)
		w.start().awaitLoaded()

		threads, err := w.store().Threads(t.Context(), w.repo.ID)
		check(t, err)
		comments := 0
		for _, thread := range threads {
			comments += len(thread.Issue.Comments)
		}
		if len(threads) != count || comments != wantComments {
			t.Errorf("copied %d issues and %d comments, want %d and %d", len(threads), comments, count, wantComments)
		}
		if got := pages.Load(); got > count/100+5 {
			t.Errorf("read %d pages of issues, so the import did not resume", got)
		}
		w.wantWrites(0)

		before := len(w.github.Requests())
		wantText(t, w.comment(w.openBug()).Body, fmt.Sprintf("same bug as** #%d (closed)", original))
		w.wantWrites(1)
		if requests := w.workSince(before); len(requests) > 8 {
			t.Errorf("a new issue cost %d requests: %+v", len(requests), requests)
		}
	})
}

func TestIssueOpenedDuringTheImportIsTriagedAgain(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		link := fmt.Sprintf("#%d (closed)", w.addClosedBug())
		w.github.Inject(ghtest.Failure{Kind: ghtest.Hang, PathSuffix: "/issues/comments", Times: -1})
		number := w.start().openBug()
		wantNoText(t, w.comment(number).Body, link)

		w.app.kill()
		w.github.ClearFailures()
		w.start()
		eventually(t, "the comment has the link", func() bool { return strings.Contains(w.comment(number).Body, link) })
		w.wantWrites(2)
	})
}

func TestLoadingAfterARestartDelaysOnlyEdits(t *testing.T) {
	w := newWorld(t)
	for range 110 { // More than a job loads by itself.
		w.addOld("An old issue")
	}
	link := fmt.Sprintf("#%d (closed)", w.addClosedBug())
	w.start().install().awaitLoaded()
	commented := w.openBug()
	w.app.kill()

	// A row that cannot be read keeps the App loading, however fast the machine is.
	storeLabels := func(json string) {
		check(t, w.store().InTx(t.Context(), func(tx *store.Tx) error {
			_, err := tx.SQL.Exec(`UPDATE copied_issues SET labels = $1 WHERE number = 1`, json)
			return err
		}))
	}
	storeLabels("{}")
	w.start().awaitLog("loading the issue index failed")
	before := len(w.github.Requests())
	w.deliver(w.repo.IssueWebhook("unlocked", commented, maintainer))
	fresh := w.open(bugTitle, bugReport)
	eventually(t, "the new issue has a comment", func() bool { return len(w.repo.BotComments(fresh)) > 0 })
	wantNoText(t, w.repo.BotComments(fresh)[0].Body, link)

	storeLabels("[]")
	w.awaitComment(fresh, link)
	w.wantWrites(3)
	reads := slices.DeleteFunc(w.github.Requests()[before:], func(r ghtest.Request) bool {
		return !strings.HasSuffix(r.Path, fmt.Sprint("/issues/", commented))
	})
	if len(reads) != 1 {
		t.Errorf("the issue that had to wait was read %d times", len(reads))
	}
}

func TestImportLeavesQuotaForTriage(t *testing.T) {
	w := newWorld(t)
	for range 4500 { // More pages than the quota has requests.
		w.addOld("An old issue")
	}
	w.github.SetQuota(40, time.Hour)
	w.start().deliver(w.github.InstallationWebhook("created", w.repo.InstallationID()))
	w.awaitLog("import paused")
	w.comment(w.openBug())
}

func TestDeletedIssueIsNoLongerLinked(t *testing.T) {
	w := newWorld(t)
	original := w.addClosedBug()
	number := w.start().install().openBug()
	wantText(t, w.comment(number).Body, "#1 (closed)")

	w.repo.DeleteIssue(original)
	w.deliver(w.repo.IssueWebhook("deleted", original, maintainer))
	eventually(t, "the copy lacks the issue", func() bool {
		threads, err := w.store().Threads(t.Context(), w.repo.ID, original)
		return err == nil && len(threads) == 0
	})
	w.edit(number, bugReport+"Still so.")
	wantNoText(t, w.comment(number).Body, "#1")
}

func TestLabelsAreReadAgainOnlyAfterAChange(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels("kind/bug")
	wantText(t, w.comment(w.start().install().openBug()).Body, "`kind/bug`")

	w.repo.SetLabels("type/bug")
	wantText(t, w.comment(w.openBug()).Body, "`kind/bug`")
	w.deliver(w.repo.LabelWebhook("edited", "type/bug"))
	wantText(t, w.comment(w.openBug()).Body, "`type/bug`")
}

func TestAnImportAskedForWhileAnotherEndsIsNotLost(t *testing.T) {
	w := newWorld(t).configure("mode: off").start()
	await, release := w.hold(func(r ghtest.Request) bool { return strings.HasSuffix(r.Path, "/triage.yml") })
	w.deliver(w.github.InstallationWebhook("created", w.repo.InstallationID()))
	await()
	eventually(t, "the import waits for the old settings", func() bool {
		return len(w.column(`SELECT id FROM river_job WHERE kind = 'import' AND state = 'running'`)) > 0
	})
	w.configure("mode: live")
	release()
	w.awaitImport()
}

func TestEventsThatGitHubNeverListsHoldUpNoImport(t *testing.T) {
	w := newWorld(t)
	w.addOld("first")
	w.repo.AddComment(w.addOld("second"), ghtest.Comment{Author: maintainer, Association: "OWNER", Body: "Duplicate of #1", CreatedAt: lastYear})
	w.repo.AddEvent(2, ghtest.Event{Kind: "unmarked_as_duplicate"})
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/issues/events", Times: -1})
	w.start().install().awaitLog("left some out")

	w.catchUp(w.github.ClearFailures)
	w.awaitMirror("1 first []", "2 second [] / Duplicate of #1")
}
