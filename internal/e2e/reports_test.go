package e2e

import (
	"fmt"
	"strings"

	"github.com/tftriage/tftriage/internal/ghtest"
)

// pastedValue stands for a secret that Terraform printed. It must appear nowhere.
const pastedValue = "Hunter-Of-Zones"

const (
	versions = "Terraform v1.9.8\non linux_amd64\n+ provider registry.terraform.io/acme/acme v2.4.0\n"
	// chatter is an issue about which the App has nothing to say.
	chatter = "Thank you all for a fine year."
)

// bugTitle and bugReport make an issue that gets a comment.
const bugTitle = "Apply fails with an inconsistent result"

var bugReport = reportOn("acme_dns_record", "ttl_policy")

func reportOn(resource, attribute string) string {
	return fenced(versions) + inconsistentResult(resource, attribute)
}

func inconsistentResult(resource, attribute string) string {
	return fenced(fmt.Sprintf(`Error: Provider produced inconsistent result after apply

When applying changes to %s.main, provider
"provider[\"registry.terraform.io/acme/acme\"]" produced an unexpected new
value: .%s: was cty.StringVal(%q), but now
cty.StringVal(%q).

This is a bug in the provider, which should be reported in the provider's own
issue tracker.
`, resource, attribute, pastedValue, strings.ToLower(pastedValue)))
}

func fenced(text string) string { return "```\n" + text + "```\n\n" }

// openBug opens the standard report, and settles.
func (w *world) openBug() int {
	w.t.Helper()
	number := w.open(bugTitle, bugReport)
	w.settle()
	return number
}

// addBug puts the standard report on GitHub, as changed by adjust, and delivers nothing.
func (w *world) addBug(adjust ...func(*ghtest.Issue)) int {
	issue := ghtest.Issue{Title: bugTitle, Body: bugReport, Author: reporter}
	for _, change := range adjust {
		change(&issue)
	}
	return w.repo.AddIssue(issue)
}
