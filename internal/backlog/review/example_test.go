package review_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/browsertest"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// testExample checks that a typical row needs no scrolling on a laptop. It also makes the
// manual's picture:
//
//	TFTRIAGE_TEST_SCREENSHOTS=$PWD/docs go test ./internal/backlog/review -run Page/example
func testExample(_ *testing.T, tab *browsertest.Tab) {
	load(tab, example())
	tab.Press("as")
	wantAt(tab, 801, "3 of 10")
	tab.Want(`find("#detail").scrollHeight <= find("#detail").clientHeight`, "true")
	tab.Screenshot("backlog")
}

const crashReport = `### Provider version

2.4.0

### What happened

Importing a queue that was made in the console, with no retry policy, crashes the provider.

panic: runtime error: invalid memory address or nil pointer dereference

goroutine 71 [running]:
internal/queue.flattenRetryPolicy(0x0)
	internal/queue/queue.go:184 +0x2c`

// example is an invented backlog. Only #801 is ever opened, so the others are just titles.
func example() backlog.Result {
	const repo = "acme/terraform-provider-acme"
	opened := time.Date(2024, 3, 12, 9, 0, 0, 0, time.UTC)
	row := func(number int, finding backlog.Finding, title string) backlog.Row {
		return backlog.Row{Number: number, Finding: finding, Issue: triage.Issue{Number: number, Title: title, CreatedAt: opened}}
	}

	crash := row(801, backlog.Fixed, "Crash when importing acme_queue")
	crash.Rule, crash.Resource, crash.Release = rule.FixGuardsCrash, "acme_queue", "2.5.1"
	crash.Reason = "#815 adds a nil check above the line that panicked."
	crash.ChangeTitle = "Handle a queue with no retry policy"
	crash.Evidence = []backlog.Evidence{{Text: "#815", URL: "https://github.com/" + repo + "/pull/815"}}
	crash.Comment = fmt.Sprintf("This should be fixed in 2.5.1: %s\n\n"+
		"If you still see it on 2.5.1 or later, please say so here or open a new issue.", crash.Reason)
	crash.Issue.Body, crash.Issue.Labels = crashReport, []string{"bug", "crash", "service/queue"}
	crash.Issue.Comments = []triage.Comment{
		{Author: triage.User{Login: "another-user"}, CreatedAt: opened.AddDate(0, 0, 9), Body: "Same here on 2.4.1."},
	}

	return backlog.Result{
		Repo: repo, At: opened.AddDate(2, 0, 0), Open: 214,
		Rows: []backlog.Row{
			row(412, backlog.Fixed, "acme_zone shows a diff on ttl"),
			row(655, backlog.Fixed, "Timeout deleting acme_network"),
			crash,
			row(934, backlog.Fixed, "Changing tags replaces acme_vault"),
			row(288, backlog.Shipped, "Support Premium in acme_cache"),
			row(540, backlog.Shipped, "New data source: acme_subnet"),
			row(873, backlog.Shipped, "Add dead-letter settings to queues"),
			row(97, backlog.Removed, "acme_classic_vm ignores disk_size"),
			row(1021, backlog.Duplicate, "Inconsistent result for acme_bucket"),
			row(1102, backlog.Duplicate, "acme_role is not found after create"),
		},
		Leads: []backlog.Row{row(733, backlog.Fixed, "acme_gateway drops its routes")},
	}
}
