package redact

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRemoverFindsASecretInAnyForm(t *testing.T) {
	key := token(36)
	r := NewRemover("ghp_"+key, `password = "k7Qz2x#p9Wm4v8!"`, "https://hooks.slack.com/services/"+token(44))
	for text, want := range map[string]string{
		"in `ghp_" + key + "`, line 4":       "in `[removed]`, line 4",
		"acme_zone." + strings.ToLower(key):  "acme_zone.[removed]",
		"code " + key[5:20] + "…":            "code [removed]…",
		"the attribute p9wm4v8 changed":      "the attribute [removed] changed",
		"see acme.com/services/queue, größe": "see acme.com/services/queue, größe",
	} {
		if got := r.Remove(text); got != want {
			t.Errorf("Remove(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestMaskRemovesRepeats(t *testing.T) {
	const named = `password = "k7Qz2x#p9Wm"`
	if got := Mask(named + " and k7Qz2x#p9Wm again"); got != `password = "[removed]" and [removed] again` {
		t.Errorf("got %q", got)
	}
	if got := Mask("k7Qz2x#p9Wm is refused", named); got != "[removed] is refused" {
		t.Errorf("got %q", got)
	}
}

func TestNoLongPartOfASecretSurvives(t *testing.T) {
	key := token(36)
	r := NewRemover("ghp_" + key)
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.IntRange(0, len(key)-window).Draw(t, "start")
		part := key[start:rapid.IntRange(start+window, len(key)).Draw(t, "end")]
		if got := r.Remove(rapid.String().Draw(t, "before") + part + rapid.String().Draw(t, "after")); strings.Contains(got, part[:window]) {
			t.Fatalf("got %q", got)
		}
	})
}
