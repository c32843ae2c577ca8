package store

import (
	"context"
	"errors"
	"time"
)

// PruneDeliveries forgets the deliveries, stored or missed, from before a time.
func (q Queries) PruneDeliveries(ctx context.Context, before time.Time) error {
	return errors.Join(
		q.exec(ctx, `DELETE FROM deliveries WHERE received_at < $1`, millis(before)),
		q.exec(ctx, `DELETE FROM missed_deliveries WHERE last_at < $1`, millis(before)),
	)
}

// PruneActions forgets the actions from before a time.
func (q Queries) PruneActions(ctx context.Context, before time.Time) error {
	return q.exec(ctx, `DELETE FROM actions WHERE at_nanos < $1`, before.UnixNano())
}
