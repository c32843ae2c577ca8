package app

import (
	"context"
	"log/slog"
	"time"
)

// origin says why work is being done. It travels in the context, and from a delivery
// to its jobs and theirs in River's metadata, so that every log line and action has it.
type origin struct {
	Delivery string `json:"delivery,omitempty"`
	// Trigger is an event, such as "issues.opened", or the kind of a periodic job.
	Trigger string `json:"trigger,omitempty"`

	repo  string
	issue int
	// queuedAt is when the running job was stored.
	queuedAt time.Time
}

type originKey struct{}

func withOrigin(ctx context.Context, o origin) context.Context {
	return context.WithValue(ctx, originKey{}, o)
}

func originOf(ctx context.Context) origin {
	o, _ := ctx.Value(originKey{}).(origin)
	return o
}

// originHandler adds the context's origin to each log record.
type originHandler struct{ slog.Handler }

func (h originHandler) Handle(ctx context.Context, record slog.Record) error {
	o := originOf(ctx)
	if o.Delivery != "" {
		record.Add("delivery", o.Delivery)
	}
	if o.repo != "" {
		record.Add("repository", o.repo)
	}
	if o.issue != 0 {
		record.Add("issue", o.issue)
	}
	return h.Handler.Handle(ctx, record)
}

func (h originHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return originHandler{h.Handler.WithAttrs(attrs)}
}

func (h originHandler) WithGroup(name string) slog.Handler {
	return originHandler{h.Handler.WithGroup(name)}
}
