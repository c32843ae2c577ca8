package webhook

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"
)

const (
	// maxUnverified bounds the memory of all bodies that are still arriving. Anyone can
	// send those, since a signature can be checked only at the end.
	maxUnverified = 64 << 20
	// chunkSize is also the least that a request counts for, which bounds their number.
	chunkSize = 32 << 10
)

var errDropped = errors.New("the payload came too slowly while the server was busy")

// bodyBudget reads request bodies within maxUnverified. When that is used up, it drops
// the oldest request rather than refuse the newest. GitHub sends a delivery at once,
// so requests that are held open cannot keep one out.
type bodyBudget struct {
	mu     sync.Mutex
	used   int
	bodies []*partialBody // Oldest first.
}

type partialBody struct {
	// chunks is nil once the body is dropped.
	chunks [][]byte
	// interrupt makes a blocked read return.
	interrupt func()
}

// read returns a whole body if verify accepts it, and errDropped if it had to make way
// for newer ones. verify is called after the last byte, before any copy is made.
func (b *bodyBudget) read(r io.Reader, interrupt func(), verify func() error) ([]byte, error) {
	body := &partialBody{chunks: [][]byte{}, interrupt: interrupt}
	b.mu.Lock()
	b.bodies = append(b.bodies, body)
	b.mu.Unlock()

	var size int
	var err error
	for err == nil {
		chunk := b.grow(body)
		if chunk == nil {
			break
		}
		for len(chunk) > 0 && err == nil {
			var n int
			n, err = r.Read(chunk)
			chunk, size = chunk[n:], size+n
		}
	}

	b.mu.Lock()
	chunks := b.remove(body)
	b.mu.Unlock()
	if chunks == nil {
		return nil, errDropped
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := verify(); err != nil {
		return nil, err
	}
	return bytes.Join(chunks, nil)[:size], nil
}

// grow adds a chunk to a body, or returns nil if the body has been dropped.
func (b *bodyBudget) grow(body *partialBody) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	for body.chunks != nil && b.used+chunkSize > maxUnverified {
		oldest := b.bodies[0]
		b.remove(oldest)
		oldest.interrupt()
	}
	if body.chunks == nil {
		return nil
	}
	chunk := make([]byte, chunkSize)
	body.chunks, b.used = append(body.chunks, chunk), b.used+chunkSize
	return chunk
}

// remove stops counting a body, and returns the chunks that it had. The caller holds b.mu.
func (b *bodyBudget) remove(body *partialBody) [][]byte {
	chunks := body.chunks
	body.chunks, b.used = nil, b.used-len(chunks)*chunkSize
	b.bodies = slices.DeleteFunc(b.bodies, func(other *partialBody) bool { return other == body })
	return chunks
}
