package store

import (
	"context"
	"time"
)

// RecordDelivery notes a webhook's GUID, and reports whether it is new. It belongs
// in the transaction that inserts the delivery's jobs.
func (tx *Tx) RecordDelivery(ctx context.Context, guid string, now time.Time) (bool, error) {
	return tx.changed(ctx, `INSERT INTO deliveries (guid, received_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`, guid, millis(now))
}
