package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
)

const recovering = "TFTRIAGE_RECOVERY_INTERVAL=1s"

func isRedelivery(r ghtest.Request) bool { return strings.HasSuffix(r.Path, "/attempts") }

func isDeliveryList(r ghtest.Request) bool { return r.Path == "/app/hook/deliveries" }

// awaitSearches waits until the App has begun so many more passes over the deliveries.
func (w *world) awaitSearches(more int) {
	w.t.Helper()
	passes := func() int {
		return len(w.requests(func(r ghtest.Request) bool { return isDeliveryList(r) && !strings.Contains(r.URI, "cursor") }))
	}
	want := passes() + more
	eventually(w.t, "the App looks for missed deliveries", func() bool { return passes() >= want })
}

// wantRedeliveries gives the App two whole passes in which to ask for more.
func (w *world) wantRedeliveries(want int) {
	w.t.Helper()
	eventually(w.t, "the App asks for deliveries", func() bool { return len(w.requests(isRedelivery)) >= want })
	w.awaitSearches(3)
	if got := len(w.requests(isRedelivery)); got != want {
		w.t.Fatalf("the App asked for %d deliveries, want %d", got, want)
	}
}

// missBug opens the standard report, whose delivery got a status some time ago.
func (w *world) missBug(status int, ago time.Duration) int {
	number := w.addBug()
	w.github.LogDelivery(w.repo.IssueWebhook("opened", number, ""), status, time.Now().Add(-ago))
	return number
}

func TestDeliveriesMissedDuringDowntimeAreRecovered(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		// The leader of the replicas gives up its place only when it stops cleanly.
		w.startBehindProxy(recovering).openBug()
		w.app.stop()
		var missed []int
		for _, status := range []int{0, http.StatusUnauthorized, http.StatusBadGateway} {
			missed = append(missed, w.missBug(status, 0))
		}
		for range 250 { // They push the missed ones to the third page.
			w.github.LogDelivery(w.repo.LabelWebhook("edited", "bug"), http.StatusNoContent, time.Now())
		}
		w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/hook/deliveries", Skip: 1})

		w.startBehindProxy(recovering).awaitCommented(missed...)
		w.wantRedeliveries(len(missed))
		wantText(t, w.run("log"), "done      redeliver")
	})
}

func TestOnlyWhatShouldBeStoredIsAskedFor(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.missBug(0, 8*24*time.Hour)
		w.missBug(http.StatusAccepted, time.Minute) // By an App with another database.
		w.missBug(http.StatusBadRequest, time.Minute)
		w.missBug(http.StatusRequestEntityTooLarge, time.Minute)
		unused := w.repo.LabelWebhook("edited", "bug")
		unused.Event = "star"
		w.github.LogDelivery(unused, 0, time.Now())
		w.startBehindProxy(recovering)

		stored := w.repo.IssueWebhook("opened", w.addBug(), "")
		w.deliver(stored)
		w.github.LogDelivery(stored, 0, time.Now())
		w.wantRedeliveries(1)
		if w.settle(); len(w.posts()) != 1 {
			t.Errorf("%d comments", len(w.posts()))
		}
	})
}

func TestADeliveryThatNeverArrivesIsGivenUp(t *testing.T) {
	w := newWorld(t)
	w.missBug(0, 0)
	w.start(recovering, "TFTRIAGE_RETRY_DELAY=1ns")
	w.github.SetWebhookURL(w.app.url + "/elsewhere")
	w.wantRedeliveries(12)
}

func TestRedeliveriesArePacedAndOldestFirst(t *testing.T) {
	w := newWorld(t)
	for minutes := 5; minutes > 0; minutes-- {
		w.missBug(0, time.Duration(minutes)*time.Minute)
	}
	w.startBehindProxy(recovering, "TFTRIAGE_WRITES_PER_HOUR=2").wantRedeliveries(2)
	// The same limit holds back the issues' own work, so this cannot wait for comments.
	heard := func() []string { return w.column(`SELECT number FROM issue_work ORDER BY number`) }
	eventually(t, "both deliveries are stored", func() bool { return len(heard()) >= 2 })
	if got := heard(); !slices.Equal(got, []string{"1", "2"}) {
		t.Errorf("the App heard of issues %v, want the oldest two", got)
	}
}

func TestReadOnlyAsksForNoDeliveryAndLeavesNoBacklog(t *testing.T) {
	w := newWorld(t)
	w.missBug(0, 0)
	w.startBehindProxy(recovering, "TFTRIAGE_READ_ONLY=true").wantRedeliveries(0)
	wantText(t, w.run("log", "--outcome", "withheld"), "redeliver")
	w.app.kill()
	w.startBehindProxy(recovering).wantRedeliveries(0)
}
