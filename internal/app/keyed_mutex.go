package app

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// keyedMutex holds a lock for each id. Waiters are served first come, first served, and
// can give up.
type keyedMutex struct {
	mu   sync.Mutex
	byID map[int64]*semaphore.Weighted
}

// lock waits for an id's lock until the context ends.
func (m *keyedMutex) lock(ctx context.Context, id int64) (unlock func(), err error) {
	held := m.of(id)
	if err := held.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	return func() { held.Release(1) }, nil
}

func (m *keyedMutex) of(id int64) *semaphore.Weighted {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byID == nil {
		m.byID = map[int64]*semaphore.Weighted{}
	}
	if m.byID[id] == nil {
		m.byID[id] = semaphore.NewWeighted(1)
	}
	return m.byID[id]
}
