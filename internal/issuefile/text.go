package issuefile

import (
	"errors"
	"io"
)

// MaxText is the size limit of one issue's text, in bytes.
const MaxText = 16 << 20

// ErrTooLong refuses a text over MaxText.
var ErrTooLong = errors.New("the text is over the limit of 16 MiB; keep the error and the lines around it")

// ReadText reads the body of one issue, and stops as soon as it is over the limit.
func ReadText(r io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(decodeText(r), MaxText+1))
	if len(text) > MaxText {
		return "", ErrTooLong
	}
	return string(text), err
}
