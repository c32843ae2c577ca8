package evidence_test

import (
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

func TestOperation(t *testing.T) {
	const failure = "\nError: denied\n\n  with acme_zone.a,\n"
	for output, want := range map[string]string{
		"acme_zone.a: Refreshing state... [id=1]\nacme_zone.a: Modifying... [id=1]" + failure:                        "update",
		"acme_zone.a: Destroying...\nacme_zone.a: Destruction complete after 1s\nacme_zone.a: Creating..." + failure: "create",
		"acme_zone.a: Importing from ID \"1\"...\nacme_zone.a: Refreshing state... [id=1]" + failure:                 "import",
		"acme_zone.a: Creating...\nacme_zone.b: Destroying..." + failure:                                             "create",
		"acme_zone.a: Creating...\nacme_zone.b: Destroying...":                                                       "",
		"acme_zone.a: Creating...\nacme_zone.a: Creation complete after 1s" + failure:                                "",
		"acme_record.a: Creating..." + failure:                                                                       "",
		"  # acme_zone.a will be destroyed\n  - resource \"acme_zone\" \"a\" {\n    }\n" + failure:                   "delete",
	} {
		if got := evidence.Extract(evidence.Source{Body: "```\n" + output + "\n```"}).Operation("acme_zone"); got != want {
			t.Errorf("got %q, want %q for\n%s", got, want, output)
		}
	}
}
