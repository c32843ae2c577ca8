package record

import (
	"bytes"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

const (
	// recordFormat changes whenever a record's fields or their meaning do.
	recordFormat = 1
	// recordRules changes whenever the reading of messages, reverts or releases does. Only
	// that reading is then repeated: the cached diffs, which are the costly part, are kept.
	recordRules = 3
)

// Load returns a saved record, or an empty one in place of a file that is missing,
// damaged or in another format.
func Load(path string) *Record {
	content, err := os.ReadFile(path)
	if err != nil {
		return &Record{}
	}
	return decodeRecord(content)
}

// Save replaces the file in one step, since other processes may be reading it.
func (r *Record) Save(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "history-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(encodeRecord(file, r), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// encodeRecord writes a gob and then its checksum. Positions in a record index
// its slices, so damage must not get past decoding.
func encodeRecord(w io.Writer, r *Record) error {
	sum := crc32.NewIEEE()
	if err := gob.NewEncoder(io.MultiWriter(w, sum)).Encode(r); err != nil {
		return err
	}
	_, err := w.Write(sum.Sum(nil))
	return err
}

func decodeRecord(content []byte) *Record {
	body := content[:max(0, len(content)-crc32.Size)]
	sum := crc32.NewIEEE()
	sum.Write(body)
	var r Record
	if !bytes.Equal(sum.Sum(nil), content[len(body):]) ||
		gob.NewDecoder(bytes.NewReader(body)).Decode(&r) != nil || r.Format != recordFormat {
		return &Record{}
	}
	return &r
}
