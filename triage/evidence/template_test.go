package evidence

import (
	"slices"
	"strings"
	"testing"
)

func TestTemplate(t *testing.T) {
	full := Template{Context: "creating Queue", Cause: "QueueLimit the plan is full"}
	for summary, want := range map[string]Template{
		"creating Queue (a-1): operation error MQ: CreateQueue, https response error StatusCode: 400, RequestID: 1f-2e, QueueLimit: the plan is full": full,
		"creating Queue (a-1): QueueLimit: the plan is full status code: 400, request id: 1f2e9c0A":                                                   full,
		`creating Queue (Name: "a"): performing Create: unexpected status 400 (400 Bad Request) with error: QueueLimit: the plan is full`:             full,
		`creating Queue "a": mq.Client#Create: Failure sending request: StatusCode=400 -- Original Error: Code="Busy" Message="the plan is full"`:     {Context: "creating Queue", Cause: "the plan is full"},
		"googleapi: Error 400: Bad value for field 'disks[2].size' Details: [{}]":                                                                     {Cause: "Bad value for field", Terms: []string{"disks.size"}},
		`removing user heron: role "heron" owns tables`:                                                                                               {Context: "removing user", Cause: "role owns tables"},
		"the plan is full":                      {Cause: "the plan is full"},
		"Plugin did not respond":                {},
		"Provider produced invalid plan":        {},
		"rpc error: desc: transport is closing": {},
	} {
		if got := (Diagnostic{Summary: summary, Codes: []string{"QueueLimit"}}).Template(); got.Context != want.Context || got.Cause != want.Cause || !slices.Equal(got.Terms, want.Terms) {
			t.Errorf("%s:\n got %q\nwant %q", summary, got, want)
		}
	}
}

func TestTemplateKeepsTheNamesMaskedInItsCause(t *testing.T) {
	got := Diagnostic{Summary: `creating Queue (Name: "jobs" / Group: "ops"): 'jobs' in 'ops' cannot have 'slowLane' or dead-letters`}.Template()
	if want := []string{"slowLane", "dead-letters"}; !slices.Equal(got.Masked, want) {
		t.Errorf("got %q, want %q", got.Masked, want)
	}
}

func TestFullPath(t *testing.T) {
	for detail, want := range map[string]string{
		`new value: .spec.disks[3].keys["a"]: was null`: `spec.disks.keys["a"]`,
		`new value: .spec: was null`:                    "spec",
		`new value: .specimen: was null`:                "",
		`new value: .spec.disks`:                        "",
	} {
		if got := (Diagnostic{Attribute: "spec", Detail: detail}).FullPath(); got != want {
			t.Errorf("%s: got %q, want %q", detail, got, want)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	f.Add(`creating Queue "a": Code="Busy" Message="field 'x[1]' is [bad"`, "with: .spec[0]: no", "Busy")
	f.Fuzz(func(t *testing.T, summary, detail, code string) {
		d := Diagnostic{Summary: summary, Detail: detail, Attribute: "spec", Codes: []string{code}}
		if got := d.Template(); len(got.Context)+len(got.Cause) > maxTemplate || got.Cause == "" && got.Context != "" {
			t.Errorf("got %q", got)
		}
		if path := d.FullPath(); path != "" && !strings.HasPrefix(path, "spec") {
			t.Errorf("got the path %q", path)
		}
	})
}
