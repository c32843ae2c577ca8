package store

import (
	"context"
	"time"
)

// DeliverySearch is the progress of the search for missed webhooks. GitHub lists delivery
// attempts newest first, so each pass reads back to where the previous one began.
type DeliverySearch struct {
	// BeganAt is when this database first searched.
	BeganAt time.Time
	// ReadUntil is the time of the newest attempt of the last whole pass.
	ReadUntil time.Time
	// NextPage and PassNewest belong to a pass that is under way.
	NextPage   string
	PassNewest time.Time
}

// DeliverySearch returns the state of the search, which begins now if there is none.
func (q Queries) DeliverySearch(ctx context.Context, now time.Time) (DeliverySearch, error) {
	var search DeliverySearch
	if err := q.exec(ctx, `INSERT INTO delivery_search (id, began_at) VALUES (1, $1) ON CONFLICT DO NOTHING`, millis(now)); err != nil {
		return search, err
	}
	var began, read, newest int64
	err := q.db.QueryRowContext(ctx, `SELECT began_at, read_until, next_page, pass_newest FROM delivery_search`).
		Scan(&began, &read, &search.NextPage, &newest)
	search.BeganAt, search.ReadUntil, search.PassNewest = fromMillis(began), fromMillis(read), fromMillis(newest)
	return search, err
}

// SaveDeliverySearch stores the search's progress.
func (q Queries) SaveDeliverySearch(ctx context.Context, search DeliverySearch) error {
	return q.exec(ctx, `UPDATE delivery_search SET read_until = $1, next_page = $2, pass_newest = $3`,
		millis(search.ReadUntil), search.NextPage, millis(search.PassNewest))
}

// NoteMissedDelivery records an attempt whose delivery is not stored. If a redelivery was
// already requested, only a later failed attempt makes it due again.
func (q Queries) NoteMissedDelivery(ctx context.Context, guid string, attemptID int64, at time.Time, failed bool) error {
	return q.exec(ctx, `
		INSERT INTO missed_deliveries AS known (guid, attempt_id, first_at, last_at) VALUES ($1, $2, $3, $3)
		ON CONFLICT (guid) DO UPDATE SET
			first_at = CASE WHEN $3 < known.first_at THEN $3 ELSE known.first_at END,
			last_at = CASE WHEN $3 > known.last_at THEN $3 ELSE known.last_at END,
			wanted = known.wanted OR $4 AND $3 > known.last_at`,
		guid, attemptID, millis(at), failed)
}

// MissedDelivery is a delivery that GitHub has and the database lacks.
type MissedDelivery struct {
	GUID      string
	AttemptID int64
	// Asks counts the requests for a redelivery.
	Asks int
}

// NextMissedDelivery returns the oldest delivery that is due for a redelivery request, or
// ErrNotFound.
func (q Queries) NextMissedDelivery(ctx context.Context, now time.Time, maxAsks int) (MissedDelivery, error) {
	var missed MissedDelivery
	err := q.db.QueryRowContext(ctx, `
		SELECT guid, attempt_id, asks FROM missed_deliveries AS missed
		WHERE wanted AND ask_after <= $1 AND asks < $2 AND NOT EXISTS (SELECT 1 FROM deliveries WHERE guid = missed.guid)
		ORDER BY first_at, attempt_id LIMIT 1`, millis(now), maxAsks).Scan(&missed.GUID, &missed.AttemptID, &missed.Asks)
	return missed, err
}

// NoteRedelivery records a redelivery request, and when the next may be made.
func (q Queries) NoteRedelivery(ctx context.Context, guid string, again time.Time) error {
	return q.exec(ctx, `UPDATE missed_deliveries SET wanted = FALSE, asks = asks + 1, ask_after = $2 WHERE guid = $1`, guid, millis(again))
}
