package backlog_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/triage"
)

func newGrownProvider(t *testing.T) *provider {
	p := newProvider(t, map[string][]argument{
		"acme_queue":       {{name: "name"}, {name: "tier", allowed: []string{"Basic", "Standard"}}, {name: "retention_days"}},
		"acme_linux_app":   {{name: "name"}},
		"acme_windows_app": {{name: "name"}},
	})
	p.add("1.1.0", "Queues: more settings (#2)", "acme_queue", argument{name: "dead_letter_topic"})
	p.add("1.2.0", "Queues: another tier (#3)", "acme_queue", argument{name: "tier", allowed: []string{"Basic", "Standard", "Platinum", "LegacyBurstCredits"}})
	p.add("1.3.0", "Queues: keys (#4)", "acme_queue", argument{name: "key_uri", docs: "The key for envelope encryption of messages."})
	p.add("1.4.0", "Add schedules (#5)", "acme_queue_schedule", argument{name: "name"})
	p.add("1.5.0", "Apps: warm starts (#6)", "acme_linux_app", argument{name: "warm_pool_size"})
	p.add("1.6.0", "Queues: limits (#7)", "acme_queue", argument{name: "max_message_size"})
	p.add("", "Queues: order (#8)", "acme_queue", argument{name: "strict_ordering"})
	return p
}

func TestShipped(t *testing.T) {
	p := newGrownProvider(t)
	judge := judgeIn(t, p.Repo)
	const deadLetters = "100 shipped 1.1.0: #2 added `dead_letter_topic` to `acme_queue`."
	for _, c := range []struct{ name, typeName, title, want string }{
		{"its name", "acme_queue", "Support for `dead_letter_topic`", deadLetters},
		{"the API's spelling", "acme_queue", "acme_queue should expose deadLetterTopic", deadLetters},
		{"its words", "acme_queue", "Allow dead letter topics on queues", deadLetters},
		{"an abbreviation", "acme_queue", "Set the maximum message size", "100 shipped 1.6.0: #7"},
		{"a verb of asking", "acme_queue", "Choosing a dead letter topic", deadLetters},
		{"a value", "acme_queue", "Support the Platinum tier", "100 shipped 1.2.0: #3 allowed `Platinum` for `tier`"},
		{"its docs", "acme_queue", "Envelope encryption for queues", "100 shipped 1.3.0: #4 added `key_uri`"},
		{"a type", "acme_queue_schedule", "New resource: acme_queue_schedule", "100 shipped 1.4.0: #5 added `acme_queue_schedule`."},
		{"something in a type from a beta", "acme_queue_schedule", "Set a name for acme_queue_schedule", "100 lead: "},
		{"support for a type", "acme_queue_schedule", "Add support for acme_queue_schedule", "100 shipped 1.4.0: #5"},
		{"two things", "acme_queue", "Support dead_letter_topic and max_message_size", "100 shipped 1.6.0: #7 added `max_message_size` to `acme_queue`. `dead_letter_topic` came in 1.1.0."},
		{"one of two things", "acme_queue", "Support dead_letter_topic and replay_window", "100 lead: "},
		{"one of two types", "acme_linux_app\n* acme_windows_app", "Support warm_pool_size", "100 lead: The issue is also about `acme_windows_app`"},
		{"a narrower value", "acme_queue", "Support burst credits", ""},
		{"another value", "acme_queue", "Support the Diamond tier", ""},
		{"another type's argument", "acme_windows_app", "Support warm_pool_size", ""},
		{"more of an old argument", "acme_queue", "Change retention_days without recreating the queue", ""},
		{"a data source of a resource's name", "acme_queue_schedule", "New data source: acme_queue_schedule", ""},
		{"not released", "acme_queue", "Support strict_ordering", ""},
	} {
		t.Run(c.name, func(t *testing.T) { expect(t, judge(p.request(c.typeName, c.title, "We need this.")), c.want) })
	}
}

func TestShippedUnderTheNameInTheProse(t *testing.T) {
	p := newGrownProvider(t)
	judge := judgeIn(t, p.Repo)
	const title = "Keep what cannot be delivered"
	expect(t, judge(p.request("acme_queue", title, "The API calls it deadLetterTopic.")), "100 shipped 1.1.0: #2")
	expect(t, judge(p.request("acme_queue", title, "The API has deadLetterTopic. It takes replayWindow too.")))
}

func TestAChangeThatOnlyMentionsTheTopicDidNotShipIt(t *testing.T) {
	p := newProvider(t, map[string][]argument{"acme_queue": {{name: "name", docs: "The name, which its standby copies share."}}})
	p.arguments["acme_queue"] = append(p.arguments["acme_queue"], argument{name: "address_range"})
	p.release("1.1.0", "`acme_queue` - add `address_range` for standby copies (#2)")
	p.Commit("Notes", gittest.Files{"CHANGELOG.md": "## 1.1.0\n\n* `acme_queue` - add `address_range` for standby copies (#2)\n"})
	expect(t, judgeIn(t, p.Repo)(p.request("acme_queue", "Promote standby copies", "We need this.")))
}

func TestShippedInANewBlock(t *testing.T) {
	p := newProvider(t, map[string][]argument{"acme_queue": {{name: "name", docs: "The name on the DNS server."}}})
	p.add("1.1.0", "Alerts (#2)", "acme_queue", argument{name: "alerts", members: []argument{{name: "topic"}}})
	p.add("1.2.0", "Filters (#3)", "acme_queue", argument{name: "alerts", members: []argument{{name: "topic"}, {name: "kind", allowed: []string{"Backlog", "Quota"}}}})
	p.add("1.3.0", "Mirrors (#4)", "acme_queue", argument{name: "mirror", members: []argument{{name: "dns_server"}, {name: "mirror_enabled"}}})
	judge := judgeIn(t, p.Repo)
	for title, want := range map[string]string{
		"Support mirrors":      "100 shipped 1.3.0: #4 added `mirror` to",
		"Support quota alerts": "100 lead: `alerts`, from 1.1.0, fits as well.",
		"Set the DNS server":   "100 lead: It is part of `mirror`",
	} {
		t.Run(title, func(t *testing.T) { expect(t, judge(p.request("acme_queue", title, "We need this.")), want) })
	}
}

func TestABugInATypeIsNotEndedByItsRelease(t *testing.T) {
	p := newGrownProvider(t)
	expect(t, judgeIn(t, p.Repo)(triage.Issue{
		Number: 100, Title: "acme_queue_schedule skips Sundays", CreatedAt: p.opened, Labels: []string{"bug"},
		Body: "### Affected Resource(s)\n\nacme_queue_schedule\n\n### Actual Behavior\n\nWe use the beta, and nothing runs.",
	}))
}

func TestShippedIsNotDatedByABackport(t *testing.T) {
	p := newProvider(t, map[string][]argument{"acme_queue": {{name: "name"}}})
	p.Switch("release-1")
	p.Switch("main")
	p.add("2.0.0", "Start 2.0 (#2)", "acme_queue", argument{name: "tier"})
	p.add("2.1.0", "Dead letters (#3)", "acme_queue", argument{name: "dead_letter_topic"})
	p.Switch("release-1")
	p.drop("acme_queue", "tier")
	p.release("1.1.0", "Backport (#4)")
	expect(t, judgeIn(t, p.Repo)(p.request("acme_queue", "Support dead_letter_topic", "We need this.")), "100 shipped 2.1.0: #3")
}

func TestARefusedNameDoesNotHideTheRestOfARequest(t *testing.T) {
	p := newGrownProvider(t)
	judge := judgeIn(t, p.Repo)
	text := "+ provider registry.terraform.io/acme/acme v1.0.0\n\n" + unsupported("dead_letter_topic")
	expect(t, judge(p.request("acme_queue", "Support dead_letter_topic", text)), "100 shipped 1.1.0: #2")
	expect(t, judge(p.request("acme_queue", "Support dead_letter_topic and replay_window", text)), "100 lead: The title lists several things")
}

func TestShippedDoubtsWhatWentAgainOrWasThere(t *testing.T) {
	p := newProvider(t, map[string][]argument{"acme_queue": {{name: "name"}, {name: "old_audit_log"}}})
	p.add("1.1.0", "More (#2)", "acme_queue", argument{name: "replay_window"}, argument{name: "audit_log_enabled"})
	p.drop("acme_queue", "replay_window")
	p.release("2.0.0", "Less (#3)")
	judge := judgeIn(t, p.Repo)
	expect(t, judge(p.request("acme_queue", "Support a replay window", "We need this.")), "100 lead: `replay_window` has since been removed.")
	expect(t, judge(p.request("acme_queue", "Support audit logs", "We need this.")), "100 lead: `old_audit_log` has the same words")
}

func TestShippedGivesThePresentName(t *testing.T) {
	p := newProvider(t, map[string][]argument{"acme_queue": {{name: "name"}}})
	p.add("1.1.0", "More (#2)", "acme_queue", argument{name: "enable_batch_acks"}, argument{name: "replay_window"})
	p.add("1.2.0", "Rename (#3)", "acme_queue", argument{name: "replay_window", deprecated: "This is renamed to rewind_limit."}, argument{name: "rewind_limit"})
	p.drop("acme_queue", "enable_batch_acks")
	p.drop("acme_queue", "replay_window")
	p.add("2.0.0", "Start 2.0 (#4)", "acme_queue", argument{name: "batch_acks_enabled"})
	judge := judgeIn(t, p.Repo)
	for title, want := range map[string]string{
		"Support batch acks":      "`enable_batch_acks` is now called `batch_acks_enabled`.",
		"Support a replay window": "`replay_window` is now called `rewind_limit`.",
	} {
		result := judge(p.request("acme_queue", title, "We need this."))
		if expect(t, result, "100 shipped 1.1.0: #2"); len(result.Rows) == 1 && !strings.Contains(result.Rows[0].Comment, want) {
			t.Errorf("%s: %s", title, result.Rows[0].Comment)
		}
	}
}

func TestOnlyAnArgumentIsAnotherPartOfARequest(t *testing.T) {
	p := newGrownProvider(t)
	judge := judgeIn(t, p.Repo)
	const title = "Support dead_letter_topic"
	expect(t, judge(p.request("acme_queue", title, "The API has `deadLetterTopic`, and it is a `string`.")), "100 shipped 1.1.0: #2")
	config := "```hcl\nresource \"acme_queue\" \"a\" {\n  dead_letter_topic = \"a\"\n  replay_window = 3\n}\n```"
	expect(t, judge(p.request("acme_queue", title, config)), "100 lead: The issue also proposes `replay_window`, which")
}

func TestAWordInAnOldArgumentDoesNotHideANewType(t *testing.T) {
	for want, old := range map[string]argument{
		"100 shipped 1.1.0: #2":                   {name: "priority_lane_tuning", members: []argument{{name: "weight"}}},
		"100 lead: `priority` has the same words": {name: "priority"},
	} {
		p := newProvider(t, map[string][]argument{"acme_queue": {old}})
		p.add("1.1.0", "Another kind (#2)", "acme_priority_queue", argument{name: "name"})
		expect(t, judgeIn(t, p.Repo)(p.request("acme_queue", "Support priority queues", "We need this.")), want)
	}
}

func TestShippedHeedsTheThread(t *testing.T) {
	p := newGrownProvider(t)
	issue := p.request("acme_queue", "Support for `dead_letter_topic`", "We need this.")
	issue.Comments = []triage.Comment{{Body: "It is there now, but only for the Basic tier.", CreatedAt: p.Now}}
	expect(t, judgeIn(t, p.Repo)(issue), "100 lead: A comment of ")
}

func TestRemoved(t *testing.T) {
	p := newProvider(t, map[string][]argument{
		"acme_queue": {{name: "name"}, {name: "tls_mode"}, {name: "use_tls", deprecated: "This is renamed to tls_mode."}},
		"acme_shelf": {{name: "name"}},
	})
	p.drop("acme_queue", "use_tls")
	p.drop("acme_shelf", "name")
	p.release("2.0.0", "Start 2.0 (#2)")
	judge := judgeIn(t, p.Repo)
	report := func(title, types string) triage.Issue {
		return triage.Issue{Number: 100, Title: title, CreatedAt: p.opened, Body: "### Affected Resource(s)\n\n" + types + "\n\n### Actual Behavior\n\nIt is ignored."}
	}

	result := judge(report("acme_queue ignores `use_tls`", "acme_queue"))
	expect(t, result, "100 removed 2.0.0: #2 removed `use_tls` from `acme_queue`: use `tls_mode`.")
	if len(result.Rows) == 1 && (result.Rows[0].Successor != "tls_mode" || !strings.Contains(result.Rows[0].Comment, "open a new issue")) {
		t.Errorf("got %+v", result.Rows[0])
	}
	expect(t, judge(report("acme_shelf cannot be renamed", "acme_shelf")), "100 removed 2.0.0: #2 removed `acme_shelf`.")
	expect(t, judge(report("Renaming fails", "acme_shelf, acme_queue")), "100 lead: The issue is also about `acme_queue`")
	expect(t, judge(report("acme_queue ignores `tls_mode`", "acme_queue")))

	expect(t, judge(report("acme_queue ignores `use_tls`", "acme_queue\n\n### Expected Behavior\n\nIt should act as tls_mode does.")), "100 lead: The issue also names the successor.")

	late := report("acme_shelf cannot be renamed", "acme_shelf\n\n### Provider Version\n\n1.0.0")
	late.CreatedAt = p.Now.AddDate(0, 1, 0)
	p.release("2.1.0", "Tidy (#3)")
	expect(t, judgeIn(t, p.Repo)(late), "100 lead: The issue was opened after that release")

	carriedOver := report("acme_queue ignores `use_tls`", "acme_queue")
	carriedOver.Comments = []triage.Comment{{Body: "The same goes for tls_mode.", CreatedAt: p.Now}}
	expect(t, judge(carriedOver), "100 lead: A comment of ")
}

func TestARemovalIsNotPutDownToAChangeElsewhere(t *testing.T) {
	p := newProvider(t, map[string][]argument{"acme_queue": {{name: "name"}}, "acme_shelf": {{name: "name"}}})
	table := p.Git("", "show", "v1.0.0:acme/provider.go")
	p.Commit("Switch 2.0 on (#2)", gittest.Files{"acme/provider.go": strings.Replace(table, `"acme_shelf": resource_shelf(),`, "", 1)})
	p.Commit("Tidy (#3)", gittest.Files{"acme/resource_shelf.go": "", "docs/resources/shelf.md": ""})
	p.Tag("v2.0.0")
	issue := triage.Issue{Number: 100, Title: "acme_shelf cannot be renamed", CreatedAt: p.opened, Body: "### Affected Resource(s)\n\nacme_shelf"}
	expect(t, judgeIn(t, p.Repo)(issue), "100 removed 2.0.0: That release removed `acme_shelf`.")
}
