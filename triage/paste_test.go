package triage_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

func TestConstraintsThatExcludeEachOther(t *testing.T) {
	report := triageWith(t, triage.Analyzer{}, "OpenTofu v1.9.0\n\nError: Failed to resolve provider packages\n\n"+
		"Could not resolve provider acme/acme: no available releases match the given constraints >= 1.0.0, < 2.0.0, >= 2.3.0")
	equal(t, "findings", []triage.Finding{{
		Rule: rule.ConstraintsConflict, Claim: "No version can be both `< 2.0.0` and `>= 2.3.0`:",
		Detail: "`tofu providers` shows which module asks for each", Links: []triage.Link{},
	}}, report.Findings)
	equal(t, "request", "", report.Request)
	equal(t, "workaround", "align-constraints", report.Workarounds[0].ID)
}

func TestAFailureOfTheBackendIsNotTheProviders(t *testing.T) {
	const locked = "Error: Error acquiring the state lock\n\nError message: status code: 429, rate limit exceeded\n"
	report := triageWith(t, triage.Analyzer{}, locked)
	if len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Claim, "state's backend") {
		t.Errorf("got %+v", report.Findings)
	}
	equal(t, "labels", []string{}, report.Labels)

	for name, body := range map[string]string{
		"a resource failed too":     locked + "\nError: creating the queue: unexpected status 400\n\n  with acme_queue.jobs,\n",
		"a crash":                   locked + "\nError: Plugin did not respond\n",
		"after init":                "Initializing the backend...\n\nError: creating the queue: unexpected status 400",
		"a load balancer's backend": "Error: updating the backend pool: unexpected status 400",
	} {
		equal(t, name, 0, len(triageWith(t, triage.Analyzer{}, body).Findings))
	}
}
