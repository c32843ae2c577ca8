package history

import "sync"

// memo is a bounded cache, safe for concurrent use. When the entries used since
// the last turnover cost more than the limit, those not used since are dropped.
type memo[K comparable, V any] struct {
	mu            sync.Mutex
	recent, older map[K]costed[V]
	cost, limit   int
}

type costed[V any] struct {
	value V
	cost  int
}

func newMemo[K comparable, V any](limit int) *memo[K, V] {
	return &memo[K, V]{recent: map[K]costed[V]{}, limit: limit}
}

func (m *memo[K, V]) get(key K) (V, bool) {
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

func (m *memo[K, V]) put(key K, value V, cost int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.add(key, costed[V]{value, cost})
}

func (m *memo[K, V]) add(key K, entry costed[V]) {
	if m.cost += entry.cost; m.cost > m.limit {
		m.older, m.recent, m.cost = m.recent, map[K]costed[V]{}, entry.cost
	}
	m.recent[key] = entry
}
