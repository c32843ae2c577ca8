package evidence_test

import (
	"fmt"
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

func TestSpacesAtAWrapAreNoDifference(t *testing.T) {
	const envelope = "Error: Provider produced inconsistent result after apply\n\n" +
		"When applying changes to acme_gate.a, provider \"acme\" produced an unexpected\nnew value: .note: was cty.StringVal(\"%s\"),\nbut now cty.StringVal(\"%s\")."
	for _, test := range []struct{ was, now, want string }{
		{"a\nb", "a    b", "[]"},
		{"a    b", "a\nb", "[]"},
		{"a b", "a    b", "[{ white-space}]"},
		{"a\nb", `a b\n`, "[{ white-space}]"},
		{"a\nb", "A    B", "[{ letter-case}]"},
	} {
		facts := evidence.Extract(evidence.Source{Body: fmt.Sprintf(envelope, test.was, test.now)})
		if got := fmt.Sprint(facts.Diagnostics[0].Differences); got != test.want {
			t.Errorf("%q against %q gives %s, want %s", test.was, test.now, got, test.want)
		}
	}
}
