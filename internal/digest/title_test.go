package digest_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/triage"
)

func TestATitleLosesThePasswordThatItsBodyNames(t *testing.T) {
	var k tracker
	k.add(0, "crash", func(i *triage.Issue, _ *triage.Report) {
		i.Title, i.Body = "Crash on k7Qz2x#p9Wm", `password = "k7Qz2x#p9Wm"`
	})
	if text := k.text(t, digest.Source{}); !strings.Contains(text, "Crash on [removed]") {
		t.Error(text)
	}
}
