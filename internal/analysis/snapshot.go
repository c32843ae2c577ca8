package analysis

import "github.com/tftriage/tftriage/internal/snapshot"

// Snapshot saves the IssueIndex for a later run of the same binary. Loading that is far
// quicker than reading the issues again.
func (x *IssueIndex) Snapshot() []byte {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return snapshot.Append(x.labels.AppendSnapshot(x.similar.AppendSnapshot(nil)), &x.corrected)
}

// LoadIssueIndex returns the IssueIndex of which this binary took a Snapshot.
func LoadIssueIndex(repo string, data []byte) (*IssueIndex, error) {
	x, err := NewIssueIndex(repo)
	if err != nil {
		return nil, err
	}
	r := snapshot.NewReader(data)
	x.similar.ReadSnapshot(r)
	x.labels.ReadSnapshot(r)
	x.corrected = snapshot.Read[map[int]string](r)
	return x, r.Err()
}
