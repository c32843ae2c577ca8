package app

import (
	"context"
	"sync"
)

// lines holds a lock for each id. Unlike a mutex's, its waiters go first come, first
// served, and can give up.
type lines struct {
	mu   sync.Mutex
	byID map[int64]chan struct{}
}

// enter waits for an id's lock until the context ends.
func (l *lines) enter(ctx context.Context, id int64) (leave func(), err error) {
	line := l.of(id)
	select {
	case line <- struct{}{}:
		return func() { <-line }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *lines) of(id int64) chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byID == nil {
		l.byID = map[int64]chan struct{}{}
	}
	if l.byID[id] == nil {
		l.byID[id] = make(chan struct{}, 1)
	}
	return l.byID[id]
}
