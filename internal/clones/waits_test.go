package clones

import "testing"

func TestOnlyAReplicaThatKnowsMoreTriagesAgain(t *testing.T) {
	for _, test := range []struct {
		stamp, earlier string
		want           bool
	}{
		{"[7]:10", "[7]:9", true},
		{"[7]:9", "[7]:10", false},
		{"[7]:9", "[7]:9", false},
		{"[7]:0", "", true},
		{"", "[7]:9", false},
		{"[7 9]:3", "[7 8]:50", true},
	} {
		if got := isAhead(test.stamp, test.earlier); got != test.want {
			t.Errorf("isAhead(%q, %q) = %t", test.stamp, test.earlier, got)
		}
	}
}
