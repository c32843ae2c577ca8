package git

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// Entry is a file or directory in a tree.
type Entry struct {
	Name, Object string
	Dir          bool
}

// Tree lists a tree, or the top directory of a commit, sorted by name. It leaves out
// links and submodules.
func (b *Blobs) Tree(name string) ([]Entry, error) {
	if !isObjectName(name) {
		return nil, fmt.Errorf("%q does not name a tree", name)
	}
	content, err := b.request(name + "^{tree}")
	if err != nil {
		return nil, err
	}
	// Each entry is "MODE NAME", a NUL, and the object's name as bytes.
	var entries []Entry
	for size := len(name) / 2; ; {
		head, rest, found := bytes.Cut(content, []byte{0})
		if !found || len(rest) < size {
			break
		}
		if mode, file, _ := strings.Cut(string(head), " "); mode == "40000" || strings.HasPrefix(mode, "100") {
			entries = append(entries, Entry{Name: file, Object: hex.EncodeToString(rest[:size]), Dir: mode == "40000"})
		}
		content = rest[size:]
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, nil
}
