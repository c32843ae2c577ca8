package lookup_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

const (
	queueType  = "acme_message_queue"
	nilPointer = "runtime error: invalid memory address or nil pointer dereference"
)

func TestErrorSite(t *testing.T) {
	lookUp := lookUpIn(t, newQueueProvider(t))
	for _, c := range []struct{ name, output, line, operation string }{
		{"a format", errorWith(queueType, "creating q1: denied"), "creating", "create"},
		{"Terraform 0.11's form", "1 error(s) occurred:\n\n* " + queueType + ".main: creating q1: denied", "creating", "create"},
		{"the longer of two formats", errorWith(queueType, "creating q1 tags: denied"), "tagging", "create"},
		{"the innermost part", errorWith(queueType, `expanding retry: unknown mode "x"`), "inner", "create"},
		{"a library's words that the provider also has", errorWith(queueType, `creating q1: parsing "q1": too short`), "creating", "create"},
		{"a constant", errorWith(queueType, "the queue is locked by ops"), "constant", "delete"},
		{"an Error method in another package", errorWith(queueType, `Unexpected ID ("a"), wanted a number`), "error method", "delete"},
		{"words handed to a helper", errorWith(queueType, "waiting for the queue: timeout"), "helper", "create"},
		{"parts handed to aws's helper", errorWith(queueType, "draining Messaging Queue (q1): denied"), "parts", "delete"},
		{"a value first", errorWith(queueType, `Queue (Name: "q1") was not found`), "not found", "read"},
		{"the same words from the API", errorWith(queueType, "api: 404: Queue q1 was not found"), "", ""},
		{"two equal lines", errorWith(queueType, "retrieving q1: denied"), "", ""},
		{"the operation decides", queueType + ".main: Destroying... [id=q1]\n" + errorWith(queueType, "retrieving q1: denied"), "retrieving in delete", "delete"},
		{"a create ends with a read", queueType + ".main: Creating...\n" + errorWith(queueType, "retrieving q1: denied"), "retrieving in read", "read"},
		{"the failed call decides", errorWith(queueType, "retrieving q1: Client#Inspect: denied"), "retrieving in delete", "delete"},
		{"a summary and a detail", errorWith("acme_topic", "Client Error") + "│\n│ Unable to retire the\n│ topic: denied", "retiring", "delete"},
		{"the bare word", errorWith(queueType, "Error saving the plan"), "", ""},
		{"another type's wording", errorWith("acme_topic", "the queue is locked by ops"), "", ""},
		{"another provider's resource", errorWith("other_queue", "the queue is locked by ops"), "", ""},
	} {
		for _, body := range []string{fencedOutput(c.output), strings.ReplaceAll(fencedOutput(c.output), "\n", "\r\n")} {
			got := lookUp("Apply fails", onVersion("1.0.0")+body)
			if markOf(got.ErrorSite) != c.line || got.Operation != c.operation {
				t.Errorf("%s: got %q in %q, want %q in %q", c.name, markOf(got.ErrorSite), got.Operation, c.line, c.operation)
			}
		}
	}
}

func TestErrorSiteNamesTheCallThatFailed(t *testing.T) {
	got := lookUpIn(t, newQueueProvider(t))("Apply fails", onVersion("1.0.0")+fencedOutput(errorWith(queueType, "creating q1: denied")))
	if got.ErrorSite == nil || got.ErrorSite.Trigger != "meta.(*Client).Put(retry)" || got.OwnError {
		t.Errorf("got %+v at %+v", got, got.ErrorSite)
	}
}

func TestErrorNamesItsResource(t *testing.T) {
	got := lookUpIn(t, newQueueProvider(t))("Apply fails", fencedOutput("Error: Client Error\n\nUnable to publish the topic: denied"))
	if markOf(got.ErrorSite) != "publishing" || got.ErrorSite.Function != "topic.Create" || !strings.HasPrefix(got.ErrorSite.Code, "resp.Diagnostics.AddError(") || got.Resource != "acme_topic" || got.Operation != "create" {
		t.Errorf("got %+v at %+v", got, got.ErrorSite)
	}
}

func TestCrashSite(t *testing.T) {
	lookUp := lookUpIn(t, newQueueProvider(t))
	const notMap = "interface conversion: interface {} is nil, not map[string]interface {}"
	beta := strings.NewReplacer("acme/acme", "acme-beta/acme-beta").Replace
	for _, c := range []struct{ name, output, line, operation string }{
		{"a frame", traceOf(nilPointer, "flattenOwner", markedLine("dereferences"), "resourceQueueRead", markedLine("calls flattenOwner")), "dereferences", "read"},
		{"a line outside its function", traceOf(nilPointer, "flattenOwner", markedLine("inner")), "", ""},
		{"a caller on the wrong line", traceOf(nilPointer, "flattenOwner", markedLine("dereferences"), "resourceQueueRead", markedLine("not found")), "", ""},
		{"a wrong line, and one assertion of the type", traceOf(notMap, "expandRetry", 3), "asserts a map", "create"},
		{"the beta provider's line", beta(traceOf(nilPointer, "expandRetry", markedLine("inner"))), "", ""},
		{"the beta provider's assertion", beta(traceOf(notMap, "expandRetry", markedLine("inner"))), "asserts a map", "create"},
		{"a trace cut in the name", traceOf(notMap) + "github.com/acme/terraform-provider-acme/acme.expandRet", "asserts a map", "create"},
		{"a key that the schema lacks", traceOf("interface conversion: interface {} is nil, not bool"), "asserts a key that the schema lacks", "create"},
		{"a nil map", traceOf("assignment to entry in nil map"), "writes to a map", "create"},
		{"a nil pointer without frames", traceOf(nilPointer), "", ""},
	} {
		got := lookUp(queueType+" crashes", onVersion("1.0.0")+fencedOutput(c.output))
		if markOf(got.CrashSite) != c.line || got.Operation != c.operation {
			t.Errorf("%s: got %q in %q, want %q in %q", c.name, markOf(got.CrashSite), got.Operation, c.line, c.operation)
		}
	}
}

func TestCrashOverrulesBystander(t *testing.T) {
	output := errorWith("acme_topic", "Plugin did not respond") + "\n" + traceOf(nilPointer, "flattenOwner", markedLine("dereferences"))
	got := lookUpIn(t, newQueueProvider(t))("acme_topic crashes", onVersion("1.0.0")+fencedOutput(output))
	if got.Resource != queueType || got.CrashSite == nil || got.CrashSite.Function != "flattenOwner" {
		t.Errorf("got %s at %+v", got.Resource, got.CrashSite)
	}
}

func BenchmarkErrorSite(b *testing.B) {
	lookUp := lookUpIn(b, newQueueProvider(b))
	for name, output := range map[string]string{
		"type given": errorWith(queueType, `expanding retry: unknown mode "x"`),
		"no type":    "Error: Client Error\n\nUnable to publish the topic: denied",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if lookUp("Apply fails", fencedOutput(output)).ErrorSite == nil {
					b.Fatal("no site")
				}
			}
		})
	}
}

func TestAFieldNamedLikeAFunctionCallsNothing(t *testing.T) {
	t.Parallel()
	for use, found := range map[string]bool{"send(Request{Audit: true})": false, "send(Request{Check: Audit})": true} {
		repo := newQueueProvider(t)
		repo.Commit("Send a request", gittest.Files{
			queueFile:       strings.Replace(queueCode, "return shared.CheckID(d.Id())", "return "+use, 1),
			"acme/audit.go": "package acme\n\nimport \"fmt\"\n\nfunc Audit(name string) error { return fmt.Errorf(\"auditing %q: %v\", name, errBadName) }\n",
		})
		repo.Tag("v1.1.0")
		got := lookUpIn(t, repo)("Apply fails", onVersion("1.1.0")+fencedOutput(errorWith(queueType, `auditing "q1": too short`)))
		if (got.ErrorSite != nil) != found {
			t.Errorf("%s: %+v", use, got.ErrorSite)
		}
	}
}
