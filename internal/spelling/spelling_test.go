package spelling

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	names := []string{"live", "shadow", "commands-only", "off", "dup", "not-dup"}
	for typed, want := range map[string]string{
		"shadwo":                  "shadow",
		"LIVE!":                   "live",
		"commands":                "commands-only",
		"duplicate":               "dup",
		"notdup":                  "not-dup",
		"banana":                  "",
		"":                        "",
		strings.Repeat("a", 5000): "",
	} {
		if got, ok := Nearest(typed, names); got != want || ok != (want != "") {
			t.Errorf("Nearest(%.20q) = %q, %t; want %q", typed, got, ok, want)
		}
	}
}
