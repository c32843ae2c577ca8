package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

// chaos opens issues while a tenth of GitHub's answers fail, a third of the deliveries
// come twice, and processes are killed. Like GitHub, it never repeats a delivery
// because that failed: the App has to ask. The seed fixes the plan, not the timing.
type chaos struct {
	*world
	seed          uint64
	issues, kills int
	// server, if set, crashes once, and two replicas share it.
	server *cluster
}

func TestExactlyOneCommentThroughChaos(t *testing.T) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		chaos{world: newWorld(t), seed: 1, issues: 60, kills: 3}.run()
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		server := startCluster(t)
		chaos{world: makeWorld(t, server.location()), seed: 1, issues: 60, kills: 3, server: server}.run()
	})
}

func BenchmarkChaos(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) {
		chaos{world: makeWorld(b, storetest.SQLite(b)), seed: 1, issues: 1000, kills: 20}.measure(b)
	})
	b.Run("postgres", func(b *testing.B) {
		server := startCluster(b)
		chaos{world: makeWorld(b, server.location()), seed: 1, issues: 1000, kills: 20, server: server}.measure(b)
	})
}

func (c chaos) measure(b *testing.B) {
	c.run()
	count := func(unit string, matches func(ghtest.Request) bool) {
		b.ReportMetric(float64(len(c.requests(matches))), unit)
	}
	count("requests", func(ghtest.Request) bool { return true })
	count("comments-created", func(r ghtest.Request) bool { return isNewComment(r) && r.Applied })
	count("comments-deleted", func(r ghtest.Request) bool { return r.Method == http.MethodDelete && r.Applied })
	count("redeliveries-asked", isRedelivery)
}

func (c chaos) run() {
	replicas := []*process{c.startReplica()}
	if c.server != nil {
		replicas = append(replicas, c.startReplica())
	}
	c.github.EchoWrites()
	c.github.InjectRandom(c.seed, 0.1)
	random := rand.New(rand.NewPCG(c.seed, 0))

	var senders sync.WaitGroup
	defer senders.Wait()
	batch := c.issues / c.kills
	for round := range c.kills {
		// Issues keep coming before, during and after the kill.
		for i := range batch {
			wait, times := time.Duration(i)*25*time.Millisecond, 1+random.IntN(3)/2
			senders.Go(func() { c.openAfter(wait, times) })
		}
		goal := len(c.posts()) + 1 + random.IntN(batch/4)
		eventually(c.t, "work is under way", func() bool { return len(c.posts()) >= min(goal, c.issues) })
		if c.server != nil && round == c.kills/2 {
			c.restartDatabase(replicas)
		}
		victim := random.IntN(len(replicas))
		replicas[victim].kill()
		replicas[victim] = c.startReplica()
		senders.Wait()
	}
	c.awaitOneCommentEach()
}

func (c chaos) startReplica() *process {
	return c.startBehindProxy(recovering, "TFTRIAGE_DATA_DIR="+c.dataDir()).app
}

func (c chaos) dataDir() string {
	if c.server != nil {
		return c.t.TempDir()
	}
	return c.database.DataDir
}

func (c chaos) openAfter(wait time.Duration, deliveries int) {
	time.Sleep(wait)
	number := c.addBug(func(issue *ghtest.Issue) {
		issue.Body = reportOn(fmt.Sprint("acme_zone", c.repo.IssueCount()%100), "ttl_policy")
	})
	opened := c.repo.IssueWebhook("opened", number, "")
	for range deliveries {
		c.github.Deliver(opened)
	}
}

// restartDatabase also expects readiness to follow the database.
func (c chaos) restartDatabase(replicas []*process) {
	c.server.crash()
	for _, replica := range replicas {
		replica.awaitStatus("/readyz", http.StatusServiceUnavailable)
		replica.awaitStatus("/healthz", http.StatusOK)
		replica.awaitStatus("/metrics", http.StatusOK)
	}
	c.server.start()
	for _, replica := range replicas {
		replica.awaitStatus("/readyz", http.StatusOK)
	}
}

// awaitOneCommentEach leaves the injected failures on, and counts again once no work is left.
func (c chaos) awaitOneCommentEach() {
	wrong := func() (numbers []int) {
		for number := 1; number <= c.issues; number++ {
			if len(c.repo.BotComments(number)) != 1 {
				numbers = append(numbers, number)
			}
		}
		return numbers
	}
	defer func() {
		if numbers := wrong(); numbers != nil {
			c.t.Errorf("these issues do not have exactly one comment: %v", numbers)
		}
	}()
	eventually(c.t, "each issue has one comment", func() bool { return wrong() == nil })
	c.settle()
}
