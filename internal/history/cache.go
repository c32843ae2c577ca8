package history

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

const (
	// recordFormat changes whenever a record's fields or their meaning do.
	recordFormat = 1
	// recordRules changes with how messages, reverts and releases are read. That is
	// done again from a cached record's comparisons, which are the costly part.
	recordRules = 1
)

// cachePath is one file for each clone.
func (c *clone) cachePath() string {
	sum := sha256.Sum256([]byte(c.git.Dir()))
	return filepath.Join(c.options.CacheDir, fmt.Sprintf("history-%x.index", sum[:8]))
}

// loadCache returns the cached record, or an empty one in place of a file that is
// missing, damaged or in another format.
func (c *clone) loadCache() *record {
	if c.options.CacheDir == "" {
		return &record{}
	}
	content, err := os.ReadFile(c.cachePath())
	if err != nil {
		return &record{}
	}
	return decodeRecord(content)
}

// saveCache replaces the file in one step, since other processes may be reading it.
func (c *clone) saveCache(r *record) error {
	if c.options.CacheDir == "" {
		return nil
	}
	if err := os.MkdirAll(c.options.CacheDir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(c.options.CacheDir, "history-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(encodeRecord(file, r), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), c.cachePath())
}

// encodeRecord writes a gob and then its checksum. Positions in a record index
// its slices, so damage must not get past decoding.
func encodeRecord(w io.Writer, r *record) error {
	sum := crc32.NewIEEE()
	if err := gob.NewEncoder(io.MultiWriter(w, sum)).Encode(r); err != nil {
		return err
	}
	_, err := w.Write(sum.Sum(nil))
	return err
}

func decodeRecord(content []byte) *record {
	body := content[:max(0, len(content)-crc32.Size)]
	sum := crc32.NewIEEE()
	sum.Write(body)
	var r record
	if !bytes.Equal(sum.Sum(nil), content[len(body):]) ||
		gob.NewDecoder(bytes.NewReader(body)).Decode(&r) != nil || r.Format != recordFormat {
		return &record{}
	}
	return &r
}
