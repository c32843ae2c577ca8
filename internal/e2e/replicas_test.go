package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

// startReplicas starts processes at the same moment: two on PostgreSQL, one on SQLite.
func (w *world) startReplicas(environ ...string) {
	replicas := []*process{launch(w.t, w.environ(environ...))}
	if w.database.PostgresURL != "" {
		replicas = append(replicas, launch(w.t, w.environ(environ...)))
	}
	for _, replica := range replicas {
		w.app = replica.awaitServing()
	}
	w.github.SetWebhookURL(w.app.url + "/webhook")
}

func TestAReplicaTakesOverFromOneThatDied(t *testing.T) {
	w := newWorldOn(t, storetest.Postgres(t)).start()
	await, release := w.hold(isNewComment)
	number, dying := w.open(bugTitle, bugReport), w.app
	await()
	w.start()
	dying.kill()
	release()
	w.comment(number)
}

func TestWritesArePacedAcrossReplicas(t *testing.T) {
	const interval, perHour = 300 * time.Millisecond, 4
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.startReplicas("TFTRIAGE_WRITE_INTERVAL=300ms", "TFTRIAGE_WRITES_PER_HOUR=4")
		w.install()
		began := time.Now()
		for range perHour + 2 {
			w.open(bugTitle, bugReport)
		}
		eventually(t, "the hour's writes are made", func() bool { return len(w.github.Writes()) >= perHour })
		if took := w.github.Writes()[perHour-1].At.Sub(began); took < (perHour-1)*interval {
			t.Errorf("%d writes took only %v", perHour, took)
		}

		other := w.github.AddRepo("globex/terraform-provider-acme")
		number := other.AddIssue(ghtest.Issue{Title: bugTitle, Body: bugReport})
		w.deliver(other.IssueWebhook("opened", number, ""))
		eventually(t, "another installation is served", func() bool { return len(other.BotComments(number)) == 1 })
		if writes := len(w.github.Writes()); writes != perHour+1 {
			t.Errorf("%d writes, want %d", writes, perHour+1)
		}
	})
}

func TestABusyRepositoryLetsAQuietOneBy(t *testing.T) {
	const flood = 80
	w := newWorld(t).start().install()
	// Nothing moves until the whole flood, and then the quiet issue, are in the queue.
	release := w.stall()
	for range flood {
		w.open(bugTitle, bugReport)
	}
	quiet := w.github.AddRepo("acme/quiet")
	w.deliver(quiet.IssueWebhook("opened", quiet.AddIssue(ghtest.Issue{Title: bugTitle, Body: bugReport}), ""))
	release()
	w.settle()
	for place, post := range w.posts() {
		if post.Path == fmt.Sprintf("/repositories/%d/issues/1/comments", quiet.ID) && place < flood*3/4 {
			return
		}
	}
	t.Error("the quiet repository waited for the flood")
}
