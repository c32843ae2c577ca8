package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
)

// metric returns the value of a series, or -1 if there is none.
func (p *process) metric(series string) float64 {
	p.t.Helper()
	_, body := p.get("/metrics")
	for line := range strings.Lines(body) {
		if text, found := strings.CutPrefix(line, series+" "); found {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			check(p.t, err)
			return value
		}
	}
	return -1
}

func TestMetricsFollowTheWorkAndNameNoRepository(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		began := time.Now()
		w.start().openBug()
		unsigned, err := http.Post(w.app.url+"/webhook", "application/json", strings.NewReader("{}"))
		check(t, err)
		unsigned.Body.Close()
		w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/issues/2", Times: -1})
		stuck := w.open(bugTitle, bugReport)

		for series, want := range map[string]float64{
			`tftriage_deliveries_total{code="202"}`:                   2,
			`tftriage_deliveries_total{code="401"}`:                   1,
			`tftriage_delivery_duration_seconds_count`:                3,
			`tftriage_actions_total{action="comment",outcome="done"}`: 1,
			`tftriage_time_to_comment_seconds_count`:                  1,
			`tftriage_issues_waiting`:                                 1,
			`tftriage_failing_jobs{state="retrying"}`:                 1,

			fmt.Sprintf(`tftriage_github_quota_remaining{installation="%d"}`, w.repo.InstallationID()): 4999,
		} {
			w.awaitMetric(series, want)
		}
		if took := w.app.metric("tftriage_time_to_comment_seconds_sum"); took <= 0 || took > time.Since(began).Seconds()+1 {
			t.Errorf("the comment took %v s", took)
		}
		_, body := w.app.get("/metrics")
		wantText(t, body, `tftriage_job_runs_total{kind="issue",outcome="failed"}`)
		wantNoText(t, body, "acme")

		w.github.ClearFailures()
		w.comment(stuck)
		w.awaitMetric(`tftriage_failing_jobs{state="retrying"}`, 0)
	})
}

func TestQueueAgeGrowsWhileEveryWorkerIsBusy(t *testing.T) {
	const age = `tftriage_queue_age_seconds{queue="issues"}`
	onEachDatabase(t, func(t *testing.T, w *world) {
		began := time.Now()
		w.start("TZ=Asia/Tokyo")
		release := w.stall()
		for range 20 {
			w.open(bugTitle, bugReport)
		}
		eventually(t, "the queue ages", func() bool { return w.app.metric(age) > 1 })
		if got := w.app.metric(age); got > time.Since(began).Seconds()+1 {
			t.Errorf("the queue is %v s old", got)
		}
		release()
		w.awaitMetric(age, 0)
	})
}

func TestLogsAreStructuredAndHoldNoSecretOrIssueText(t *testing.T) {
	const title, prose = "Quince harvest fails", "Our quokka cluster went away."
	onEachDatabase(t, func(t *testing.T, w *world) {
		var tokens sync.Map
		w.github.Observe(func(r ghtest.Request) {
			var granted struct{ Token string }
			if json.Unmarshal(r.Response, &granted) == nil && granted.Token != "" {
				tokens.Store(granted.Token, true)
			}
		})
		w.start("TFTRIAGE_LOG_LEVEL=debug", recovering)
		w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Method: http.MethodPost, PathSuffix: "/comments", Times: 3})
		number := w.repo.AddIssue(ghtest.Issue{Title: title, Body: prose + "\n" + bugReport})
		opened := w.repo.IssueWebhook("opened", number, "")
		w.deliver(opened)
		w.settle()
		w.say(number, maintainer, "/triage quokka")
		w.github.Deliver(ghtest.Webhook{GUID: "malformed", Event: "issues", Payload: []byte(`{"issue": "quokka"}`)})
		w.app.stop()

		logs, traced := w.app.logs(), false
		wantNoText(t, strings.ToLower(logs), "quince", "quokka", strings.ToLower(pastedValue))
		wantNoText(t, logs, w.github.WebhookSecret, strings.Split(string(w.github.PrivateKey), "\n")[1], "Bearer", "postgres://")
		tokens.Range(func(token, _ any) bool {
			wantNoText(t, logs, token.(string))
			return true
		})
		for line := range strings.Lines(logs) {
			var entry struct {
				Msg, Delivery, Repository string
				Issue                     int
			}
			if err := json.Unmarshal([]byte(line), &entry); err != nil {
				t.Fatalf("%v: %s", err, line)
			}
			traced = traced || entry.Msg == "job failed" && entry.Delivery == opened.GUID && entry.Repository == w.repo.FullName() && entry.Issue == number
		}
		if !traced {
			t.Error("no failure names its delivery, repository and issue")
		}
	})
}
