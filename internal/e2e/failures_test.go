package e2e

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestOneCommentThroughEachFailure(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.start("TFTRIAGE_GITHUB_TIMEOUT=3s")
		for _, failure := range []ghtest.Failure{
			{Kind: ghtest.ServerError, PathSuffix: "/access_tokens"},
			{Kind: ghtest.ServerError, Method: http.MethodGet, Times: 3},
			onNewComment(ghtest.ServerError),
			onNewComment(ghtest.LostResponse),
			onNewComment(ghtest.ErrorAfterWrite),
			onNewComment(ghtest.Hang),
		} {
			w.github.Inject(failure)
			w.comment(w.openBug())
		}
		w.github.RevokeTokens()
		number := w.openBug()
		w.comment(number)

		created := 0
		for _, post := range w.posts() {
			if post.Applied {
				created++
			}
		}
		if created != number {
			t.Errorf("%d comments were created on %d issues", created, number)
		}
	})
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	t.Parallel()
	for name, failure := range map[string]ghtest.Failure{
		"primary 403":   {Kind: ghtest.PrimaryLimit},
		"secondary 403": {Kind: ghtest.SecondaryLimit},
		"secondary 429": {Kind: ghtest.SecondaryLimit, Status: http.StatusTooManyRequests},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t).start()
			failure.Method, failure.PathSuffix, failure.Wait = http.MethodPost, "/comments", 2*time.Second
			w.github.Inject(failure)
			w.comment(w.openBug())
			// A reset time is in whole seconds.
			if posts := w.posts(); len(posts) != 2 || posts[1].At.Sub(posts[0].At) < time.Second {
				t.Errorf("did not wait, once: %+v", posts)
			}
		})
	}
}

func TestConcurrentEventsGiveOneComment(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		number := w.start().addBug()
		opened := w.repo.IssueWebhook("opened", number, "")
		var senders sync.WaitGroup
		for range 10 {
			for _, webhook := range []ghtest.Webhook{opened, w.repo.IssueWebhook("edited", number, "")} {
				senders.Go(func() {
					if status := w.github.Deliver(webhook); status != http.StatusAccepted {
						t.Errorf("status %d", status)
					}
				})
			}
		}
		senders.Wait()
		w.comment(number)
		if posts := w.posts(); len(posts) != 1 {
			t.Errorf("%d attempts to comment", len(posts))
		}
	})
}

func TestAnEditDuringTheJobIsNotLost(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		await, release := w.start().hold(isNewComment)
		number := w.open(bugTitle, bugReport)
		await()
		w.repo.EditIssue(number, func(issue *ghtest.Issue) { issue.Body = reportOn("acme_queue", "retention") })
		w.deliver(w.repo.IssueWebhook("edited", number, ""))
		release()
		wantText(t, w.comment(number).Body, "`acme_queue`")
	})
}

func TestOneCommentThroughAKillAtEachStep(t *testing.T) {
	t.Parallel()
	for name, step := range map[string]func(ghtest.Request) bool{
		"reading": func(r ghtest.Request) bool { return strings.HasSuffix(r.Path, "/issues/1") },
		"posting": isNewComment,
	} {
		t.Run(name, func(t *testing.T) {
			onEachDatabase(t, func(t *testing.T, w *world) {
				await, release := w.start().hold(step)
				number := w.open(bugTitle, bugReport)
				await()
				w.app.kill()
				release()
				w.start().comment(number)
				if posts := w.posts(); len(posts) != 1 {
					t.Errorf("%d attempts to comment", len(posts))
				}
			})
		})
	}
}

func TestARestartOnSQLiteWaitsForNoLease(t *testing.T) {
	w := newWorld(t).start("TFTRIAGE_LEASE=1h")
	w.github.Inject(onNewComment(ghtest.Hang))
	number := w.open(bugTitle, bugReport)
	eventually(t, "the request is made", func() bool { return len(w.posts()) == 1 })
	w.app.kill()
	w.start("TFTRIAGE_LEASE=1h").comment(number)
}

func TestALateArrivalOfOurCommentIsRemoved(t *testing.T) {
	w := newWorld(t).start()
	w.github.Inject(onNewComment(ghtest.ServerError))
	// The request that seemed to fail takes effect just after its repeat.
	await, release := w.hold(func(r ghtest.Request) bool { return isNewComment(r) && r.Applied })
	number := w.open(bugTitle, bugReport)
	await()
	first := w.repo.BotComments(number)[0]
	w.repo.AddComment(number, ghtest.Comment{Author: ghtest.BotLogin, Body: first.Body})
	release()
	eventually(t, "one is left", func() bool { return len(w.repo.BotComments(number)) == 1 })
	if w.comment(number).ID != first.ID {
		t.Error("the earlier comment was deleted")
	}
}

func TestACommentDeletedBeforeWeKnewOfItStaysDeleted(t *testing.T) {
	w := newWorld(t).start()
	w.github.Inject(onNewComment(ghtest.LostResponse))
	await, release := w.hold(isNewComment)
	number := w.open(bugTitle, bugReport)
	await()
	id := w.repo.BotComments(number)[0].ID
	deleted := w.repo.CommentWebhook("deleted", id, maintainer)
	w.repo.DeleteComment(id)
	w.deliver(deleted)
	release()
	w.comments(number, 0)
}

func TestSIGTERMFinishesTheRunningJob(t *testing.T) {
	w := newWorld(t).start()
	await, release := w.hold(func(r ghtest.Request) bool { return strings.HasSuffix(r.Path, "/issues/1") })
	number := w.open(bugTitle, bugReport)
	await()
	w.app.terminate()
	eventually(t, "it stops listening", func() bool { return w.github.Deliver(w.repo.LabelWebhook("created", "bug")) == 0 })
	release()
	if code := w.app.exitCode(); code != 0 || len(w.repo.BotComments(number)) != 1 {
		t.Errorf("exit code %d, comments %+v", code, w.repo.BotComments(number))
	}
}

func TestAFailingJobShowsInTheLogAndBlocksNoOther(t *testing.T) {
	w := newWorld(t).start()
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/issues/1/comments", Times: -1})
	stuck, other := w.open(bugTitle, bugReport), w.open(bugTitle, bugReport)
	eventually(t, "the other has its comment", func() bool { return len(w.repo.BotComments(other)) == 1 })
	eventually(t, "the failure is logged", func() bool { return strings.Contains(w.run("log", "--outcome", "failed"), "will be retried") })
	w.github.ClearFailures()
	w.comment(stuck)
}

func TestACommentThatKeepsFailingHasOneJob(t *testing.T) {
	w := newWorld(t).start().install()
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Method: http.MethodPost, PathSuffix: "/comments", Times: -1})
	w.awaitLoaded()
	number := w.open(bugTitle, bugReport)
	eventually(t, "the App has looked again thrice", func() bool {
		return w.app.metric(`tftriage_job_runs_total{kind="look_again",outcome="done"}`) >= 3
	})
	if jobs := w.column(`SELECT id FROM river_job WHERE kind = 'issue'`); len(jobs) != 1 {
		t.Errorf("the issue has %d jobs", len(jobs))
	}
	w.github.ClearFailures()
	w.comment(number)
}
