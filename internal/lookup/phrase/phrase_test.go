package phrase

import (
	"math/rand"
	"strings"
	"testing"
	"testing/quick"
)

func noFiller(string) bool { return false }

func TestSpellingsOfOneName(t *testing.T) {
	for _, c := range []struct {
		text, name string
		want       bool
	}{
		{"ttlPolicy", "ttl_policy", true},
		{"Event hub", "eventhub_name", true},
		{"eventhubs", "event_hub", true},
		{"TLS 1.3", "TLS1_3", true},
		{"maximum sizes", "max_size", true},
		{"CMK", "customer_managed_key", true},
		{"cmk", "customer_managed_key", false},
		{"TLS 1.3", "TLS1_2", false},
		{"version 12", "version_1_2", false},
	} {
		if got := TopicOf(c.text, noFiller).Without(SetOfNames(c.name)).Len() == 0; got != c.want {
			t.Errorf("%q in %q: got %v", c.text, c.name, got)
		}
	}
}

func coversItself(text string) bool { return TopicOf(text, noFiller).Without(SetOf(text)).Len() == 0 }

func TestATextHasItsOwnWords(t *testing.T) {
	pieces := []string{"ttl", "Policy", "TLS", "_", " ", ".", "1", "2.0", "é", "\r\n"}
	property := func(picks []uint8) bool {
		var text strings.Builder
		for _, pick := range picks {
			text.WriteString(pieces[int(pick)%len(pieces)])
		}
		return coversItself(text.String())
	}
	if err := quick.Check(property, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func FuzzOf(f *testing.F) {
	f.Add("Support .NET 8.0 in ttlPolicy")
	f.Fuzz(func(t *testing.T, text string) {
		if !coversItself(text) {
			t.Errorf("%q lacks its own words", text)
		}
	})
}
