package sparkline_test

import (
	"testing"

	"github.com/tftriage/tftriage/internal/sparkline"
)

func TestOnlyZeroIsFlat(t *testing.T) {
	for want, counts := range map[string][]int{"▁▂▅█": {0, 1, 500, 1000}, "▁▁": {0, 0}} {
		if got := sparkline.Of(counts); got != want {
			t.Errorf("%v: got %s, want %s", counts, got, want)
		}
	}
}
