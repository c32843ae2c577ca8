package labels

import (
	"maps"
	"slices"

	"github.com/tftriage/tftriage/internal/snapshot"
)

// AppendSnapshot adds what the model has learned to a snapshot.
func (m *Model) AppendSnapshot(data []byte) []byte {
	m.mu.RLock()
	defer m.mu.RUnlock()
	examples := make([]example, 0, len(m.byNumber))
	for _, e := range slices.SortedFunc(maps.Values(m.byNumber), compareExamples) {
		examples = append(examples, *e)
	}
	return snapshot.Append(data, &examples)
}

// ReadSnapshot teaches an empty model what AppendSnapshot wrote.
func (m *Model) ReadSnapshot(r *snapshot.Reader) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, e := range snapshot.Read[[]example](r) {
		m.add(&e)
	}
}
