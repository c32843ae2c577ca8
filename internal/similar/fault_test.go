package similar

import (
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

func TestTerraformsOwnErrorsNeedTheirProblem(t *testing.T) {
	for _, summary := range []string{"Provider produced invalid plan", "Provider returned invalid result object after apply", "Unexpected Identity Change"} {
		if tellsOfFault(evidence.Diagnostic{Summary: summary}) || !tellsOfFault(evidence.Diagnostic{Summary: summary, Problem: evidence.SensitiveValue}) {
			t.Errorf("%q must be a fault only with its problem", summary)
		}
	}
}
