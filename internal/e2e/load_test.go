package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

// asDeployed undoes the short waits of the tests. Only write pacing stays lifted.
var asDeployed = []string{"TFTRIAGE_RETRY_DELAY=", "TFTRIAGE_LEASE=", "TFTRIAGE_RECOVERY_INTERVAL="}

// measureOnEachDatabase runs a measurement once. With -benchtime=1x, that is all.
func measureOnEachDatabase(b *testing.B, measure func(b *testing.B, w *world)) {
	b.Run("sqlite", func(b *testing.B) { measure(b, makeWorld(b, storetest.SQLite(b))) })
	b.Run("postgres", func(b *testing.B) { measure(b, makeWorld(b, startCluster(b).location())) })
}

// startLoaded has the App import so many issues, and returns more to open.
func (w *world) startLoaded(imported, more int) []ghtest.Issue {
	w.serveGit(w.repo, providerAt240(w.t), false)
	w.addInvented(imported)
	w.start(asDeployed...).deliver(w.github.InstallationWebhook("created", w.repo.InstallationID()))
	w.awaitLoaded()
	var issues []ghtest.Issue
	for report := range issuegen.Reports(issuegen.Options{Seed: 1, Count: imported + more}) {
		if issue := report.Issue; issue.Number > imported {
			issues = append(issues, ghtest.Issue{Title: issue.Title, Body: issue.Body, Author: issue.Author.Login})
		}
	}
	return issues
}

// BenchmarkFlood sends the costliest delivery, a new issue, 100 times a second for a minute.
func BenchmarkFlood(b *testing.B) {
	const imported, deliveries, gap = 30_000, 6000, 10 * time.Millisecond
	measureOnEachDatabase(b, func(b *testing.B, w *world) {
		began := time.Now()
		issues := w.startLoaded(imported, deliveries)
		b.ReportMetric(time.Since(began).Seconds(), "s-import")

		answers := make([]time.Duration, deliveries)
		var senders sync.WaitGroup
		began = time.Now()
		for i, issue := range issues {
			// Counting from when it was due hides no delay, not even the sender's.
			due := began.Add(time.Duration(i) * gap)
			time.Sleep(time.Until(due))
			senders.Go(func() {
				if status := w.github.Deliver(w.repo.IssueWebhook("opened", w.repo.AddIssue(issue), "")); status != http.StatusAccepted {
					b.Errorf("a delivery was answered with %d", status)
				}
				answers[i] = time.Since(due)
			})
		}
		senders.Wait()
		w.settle()
		b.ReportMetric(time.Since(began).Seconds(), "s-all-triaged")

		triaged := w.column(`SELECT DISTINCT number FROM actions WHERE kind = 'comment' AND outcome IN ('done', 'skipped')`)
		reportPercentiles(b, "ack", answers, 50, 99, 100)
		b.ReportMetric(float64(len(w.posts())), "comments")
		b.ReportMetric(float64(deliveries-len(triaged)), "lost")
		b.ReportMetric(w.app.peakMegabytes(), "MB-peak")
		if len(triaged) != deliveries {
			b.Errorf("%d of %d issues were triaged", len(triaged), deliveries)
		}
	})
}

// BenchmarkIdle opens one issue at a time, and times it until GitHub has the comment.
// Then it times a restart.
func BenchmarkIdle(b *testing.B) {
	const imported, opened, rest = 30_000, 200, 200 * time.Millisecond
	measureOnEachDatabase(b, func(b *testing.B, w *world) {
		var waits []time.Duration
		for _, issue := range w.startLoaded(imported, opened) {
			time.Sleep(rest)
			before, sent := len(w.posts()), time.Now()
			w.open(issue.Title, issue.Body)
			if w.settle(); len(w.posts()) > before {
				waits = append(waits, w.posts()[before].At.Sub(sent))
			}
		}
		b.ReportMetric(float64(len(waits)), "comments")
		reportPercentiles(b, "comment", waits, 50, 95, 100)
		b.ReportMetric(w.timeToResume().Seconds(), "s-resume")
	})
}

// BenchmarkRealProvider gives the App the history of terraform-provider-azurerm beside its
// issues, and a report on each of many resources and releases, so that its caches of code fill.
func BenchmarkRealProvider(b *testing.B) {
	const imported, reports = 30_000, 300
	clone := os.Getenv("TFTRIAGE_BENCH_GIT_DIR")
	if clone == "" {
		b.Skip("set TFTRIAGE_BENCH_GIT_DIR to a clone of terraform-provider-azurerm")
	}
	git := func(args ...string) []string {
		out, err := exec.Command("git", append([]string{"-C", clone}, args...)...).Output()
		check(b, err)
		return strings.Split(strings.TrimSpace(string(out)), "\n")
	}
	w := makeWorld(b, storetest.SQLite(b))
	w.repo.Rename("acme/terraform-provider-azurerm")
	w.serveGit(w.repo, gittest.Existing(b, git("rev-parse", "--absolute-git-dir")[0]), false)
	w.addInvented(imported)
	w.start(asDeployed...).install().awaitLoaded()
	w.awaitLog("clone indexed")
	b.ReportMetric(w.app.peakMegabytes(), "MB-loaded")

	pages, traced := git("ls-tree", "--name-only", "HEAD:website/docs/r"), 0
	for i := range reports {
		name, _, _ := strings.Cut(pages[i*len(pages)/reports], ".")
		number := w.open(bugTitle, strings.NewReplacer("acme", "azurerm", "2.4.0", fmt.Sprintf("4.%d.0", 1+i%60)).Replace(reportOn("acme_"+name, "name")))
		if strings.Contains(w.comment(number).Body, "/blob/v4.") {
			traced++
		}
	}
	b.ReportMetric(float64(traced), "comments-with-source")
	b.ReportMetric(w.app.peakMegabytes(), "MB-peak")
}

// timeToResume kills the App in the middle of a job, and times a restart up to that job's comment.
func (w *world) timeToResume() time.Duration {
	number := w.addBug()
	await, release := w.hold(func(r ghtest.Request) bool { return strings.HasSuffix(r.Path, fmt.Sprint("/issues/", number)) })
	w.deliver(w.repo.IssueWebhook("opened", number, ""))
	await()
	w.app.kill()
	release()
	before, restarted := len(w.posts()), time.Now()
	w.start(asDeployed...).comment(number)
	return w.posts()[before].At.Sub(restarted)
}

func reportPercentiles(b *testing.B, name string, samples []time.Duration, percents ...int) {
	slices.Sort(samples)
	for _, percent := range percents {
		sample := samples[(len(samples)*percent+99)/100-1]
		b.ReportMetric(sample.Seconds()*1000, fmt.Sprintf("ms-%s-p%d", name, percent))
	}
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMegabytes is the most that the process has had resident. It needs Linux.
func (p *process) peakMegabytes() float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	check(p.t, err)
	kibibytes, err := strconv.ParseFloat(string(highWaterMark.FindSubmatch(status)[1]), 64)
	check(p.t, err)
	return kibibytes * 1024 / 1e6
}
