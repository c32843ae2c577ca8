package jsonline

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestControlAndDirectionCharactersAreEscaped(t *testing.T) {
	const text = "<é>\x1b\x7f\u009b\u202e\u2066\u200f\U000e0041\\"
	var line strings.Builder
	if err := Write(&line, text); err != nil {
		t.Fatal(err)
	}
	if want := `"<é>\u001b\u007f\u009b\u202e\u2066\u200f\udb40\udc41\\"` + "\n"; line.String() != want {
		t.Errorf("got %s, want %s", &line, want)
	}
	var back string
	if err := json.Unmarshal([]byte(line.String()), &back); err != nil || back != text {
		t.Errorf("it reads back as %q, %v", back, err)
	}
}
