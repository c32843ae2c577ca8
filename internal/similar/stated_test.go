package similar_test

import (
	"slices"
	"testing"

	"github.com/tftriage/tftriage/internal/similar"
)

func TestStatedCauses(t *testing.T) {
	for text, want := range map[string][]int{
		"This was introduced in #12.":           {12},
		"A regression from PR #12. See #13.":    {12},
		"It was not caused by #12.":             nil,
		"Probably broken by #12":                nil,
		"Was this caused by #12?":               nil,
		"> caused by #12\n\nI cannot tell.":     nil,
		"Caused by acme/terraform-generator#12": nil,
	} {
		if got := similar.StatedCauses(text); !slices.Equal(got, want) {
			t.Errorf("%q: %v, want %v", text, got, want)
		}
	}
}
