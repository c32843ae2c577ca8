package ingest

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
)

// maxFailures is how many failures in a row end a Retry. Rate limits do not count.
const maxFailures = 6

// Retry repeats calls to GitHub through rate limits and passing failures, for a command
// that a person waits for. The delay doubles with each failure, and waiting is called before each wait.
func Retry(ctx context.Context, delay time.Duration, waiting func(time.Duration, error), try func() error) error {
	for failures := 0; ; {
		err := try()
		failure := gh.Classify(err)
		wait := failure.After
		if !failure.RateLimited {
			wait = delay << failures
			failures++
		}
		if !failure.Retry || failures == maxFailures || ctx.Err() != nil {
			return err
		}
		waiting(wait, err)
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
