package issuefile

import (
	"errors"
	"io"
)

// maxText is the size limit of one issue's text, and of each comment, in bytes.
const maxText = 16 << 20

// errTooLong refuses a text over maxText.
var errTooLong = errors.New("the text is over the limit of 16 MiB; keep the error and the lines around it")

// ReadText reads the body of one issue, and stops as soon as it is over the limit.
func ReadText(r io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(decodeText(r), maxText+1))
	if len(text) > maxText {
		return "", errTooLong
	}
	return string(text), err
}
