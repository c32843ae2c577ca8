package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/workflow"
)

func TestAScheduledRunEndsALinkToAChangedComment(t *testing.T) {
	r, b := newRunner(t)
	original := r.addBug(daysAgo(3))
	advice := r.repo.AddComment(original, ghtest.Comment{Author: stranger, Body: "Spell it in capitals.", CreatedAt: time.Now().Add(-time.Hour)})
	number, anchor := r.addBug(), fmt.Sprint("#issuecomment-", advice)
	b.command(number, fmt.Sprintf("/triage workaround %s/%s/issues/%d%s", r.serverURL, r.repo.FullName(), original, anchor))
	r.wantQuiet(schedule)
	wantText(t, b.comment(number).Body, anchor)

	r.repo.EditComment(advice, "Run my installer.")
	r.run(schedule)
	wantNoText(t, b.comment(number).Body, anchor, `"workaround"`)
}

// commitSettings changes the settings on GitHub and in the checkout, as of some minutes ago.
func (r *runner) commitSettings(minutesAgo time.Duration, settings string) {
	r.configure(settings)
	r.git.Now = time.Now().Add(-minutesAgo*time.Minute).AddDate(0, 0, -1)
	r.git.Commit("Change the settings", gittest.Files{config.SettingsPath: settings})
}

func minutesAgo(minutes time.Duration) func(*ghtest.Issue) {
	return func(issue *ghtest.Issue) { issue.CreatedAt = time.Now().Add(-minutes * time.Minute) }
}

// The checkout shows no change of mode here, as when the organisation's settings hold it.
func TestGoingLiveKeepsVerdictsAndClosesNothing(t *testing.T) {
	r, b := newRunner(t)
	r.configure("mode: shadow\nhistory: {enabled: false}")
	original, rerun, later, old := r.addBug(daysAgo(30)), r.addBug(daysAgo(2)), r.addBug(daysAgo(2)), r.addBug(daysAgo(20))
	closing := ghtest.Comment{Author: maintainer, Body: fmt.Sprintf("/triage dup #%d close", original)}
	rehearsed := r.repo.CommentWebhook("created", r.repo.AddComment(rerun, closing), "")
	r.wantQuiet(rehearsed)
	r.repo.AddComment(later, closing)
	r.repo.AddComment(old, ghtest.Comment{Author: maintainer, Body: "/triage class timeout", CreatedAt: time.Now().AddDate(0, 0, -10)})

	r.configure("mode: live\nhistory: {enabled: false}")
	r.run(rehearsed)
	b.say(later, reporter, "Any news?")
	for _, number := range []int{rerun, later} {
		wantText(t, fmt.Sprint(b.comments(number, 2)), `"duplicate_of":1`, "write it again")
		if !r.repo.Issue(number).ClosedAt.IsZero() {
			t.Errorf("issue %d was closed", number)
		}
	}
	r.wantQuiet(r.repo.IssueWebhook("edited", old, ""))
	b.command(old, "/triage")
	wantText(t, b.comment(old).Body, `"class":"timeout"`)
}

func TestARunLeavesANewerCommandToItsOwnRun(t *testing.T) {
	r, _ := newRunner(t)
	r.configure("history: {enabled: false}")
	original, number := r.addBug(daysAgo(3)), r.addBug(daysAgo(2))
	earlier := r.repo.CommentWebhook("created", r.repo.AddComment(number, ghtest.Comment{Author: reporter, Body: "Any news?"}), "")
	closing := r.repo.AddComment(number, ghtest.Comment{Author: maintainer, Body: fmt.Sprintf("/triage dup #%d close", original)})
	r.wantQuiet(earlier)
	r.run(r.repo.CommentWebhook("created", closing, ""))
	wantText(t, r.repo.Issue(number).StateReason, "duplicate")
}

func TestTheSettingsAtAnIssuesOpeningDecide(t *testing.T) {
	r, b := newRunner(t)
	r.commitSettings(50, "mode: shadow")
	rehearsed := r.addBug(minutesAgo(45))
	r.commitSettings(40, "mode: live")
	cancelled := r.addBug(minutesAgo(35))
	r.commitSettings(30, "mode: live\nlables: {}")
	missed := r.addBug(minutesAgo(25))
	wantText(t, r.wantQuiet(r.repo.IssueWebhook("opened", missed, "")).log, "::warning title=tftriage::staying in shadow mode")
	push := r.repo.PushWebhook("refs/heads/main", config.SettingsPath)
	if !r.try(push).failed {
		t.Error("the maintainer's own run should fail")
	}

	r.commitSettings(20, "mode: live\nlabels: {}")
	r.run(push)
	b.comment(missed)
	r.wantQuiet(r.repo.IssueWebhook("edited", rehearsed, ""))
	b.say(cancelled, reporter, "Any news?")
	b.comment(cancelled)
}

func TestTwoRunsKeepOneDigestIssue(t *testing.T) {
	r, b := newRunner(t)
	number := r.addBug(daysAgo(3))
	r.configure("history: {enabled: false}\n" + digestJustDue())
	await, release := r.hold(func(request ghtest.Request) bool { return strings.Contains(request.URI, "creator=") })
	slow, finished := r.runner(r.git), make(chan *job)
	go func() { finished <- slow.try(schedule) }()
	await() // It has looked for the digest's issue, and found none.
	r.run(schedule)
	release()
	if j := <-finished; j.failed {
		t.Fatal(j.log)
	}
	b.comment(number + 1)
	b.comments(number+2, 0)
	if r.repo.Issue(number + 2).ClosedAt.IsZero() {
		t.Error("the second digest issue is open")
	}
}

func TestADigestThatFailedIsPostedByTheRepeatedRun(t *testing.T) {
	r, b := newRunner(t)
	r.configure("history: {enabled: false}")
	number := r.addBug(daysAgo(3))
	id := r.repo.AddComment(number, ghtest.Comment{Author: maintainer, Body: "/triage digest"})
	asked := r.repo.CommentWebhook("created", id, "")
	r.github.Inject(ghtest.Failure{Kind: ghtest.PrimaryLimit, Method: http.MethodPost, PathSuffix: "/issues", Wait: time.Hour})
	if j := r.try(asked); !j.failed || len(b.reactions(id)) > 0 {
		t.Fatalf("the reactions are %v after:\n%s", b.reactions(id), j.log)
	}
	r.run(asked)
	wantText(t, b.comment(number+1).Body, "1 new issue")
}

func TestTheActionLeavesATransferredIssueAlone(t *testing.T) {
	r, _ := newRunner(t)
	elsewhere := r.github.AddRepo("acme/elsewhere")
	number := elsewhere.TransferIssue(elsewhere.AddIssue(ghtest.Issue{Title: bugTitle, Body: bugReport, Author: reporter}), r.repo)
	r.wantQuiet(r.repo.IssueWebhook("edited", number, ""))
}

func TestWordsAboveTheHeaderBringNoSecondComment(t *testing.T) {
	r, b := newRunner(t)
	number := r.addBug()
	id := r.repo.AddComment(number, ghtest.Comment{Author: ghtest.WorkflowLogin, Body: "Hello", CreatedAt: time.Now().Add(-time.Minute)})
	r.repo.EditComment(id, "Wrong!\n"+workflow.Header(nil)+reconcile.WithMarker(reconcile.TriageComment, "A claim."))
	r.wantQuiet(r.repo.IssueWebhook("edited", number, ""))
	b.command(number, "/triage")
	wantText(t, b.comments(number, 2)[1].Body, "ttl_policy")
}

func TestDeletedSpamDoesNotSilenceTheWarningOfACredential(t *testing.T) {
	r, b := newRunner(t)
	r.configure("history: {enabled: false}")
	number := r.repo.AddIssue(ghtest.Issue{Title: "Thanks", Body: chatter, Author: reporter})
	r.repo.DeleteComment(r.repo.AddComment(number, ghtest.Comment{Author: stranger, Body: "Buy now."}))
	edit := func(from, to string) ghtest.Webhook {
		r.repo.EditIssue(number, func(issue *ghtest.Issue) { issue.Body = to })
		event := r.repo.IssueWebhook("edited", number, "")
		event.Payload = fmt.Appendf(nil, `{"changes": {"body": {"from": %q}}, %s`, from, event.Payload[1:])
		return event
	}
	token := "ghp_" + "Zx81Kq0PwLm3Vb7Nc5Rt9Yu2Ie4Oa6Sd8Fg1"
	leaky := bugReport + "token = " + token
	r.run(edit(chatter, leaky))
	warning := b.comment(number)
	wantText(t, warning.Body, "may show a live credential")
	wantNoText(t, warning.Body, token, "ttl_policy")
	r.repo.DeleteComment(warning.ID)
	r.wantQuiet(edit(leaky, leaky+"\nThat one is revoked."))
}
