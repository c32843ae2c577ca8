package evidence_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/triage/evidence"
)

func conflictIn(constraints string) string {
	body := "```\n│ Error: Failed to query available provider packages\n│\n│ Could not retrieve the list of available versions for provider acme/acme: " +
		"no available releases match the given constraints " + constraints + "\n```"
	first, second, found := evidence.Extract(evidence.Source{Body: body}).ConflictingConstraints()
	if !found {
		return ""
	}
	return first + ", " + second
}

func TestConflictingConstraints(t *testing.T) {
	for constraints, want := range map[string]string{
		">= 1.2.0, < 2.0.0, >= 2.3.0, < 3.0.0": "< 2.0.0, >= 2.3.0",
		">= 1.2.0, <\r\n│ 2.0.0, >= 2.0.0":     "< 2.0.0, >= 2.0.0",
		"~> 1.4.0, ~> 1.5":                     "~> 1.4.0, ~> 1.5",
		"1.4.0, 1.5.0":                         "1.4.0, 1.5.0",
		"> 1.4.0, <= 1.4.0":                    "> 1.4.0, <= 1.4.0",
		"~> 1.4, ~> 1.5.0":                     "",
		">= 1.4.0, <= 1.4.0":                   "",
		"> 1.4.0, < 1.5.0":                     "",
		">= 99.0.0":                            "",
		"1.4.0-beta1, < 1.4.0":                 "",
	} {
		if got := conflictIn(constraints); got != want {
			t.Errorf("%q: got %q, want %q", constraints, got, want)
		}
	}
}

func TestConstraintsConflictOnlyIfNoVersionMeetsBoth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	constraint := func() string {
		return strings.TrimSpace(fmt.Sprintf("%s %d.%d.%d", []string{"", "~>", ">=", ">", "<=", "<"}[random.IntN(6)], 1+random.IntN(2), random.IntN(2), random.IntN(2)))
	}
	for range 300 {
		both, met := constraint()+", "+constraint(), false
		for n := range 64 {
			met = met || version.MustConstraints(version.NewConstraint(both)).Check(version.Must(version.NewVersion(fmt.Sprintf("%d.%d.%d", n/16, n/4%4, n%4))))
		}
		if got := conflictIn(both); (got == "") != met {
			t.Errorf("%q: got %q", both, got)
		}
	}
}

func FuzzConflictingConstraints(f *testing.F) {
	f.Add(">= 1.2.0, < 1.0, ~> 0009.1., =")
	f.Fuzz(func(t *testing.T, constraints string) {
		if got := conflictIn(constraints); strings.Trim(got, "0123456789.,<>=~ ") != "" {
			t.Errorf("got %q", got)
		}
	})
}
