package lookup_test

import (
	"strings"
	"testing"
)

func TestSubjectAndAttributes(t *testing.T) {
	lookUp := lookUpIn(t, newQueueProvider(t))
	const configured = "```hcl\nresource \"acme_message_queue\" \"main\" {\n  retry {\n    max_delay = 1\n  }\n}\n```\n"
	for _, c := range []struct{ title, body, resource, attributes string }{
		{"acme_message_queue: `strict` is ignored", "", queueType, "retry.strict"},
		{"acme_message_queue: `max_delay` is ignored", "", queueType, ""},
		{"acme_message_queue: `max_delay` is ignored", configured, queueType, "retry.max_delay"},
		{"acme_message_queue: `max_delay` of a dead letter is ignored", "", queueType, "dead_letter.max_delay"},
		{"acme_message_queue: `no_such_thing` is ignored", "", queueType, ""},
		{"acme_message_queue ignores TTL policies", "", queueType, "ttl_policy"},
		{"acme_message_queue ignores ttlPolicy", "", queueType, "ttl_policy"},
		{"acme_message_queue has the wrong name and mode", "", queueType, ""},
		{"Message queues lose their dead letters", "", queueType, "dead_letter"},
		{"New resource: message queue alarm", "", "", ""},
		{"Off topic: thanks", "", "", ""},
		{"Apply fails", fencedOutput(errorWith("other_queue", "denied")), "", ""},
	} {
		got := lookUp(c.title, c.body)
		if got.Resource != c.resource || strings.Join(got.Attributes, " ") != c.attributes {
			t.Errorf("%s: got %q %q, want %q %q", c.title, got.Resource, got.Attributes, c.resource, c.attributes)
		}
	}
}

func TestResourceOrDataSource(t *testing.T) {
	lookUp := lookUpIn(t, newQueueProvider(t))
	if got := lookUp("Read fails", fencedOutput(errorWith("data."+queueType, "denied"))); !got.Data {
		t.Error("the address of a data source was taken for a resource's")
	}
	if got := lookUp("acme_message_queue fails when a data source feeds it", fencedOutput("Error: denied")); got.Data {
		t.Error("chose a data source that the provider does not have")
	}
}
