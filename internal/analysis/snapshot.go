package analysis

import "github.com/tftriage/tftriage/internal/snapshot"

// Snapshot saves the Memory for a later run of the same binary. Loading that is far
// quicker than reading the issues again.
func (m *Memory) Snapshot() []byte {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return snapshot.Append(m.labels.AppendSnapshot(m.index.AppendSnapshot(nil)), &m.corrected)
}

// LoadMemory returns the Memory of which this binary took a Snapshot.
func LoadMemory(repo string, data []byte) (*Memory, error) {
	m, err := NewMemory(repo)
	if err != nil {
		return nil, err
	}
	r := snapshot.NewReader(data)
	m.index.ReadSnapshot(r)
	m.labels.ReadSnapshot(r)
	m.corrected = snapshot.Read[map[int]string](r)
	return m, r.Err()
}
