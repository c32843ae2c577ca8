package action

import (
	"time"

	"github.com/tftriage/tftriage/internal/gh"
)

// importTime bounds the reading where GitHub has no quota, as on Enterprise Server.
const importTime = 10 * time.Minute

// budget lets a run use a quarter of the token's hourly quota, and none of its last half.
type budget struct {
	client   *gh.Client
	start    gh.Quota
	deadline time.Time
}

func newBudget(client *gh.Client) *budget {
	return &budget{client: client, start: client.Quota(), deadline: time.Now().Add(importTime)}
}

// spend reports whether there is room for one more step.
func (b *budget) spend() bool {
	now := b.client.Quota()
	if now.Remaining > b.start.Remaining { // A new hour has begun.
		b.start = now
	}
	return time.Now().Before(b.deadline) && (now.Limit == 0 || now.Remaining > max(b.start.Remaining-now.Limit/4, now.Limit/2))
}
