package app

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// metrics counts what this replica does. They are served on the public port, so no
// label may hold a repository's name, or anything else that a sender chooses.
type metrics struct {
	registry      *prometheus.Registry
	deliveries    *prometheus.CounterVec
	answerTime    *prometheus.HistogramVec
	jobRuns       *prometheus.CounterVec
	actions       *prometheus.CounterVec
	timeToComment prometheus.Histogram
	quota         *prometheus.GaugeVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	m := &metrics{
		registry: registry,
		deliveries: with.NewCounterVec(prometheus.CounterOpts{
			Name: "tftriage_deliveries_total", Help: "Webhook deliveries, by the status of the answer.",
		}, []string{"code"}),
		answerTime: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "tftriage_delivery_duration_seconds", Help: "Time to answer a delivery.",
		}, nil),
		jobRuns: with.NewCounterVec(prometheus.CounterOpts{
			Name: "tftriage_job_runs_total", Help: "Runs of jobs that were done, were postponed or failed.",
		}, []string{"kind", "outcome"}),
		actions: with.NewCounterVec(prometheus.CounterOpts{
			Name: "tftriage_actions_total", Help: "Writes, made or not, and failures, as in the action log.",
		}, []string{"action", "outcome"}),
		timeToComment: with.NewHistogram(prometheus.HistogramOpts{
			Name: "tftriage_time_to_comment_seconds", Help: "Time from storing a delivery to posting the triage comment.",
			Buckets: []float64{0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300, 900, 3600},
		}),
		quota: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "tftriage_github_quota_remaining", Help: "Requests left in the hour, as of GitHub's last answer.",
		}, []string{"installation"}),
	}
	// A series that appears with its first count shows no increase, and so fires no alert.
	for _, code := range []int{http.StatusAccepted, http.StatusUnauthorized, http.StatusServiceUnavailable} {
		m.deliveries.WithLabelValues(strconv.Itoa(code))
	}
	return m
}

// handler still serves the replica's own figures while the database is down.
func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError, MaxRequestsInFlight: 3})
}

func (m *metrics) countDeliveries(receiver http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.deliveries, promhttp.InstrumentHandlerDuration(m.answerTime, receiver))
}

// countRuns runs around every job.
func (m *metrics) countRuns(ctx context.Context, job *rivertype.JobRow, work func(context.Context) error) error {
	err := work(ctx)
	outcome := "done"
	if _, snoozed := errors.AsType[*river.JobSnoozeError](err); snoozed {
		outcome = "postponed"
	} else if err != nil {
		outcome = "failed"
	}
	m.jobRuns.WithLabelValues(job.Kind, outcome).Inc()
	return err
}

func (m *metrics) countAction(ctx context.Context, action store.Action) {
	m.actions.WithLabelValues(action.Kind, string(action.Outcome)).Inc()
	if action.Kind == "comment" && action.Outcome == store.Done {
		m.timeToComment.Observe(time.Since(originOf(ctx).queuedAt).Seconds())
	}
}

func (m *metrics) noteQuota(installation int64, quota gh.Quota) {
	m.quota.WithLabelValues(strconv.FormatInt(installation, 10)).Set(float64(quota.Remaining))
}
