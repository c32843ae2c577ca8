package evidence_test

import (
	"strings"
	"testing"
)

func TestTheVersionThatFailsInTheTitleIsTheOneInUse(t *testing.T) {
	for _, c := range []struct{ title, body, provider string }{
		{"acme_api_key in 2.7.0 fails", "As of 2.6.0 we had this configuration.", "2.7.0"},
		{"acme_api_key in 2.7.0 fails", "And 2.6.0 fails too.", "2.7.0 2.6.0"},
		{"acme_sql_server with 5.7.1 fails", "", ""},
	} {
		if got := read(c.title, c.body).Versions; strings.Join(got.Provider, " ") != c.provider {
			t.Errorf("%q, %q: got %+v", c.title, c.body, got)
		}
	}
}
