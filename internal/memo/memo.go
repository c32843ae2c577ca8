// Package memo is a bounded cache for results that can be computed again.
package memo

import "sync"

// Cache is safe for concurrent use. When the entries used since the last turnover
// cost more than the limit, those not used since are dropped.
type Cache[K comparable, V any] struct {
	mu            sync.Mutex
	recent, older map[K]costed[V]
	cost, limit   int
}

type costed[V any] struct {
	value V
	cost  int
}

// New returns an empty cache. It holds up to twice the limit.
func New[K comparable, V any](limit int) *Cache[K, V] {
	return &Cache[K, V]{recent: map[K]costed[V]{}, limit: limit}
}

// Get returns the value that was stored under a key, if it is still there.
func (m *Cache[K, V]) Get(key K) (V, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	entry, ok := m.recent[key]
	if !ok {
		if entry, ok = m.older[key]; ok {
			m.add(key, entry)
		}
	}
	return entry.value, ok
}

// Put stores a value. Its cost is in the unit of the limit.
func (m *Cache[K, V]) Put(key K, value V, cost int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.add(key, costed[V]{value, cost})
}

func (m *Cache[K, V]) add(key K, entry costed[V]) {
	if m.cost += entry.cost; m.cost > m.limit {
		m.older, m.recent, m.cost = m.recent, map[K]costed[V]{}, entry.cost
	}
	m.recent[key] = entry
}
