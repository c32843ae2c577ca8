package app

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tftriage/tftriage/internal/store"
)

var (
	queueAgeMetric = prometheus.NewDesc("tftriage_queue_age_seconds",
		"How long the oldest job that could run has waited for a worker.", []string{"queue"}, nil)
	issuesWaitingMetric = prometheus.NewDesc("tftriage_issues_waiting",
		"Issues with an event that is not yet worked off.", nil, nil)
	failingJobsMetric = prometheus.NewDesc("tftriage_failing_jobs",
		"Jobs that keep failing, and those given up in the last week.", []string{"state"}, nil)
)

// backlogMetrics reads the database at each scrape, so all replicas report the same.
type backlogMetrics struct{ *App }

func (backlogMetrics) Describe(out chan<- *prometheus.Desc) {
	out <- queueAgeMetric
	out <- issuesWaitingMetric
	out <- failingJobsMetric
}

func (b backlogMetrics) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	err := b.read(ctx, func(metric *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(metric, prometheus.GaugeValue, value, labels...)
	})
	if err != nil {
		b.log.Warn("the database's metrics are left out", "error", err)
	}
}

func (b backlogMetrics) read(ctx context.Context, gauge func(*prometheus.Desc, float64, ...string)) error {
	for queue := range b.queues() {
		age, err := b.store.QueueAge(ctx, queue, time.Now())
		if err != nil {
			return err
		}
		gauge(queueAgeMetric, age.Seconds(), queue)
	}

	waiting, err := b.store.IssuesWaiting(ctx)
	if err != nil {
		return err
	}
	gauge(issuesWaitingMetric, float64(waiting))

	failing, err := b.store.FailingJobs(ctx, store.PersistentFailure)
	if err != nil {
		return err
	}
	givenUp := 0
	for _, job := range failing {
		if job.GivenUp {
			givenUp++
		}
	}
	gauge(failingJobsMetric, float64(len(failing)-givenUp), "retrying")
	gauge(failingJobsMetric, float64(givenUp), "given_up")
	return nil
}
