package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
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

func TestWithoutHistoryARunLeavesEarlierCommandsAlone(t *testing.T) {
	r, b := newRunner(t)
	r.checkout = nil // It is shallow, so nothing tells whether the mode was shadow then.
	original, number := r.addBug(daysAgo(3)), r.addBug(daysAgo(2))
	r.repo.AddComment(number, ghtest.Comment{Author: maintainer, Body: fmt.Sprintf("/triage dup #%d close", original)})
	b.say(number, reporter, "Any news?")
	if writes := r.github.Writes(); len(writes) > 0 {
		t.Errorf("it wrote: %+v", writes)
	}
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
