package evidence_test

import (
	"strings"
	"testing"
)

func TestResourceInAConfiguration(t *testing.T) {
	const (
		network = "resource \"acme_network\" \"a\" {\n  cidr = \"x\"\n}\n"
		server  = "resource \"acme_server\" \"a\" {\n  network = acme_network.a.id\n}\n"
		bucket  = "resource \"acme_bucket\" \"a\" {\n  version = \"9\"\n}\n"
	)
	for _, c := range []struct{ config, rest, resource, attribute string }{
		{network + server, "", "acme_server", ""},
		{network + bucket, "", "", ""},
		{network + server, "Error: expected cidr to be one of [a], got x", "acme_network", "cidr"},
		{network + bucket, "Error: expected version to be one of [7 8], got 9", "acme_bucket", "version"},
		{network, "Error: Failed to install provider", "", ""},
		{network + bucket, "I add acme_network and acme_bucket. Then acme_bucket hangs.", "acme_bucket", ""},
	} {
		facts := read("It does not work", "```\n"+c.config+"```\n\n"+c.rest)
		if strings.Join(facts.Resources, " ") != c.resource || strings.Join(facts.Attributes, " ") != c.attribute {
			t.Errorf("%s%s: got %v and %v, want %q and %q", c.config, c.rest, facts.Resources, facts.Attributes, c.resource, c.attribute)
		}
	}
}
