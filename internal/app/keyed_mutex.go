package app

import (
	"context"
	"sync"
)

// keyedMutex holds a lock for each id. Unlike a mutex's, its waiters go first come, first
// served, and can give up.
type keyedMutex struct {
	mu   sync.Mutex
	byID map[int64]chan struct{}
}

// lock waits for an id's lock until the context ends.
func (m *keyedMutex) lock(ctx context.Context, id int64) (unlock func(), err error) {
	held := m.of(id)
	select {
	case held <- struct{}{}:
		return func() { <-held }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (m *keyedMutex) of(id int64) chan struct{} {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byID == nil {
		m.byID = map[int64]chan struct{}{}
	}
	if m.byID[id] == nil {
		m.byID[id] = make(chan struct{}, 1)
	}
	return m.byID[id]
}
