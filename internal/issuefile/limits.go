package issuefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const (
	// maxEntry limits one entry's JSON, comments included, in bytes.
	maxEntry = 32 << 20
	// maxItems limits each list in an entry. GitHub allows 2,500 comments on an issue.
	maxItems = 10_000
	// readSize keeps the decoder from reading far ahead, so that startEntry is cheap.
	readSize = 4096
)

var errEntryTooLong = fmt.Errorf("the entry is over the limit of %d MiB, comments included; shorten or remove it", maxEntry>>20)

var errTooManyItems = errors.New("the entry is over the limit of 10,000 comments, labels or other items in a list; shorten or remove it")

// entryLimiter feeds the JSON decoder. It fails as soon as the current entry is over
// maxEntry, and knows the line on which that entry starts.
type entryLimiter struct {
	reader io.Reader
	// left is how many more bytes the current entry may have.
	left int
	// newlines counts those read so far, and newlinesBefore those before the current entry.
	newlines, newlinesBefore int
}

func (l *entryLimiter) Read(p []byte) (int, error) {
	if l.left <= 0 {
		return 0, errEntryTooLong
	}
	n, err := l.reader.Read(p[:min(len(p), readSize, l.left)])
	l.left -= n
	l.newlines += bytes.Count(p[:n], []byte("\n"))
	return n, err
}

// startEntry begins an entry, given the bytes that were already read from its start on.
func (l *entryLimiter) startEntry(readAhead []byte) {
	l.left = maxEntry - len(readAhead)
	l.newlinesBefore = l.newlines - bytes.Count(readAhead, []byte("\n"))
}

func (l *entryLimiter) line() int { return l.newlinesBefore + 1 }

// list is a JSON array of at most maxItems. Without that limit, an entry full of {} would
// take a hundred times its size in memory.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) || bytes.Count(data, []byte(",")) < maxItems {
		return json.Unmarshal(data, (*[]T)(l))
	}
	var items []skipped // They take no memory.
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	if len(items) > maxItems {
		return errTooManyItems
	}
	return json.Unmarshal(data, (*[]T)(l))
}

// skipped accepts any JSON value, and keeps nothing.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }
