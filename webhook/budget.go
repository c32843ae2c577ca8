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

// freeChunks has new requests reuse the memory of dropped ones. As garbage it would let the
// heap grow to several times maxUnverified.
var freeChunks = sync.Pool{New: func() any { return new([chunkSize]byte) }}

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
	// counted is its share of the budget, until it is removed.
	counted int
	removed bool
	// interrupt makes a blocked read return.
	interrupt func()
}

// read returns a whole body if verify accepts it, and errDropped if it had to make way
// for newer ones. verify is called after the last byte, before any copy is made.
func (b *bodyBudget) read(r io.Reader, interrupt func(), verify func() error) ([]byte, error) {
	body := &partialBody{interrupt: interrupt}
	b.mu.Lock()
	b.bodies = append(b.bodies, body)
	b.mu.Unlock()

	var chunks [][]byte
	defer func() {
		for _, chunk := range chunks {
			freeChunks.Put((*[chunkSize]byte)(chunk))
		}
	}()
	var size int
	var err error
	for err == nil && b.grow(body) {
		chunk := freeChunks.Get().(*[chunkSize]byte)[:]
		chunks = append(chunks, chunk)
		for len(chunk) > 0 && err == nil {
			var n int
			n, err = r.Read(chunk)
			chunk, size = chunk[n:], size+n
		}
	}

	b.mu.Lock()
	dropped := body.removed
	b.remove(body)
	b.mu.Unlock()
	if dropped {
		return nil, errDropped
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := verify(); err != nil {
		return nil, err
	}
	return bytes.Join(chunks, nil)[:size:size], nil
}

// grow counts one more chunk for a body, or reports false if the body has been dropped.
func (b *bodyBudget) grow(body *partialBody) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for !body.removed && b.used+chunkSize > maxUnverified {
		oldest := b.bodies[0]
		b.remove(oldest)
		oldest.interrupt()
	}
	if !body.removed {
		body.counted, b.used = body.counted+chunkSize, b.used+chunkSize
	}
	return !body.removed
}

// remove stops counting a body. The caller holds b.mu.
func (b *bodyBudget) remove(body *partialBody) {
	b.used -= body.counted
	body.counted, body.removed = 0, true
	b.bodies = slices.DeleteFunc(b.bodies, func(other *partialBody) bool { return other == body })
}
