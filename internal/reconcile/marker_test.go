package reconcile

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAMarkerTellsOurTextFromAnEditedOne(t *testing.T) {
	lines := rapid.SliceOf(rapid.OneOf(rapid.StringMatching(`[ -~]*`), rapid.Just(WithMarker("quoted", "text"))))
	rapid.Check(t, func(t *rapid.T) {
		body := WithMarker("reply-7", "Start\n"+strings.Join(lines.Draw(t, "lines"), "\n"))
		for _, saved := range []string{body, strings.ReplaceAll(body, "\n", "\r\n") + "\r\n"} {
			if name, intact := ReadMarker(saved); name != "reply-7" || !intact {
				t.Errorf("%q reads as %q, %v", saved, name, intact)
			}
		}
		for _, edited := range []string{"Note. " + body, body + "\nNote."} {
			if name, intact := ReadMarker(edited); name != "reply-7" || intact {
				t.Errorf("%q reads as %q, %v", edited, name, intact)
			}
		}
	})
}
