// Package jsonline writes JSON that is safe to show in a terminal.
package jsonline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
)

// Write writes a value on one line. encoding/json escapes only ASCII's first 32 control
// characters, but the others can drive a terminal too, and direction marks reorder a line.
func Write[T any](w io.Writer, value T) error {
	var encoded, line bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	line.Grow(encoded.Len())
	for _, r := range encoded.String() {
		if r <= '~' || !unicode.In(r, unicode.Cc, unicode.Cf) {
			line.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&line, `\u%04x`, unit)
		}
	}
	_, err := line.WriteTo(w)
	return err
}
