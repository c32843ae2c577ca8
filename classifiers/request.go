package classifiers

import (
	"github.com/tftriage/tftriage/triage/evidence"
)

// request asks for the first needed fact that the issue lacks.
func request(needs []string, facts evidence.Facts) string {
	tool := toolCommand(facts)
	for _, need := range needs {
		if facts.Supplies(evidence.Need(need)) {
			continue
		}
		switch need {
		case needsVersions:
			return "Please add the output of `" + tool + " version`, which lists the provider versions too."
		case needsError:
			return "Please paste the output of the run, with any error, as text."
		case needsPlan:
			return "Please paste this resource's part of `" + tool + " plan` as text."
		case needsStackTrace:
			request := "Please paste the stack trace, from the `panic:` line on, as text."
			if tool == "tofu" {
				request += " OpenTofu may print it only with `TF_LOG=error`."
			}
			return request
		case needsConfiguration:
			return "Please add the smallest configuration that shows this, without secrets."
		}
	}
	return ""
}
