package evidence

import "testing"

func TestRunDescribesTheFailure(t *testing.T) {
	const failure = "Error: reading queue: not found\n\n  with module.shop.acme_queue.a,\n"
	const address = "module.shop.acme_queue.a"
	for output, want := range map[string]Run{
		failure:                                 {Step: "read", Address: address},
		address + ": Creating...\n\n" + failure: {Step: "create", Address: address},
		failure + "  on .terraform/modules/shop/main.tf line 3, in resource \"acme_queue\" \"a\":\n": {Step: "read", Address: address, InForeignModule: true},
		"Planning failed.\n\nError: no such zone\n":                                                  {Step: "plan"},
		"Error: Error acquiring the state lock\n":                                                    {InBackend: true},
		"Error: no such zone\n\n  on app.tfcomponent.hcl line 2:\n":                                  {Stacks: true},
	} {
		facts := Extract(Source{Body: "```\n" + output + "```"})
		if got := facts.Run(facts.Diagnostics[0]); got != want {
			t.Errorf("%s\ngives %+v, want %+v", output, got, want)
		}
	}
}

func TestObeysCountsWhatTheConfigurationSets(t *testing.T) {
	const exactlyOne = "2 attributes specified when one (and only one) of [auth.token.<.key,auth.token] is required"
	for _, test := range []struct {
		message, inside string
		want            bool
	}{
		{`"size": conflicts with tier`, "size = 1", true},
		{`"size": conflicts with tier`, "size = 1\ntier = null", true},
		{`"size": conflicts with tier`, "size = 1\ntier = var.tier", false},
		{`"size": conflicts with tier`, `name = "a"`, false},
		{"only one of `disk.0.size,disk.0.tier` can be specified", "disk {\nsize = 1\n}", true},
		{exactlyOne, "auth = { token = 1 }", true},
		{exactlyOne, "auth = { token = 1, key = 2 }", false},
		{exactlyOne, "auth = var.auth", false},
	} {
		facts := Extract(Source{Body: "```hcl\nresource \"acme_queue\" \"a\" {\n" + test.inside + "\n}\n```"})
		if got := facts.Obeys(Diagnostic{Resource: "acme_queue", Detail: test.message}); got != test.want {
			t.Errorf("%+v gives %v", test, got)
		}
	}
}

func TestRewrittenByShellKnowsAnIDFromAProgram(t *testing.T) {
	for message, want := range map[string]bool{
		`parsing "C:/Program Files/Git/tenants/1"`:                  true,
		`parsing "C:/Users/a/AppData/Local/Programs/Git/tenants/1"`: true,
		`running "C:/Program Files/Git/bin/bash.exe"`:               false,
		`parsing "/tenants/1"`:                                      false,
	} {
		if got := (Facts{Diagnostics: []Diagnostic{{Summary: message}}}).RewrittenByShell(); got != want {
			t.Errorf("%s gives %v", message, got)
		}
	}
}
