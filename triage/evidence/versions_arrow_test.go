package evidence_test

import (
	"strings"
	"testing"
)

func TestAGreaterThanSignBetweenVersionsIsAnArrow(t *testing.T) {
	for _, c := range []struct{ title, body, provider, module string }{
		{"Plan fails in v5.0.2", "It began when we upgraded our storage module from v3.1.0 > v5.0.2.", "", "5.0.2"},
		{"Plan fails", "We upgraded the provider from `3.1.0` > `3.2.0`.", "3.2.0", ""},
		{"Plan fails", "We use provider 3.1.0, and the module needs > 2.0.0.", "3.1.0", ""},
	} {
		got := read(c.title, c.body).Versions
		if strings.Join(got.Provider, " ") != c.provider || strings.Join(got.Module, " ") != c.module {
			t.Errorf("%q: got %+v", c.body, got)
		}
	}
}
