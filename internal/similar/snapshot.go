package similar

import "github.com/tftriage/tftriage/internal/snapshot"

// contents is all that an Index has learned.
type contents struct {
	postings postings
	threads  map[int]*thread
}

// AppendSnapshot adds the index to a snapshot.
func (x *Index) AppendSnapshot(data []byte) []byte {
	defer x.lockForQuery()()
	return snapshot.Append(data, &contents{x.postings, x.threads})
}

// ReadSnapshot replaces the index with what AppendSnapshot wrote.
func (x *Index) ReadSnapshot(r *snapshot.Reader) {
	c := snapshot.Read[contents](r)
	x.mu.Lock()
	defer x.mu.Unlock()
	x.postings, x.threads = c.postings, c.threads
}
