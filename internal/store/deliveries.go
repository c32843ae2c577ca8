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

// StoredDeliveries returns those of some GUIDs that are recorded.
func (q Queries) StoredDeliveries(ctx context.Context, guids []string) ([]string, error) {
	var list conditions
	for _, guid := range guids {
		list.sql += ", " + list.bind(guid)
	}
	return collect(ctx, q, scanValue[string], `SELECT guid FROM deliveries WHERE guid IN (NULL`+list.sql+`)`, list.args...)
}
