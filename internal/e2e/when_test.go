package e2e

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
)

const commentOnAnyClass = "comment: {when: classified}\n"

// stockReport has a class and all that is essential, and gives nothing to find.
var stockReport = fenced(versions) + refusal

func TestAClassWithStockAdviceGetsLabelsAndWaitsForACommand(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels("bug")
	number := w.configure("labels: {apply: [bug]}").start().install().open(refusalTitle, stockReport)
	w.comments(number, 0)
	wantText(t, fmt.Sprint(w.repo.Issue(number).Labels), "bug")

	w.say(number, maintainer, "/triage")
	wantText(t, w.comment(number).Body, "API rejected the request")
	writes := len(w.github.Writes())
	w.say(number, reporter, "Any news?")
	w.wantWrites(writes)
}

func TestACommentOutlivesTheSettingThatItWasWrittenUnder(t *testing.T) {
	w := newWorld(t).configure(commentOnAnyClass).start().install()
	number := w.open(refusalTitle, stockReport)
	wantText(t, w.comment(number).Body, "API rejected the request")
	w.configure("comment: {when: findings}")
	w.edit(number, stockReport+"Any news?")
	w.wantWrites(1)
}

// addEarlierReleasesComment adds one of ours from before comment.when.
func (w *world) addEarlierReleasesComment(number int, text string) {
	hash := sha256.Sum256([]byte(text))
	w.repo.AddComment(number, ghtest.Comment{Author: ghtest.BotLogin, Body: fmt.Sprintf("%s\n\n<!-- tftriage:triage %x -->", text, hash[:6])})
}

func TestAnEarlierReleasesRequestIsRenewedByAnAnswer(t *testing.T) {
	w := newWorld(t)
	number := w.repo.AddIssue(ghtest.Issue{Title: refusalTitle, Body: refusal, Author: reporter})
	w.addEarlierReleasesComment(number, "**API rejected the request** in `acme_queue`\nThe API refused.\n\n- Please add the configuration.")
	w.start().install().deliver(w.repo.IssueWebhook("opened", number, ""))
	w.wantWrites(0)
	w.say(number, reporter, fenced(`resource "acme_queue" "main" {}`))
	wantText(t, w.comment(number).Body, "Please add the output of `terraform version`")
}

func TestAnEarlierReleasesCommentChangesOnlyWithItsClaims(t *testing.T) {
	w := newWorld(t)
	git := w.serveGit(w.repo, providerAt240(t), false)
	const earlier = "**API rejected the request** in `acme_queue` (Terraform 1.9.8, acme 2.4.0)\nThe API refused, in older words.\n\n" +
		"- **Workaround:** older advice.\n\nSuggested labels: `bug`\n<details><summary>Commands</summary>\n\nOlder help.\n\n</details>"
	number := w.repo.AddIssue(ghtest.Issue{Title: refusalTitle, Body: stockReport, Author: reporter})
	w.addEarlierReleasesComment(number, earlier)

	// The start, the import, a release and the issue's own events all leave it alone.
	w.start().install().deliver(w.repo.IssueWebhook("opened", number, ""))
	git.Tag("v2.5.0")
	w.deliver(w.repo.ReleaseWebhook("published", "v2.5.0"))
	w.say(number, reporter, "Any news?")
	w.edit(number, stockReport+"Still there.")
	w.wantWrites(0)

	w.edit(number, reportOn("acme_dns_record", "ttl_policy"))
	wantText(t, w.comment(number).Body, "`acme_dns_record`")
}

func TestAnIssuesTypeUpdatesACommentButInvitesNone(t *testing.T) {
	w := newWorld(t).start().install()
	setType := func(number int, action, name string) {
		w.repo.EditIssue(number, func(issue *ghtest.Issue) { issue.Type = name })
		w.deliver(w.repo.IssueWebhook(action, number, maintainer))
	}
	feature := w.repo.AddIssue(ghtest.Issue{Title: "Zones", Body: "Transfers do not work.", Author: reporter, Type: "Feature"})
	w.deliver(w.repo.IssueWebhook("opened", feature, ""))
	w.comments(feature, 0)
	setType(feature, "untyped", "")
	w.comments(feature, 0)

	bug := w.open("Queues", "Retries do not work.")
	wantText(t, w.comment(bug).Body, "Please add")
	setType(bug, "typed", "Feature")
	wantNoText(t, w.comment(bug).Body, "Please add")
	wantText(t, fmt.Sprint(w.column(`SELECT issue_type FROM copied_issues ORDER BY number`)), "[ Feature]")
}

func TestARuleThatDoesNotExistIsLoggedAndIgnored(t *testing.T) {
	w := newWorld(t).configure("rules: {off: [zzzzzzzz]}").start().install()
	w.comment(w.openBug())
	wantText(t, w.run("log"), `unknown rule "zzzzzzzz"`)
}
