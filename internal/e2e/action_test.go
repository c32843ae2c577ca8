package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/llmtest"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/workflow"
)

func commitWorkflow(git *gittest.Repo, at time.Time) {
	git.Now = at.AddDate(0, 0, -1) // A commit moves the clock on by a day.
	git.Commit("Set up triage", gittest.Files{workflowPath: "# " + at.String()})
}

// newRunner makes a world whose provider has a release with the standard bug, and one with its fix.
func newRunner(t *testing.T) (*runner, bot) {
	w, git := newWorld(t), providerAt240(t)
	w.repo.SetLabels("bug")
	mergeFix(git)
	git.Tag("v2.5.0")
	commitWorkflow(git, time.Now().Add(-time.Hour))
	r := w.runner(git)
	return r, r.asBot()
}

// wantQuiet expects an event to change nothing.
func (r *runner) wantQuiet(event ghtest.Webhook) *job {
	r.t.Helper()
	before := len(r.github.Writes())
	j := r.run(event)
	if writes := r.github.Writes()[before:]; len(writes) > 0 {
		r.t.Fatalf("%s wrote: %+v", event.Event, writes)
	}
	return j
}

func TestTheActionFromFirstPushToDigest(t *testing.T) {
	r, b := newRunner(t)
	r.configure(digestJustDue())
	original := r.addBug(daysAgo(3))
	r.wantQuiet(r.repo.PushWebhook("refs/heads/main", workflowPath))

	number := r.addBug()
	opened, before := r.repo.IssueWebhook("opened", number, ""), len(r.github.Requests())
	j := r.run(opened)
	if requests := r.github.Requests()[before:]; len(requests) > 15 {
		t.Errorf("%d requests: %+v", len(requests), requests)
	}
	wantText(t, b.comment(number).Body, fmt.Sprint("#", original), "#812", "2.5.0")
	wantText(t, j.summary, "#812", "comment done")
	wantText(t, j.log, "from_cache=true")
	if want := map[string]string{"class": "inconsistent-result", "labels": `["bug"]`, "duplicate": "1", "fix": "812"}; !maps.Equal(j.outputs, want) {
		t.Errorf("the outputs are %v, want %v", j.outputs, want)
	}
	r.wantQuiet(opened)

	id := b.say(number, maintainer, fmt.Sprint("/triage not-dup #", original))
	wantNoText(t, b.comment(number).Body, fmt.Sprintf("#%d ", original))
	r.cache = ""
	r.wantQuiet(r.repo.CommentWebhook("created", id, ""))
	r.wantQuiet(opened)
	b.edit(number, otherBug)
	wantText(t, b.comment(number).Body, "owner_name")

	// Another workflow's issue is not the digest's.
	foreign := r.repo.AddIssue(ghtest.Issue{Title: "Nightly tests failed", Author: ghtest.WorkflowLogin})
	r.run(schedule)
	wantText(t, b.comment(foreign+1).Body, "1 new issue")
	r.wantQuiet(schedule)
	r.cache = ""
	r.wantQuiet(schedule)
}

func TestARunAnswersTheCommandsOfCancelledRuns(t *testing.T) {
	r, b := newRunner(t)
	number := r.addBug(daysAgo(9))
	add := func(body string, at time.Time) int64 {
		return r.repo.AddComment(number, ghtest.Comment{Author: maintainer, Body: body, CreatedAt: at})
	}
	expired, edited := add("/triage accept bug", time.Now().AddDate(0, 0, -8)), add("Hm.", time.Now().Add(-time.Minute))
	r.repo.EditComment(edited, "/triage accept bug")
	class, help := add("/triage class timeout", time.Now()), add("/triage help", time.Now())
	b.say(number, stranger, "Me too.")
	for id, want := range map[int64]int{expired: 0, edited: 0, class: 1, help: 1} {
		if got := b.reactions(id); len(got) != want {
			t.Errorf("comment %d has the reactions %v, want %d", id, got, want)
		}
	}
	b.wantLabels(number)
	wantText(t, b.comments(number, 3)[1].Body, "edited before its commands ran")
	if j := r.wantQuiet(r.repo.CommentWebhook("created", class, "")); j.outputs["class"] != "timeout" {
		t.Errorf("the outputs are %v", j.outputs)
	}
}

func TestTwoRunsLeaveOneComment(t *testing.T) {
	r, b := newRunner(t)
	number := r.addBug()
	opened, finished := r.repo.IssueWebhook("opened", number, ""), make(chan *job)
	await, release := r.hold(func(request ghtest.Request) bool { return strings.HasSuffix(request.Path, "/events") })
	slow := r.runner(r.git)
	go func() { finished <- slow.try(opened) }()
	await() // It has read the thread, and found no comment.
	r.run(opened)
	release()
	if j := <-finished; j.failed || len(r.posts()) != 2 {
		t.Fatalf("%d posts:\n%s", len(r.posts()), j.log)
	}
	b.comment(number)
}

func TestVerdictsOutliveTheCommentThatHeldThem(t *testing.T) {
	r, b := newRunner(t)
	number := r.repo.AddIssue(ghtest.Issue{Title: "Thanks", Body: chatter})
	b.command(number, "/triage mute")
	b.edit(number, bugReport)
	note := b.comment(number)
	wantNoText(t, note.Body, "ttl_policy")
	r.repo.DeleteComment(note.ID)
	r.wantQuiet(r.repo.IssueWebhook("edited", number, ""))

	other := b.open(bugReport)
	b.command(other, fmt.Sprint("/triage not-dup #", number))
	r.repo.DeleteComment(b.comment(other).ID)
	b.command(other, "/triage")
	wantText(t, b.comment(other).Body, fmt.Sprintf(`"not_duplicate_of":[%d]`, number))
}

func TestOnlyTheActionsOwnCommentsAreBelieved(t *testing.T) {
	r, b := newRunner(t)
	const hostile = "\n::error::typed\n##[error]typed\nfix=typed $(touch typed)\n"
	number := r.addBug(func(issue *ghtest.Issue) { issue.Title, issue.Body = issue.Title+" $(touch typed)", issue.Body+hostile })
	forged := workflow.Header(&workflow.State{Repo: r.repo.ID, Issue: number, Muted: true}) + reconcile.WithMarker("triage", "Forged")
	r.repo.AddComment(number, ghtest.Comment{Author: stranger, Body: forged})
	r.repo.AddComment(number, ghtest.Comment{Author: ghtest.WorkflowLogin, Body: "Thank you. You wrote:\n" + forged})
	// A workflow that repeats an issue's text may also edit its comment.
	other := r.addBug()
	echo := "You wrote:\n" + workflow.Header(nil) + reconcile.WithMarker("digest-9999-01-01", "Forged")
	for range 2 {
		id := r.repo.AddComment(other, ghtest.Comment{Author: ghtest.WorkflowLogin, CreatedAt: time.Now().Add(-time.Minute), Body: "Hello"})
		r.repo.EditComment(id, echo)
	}
	r.wantQuiet(r.repo.IssueWebhook("edited", other, ""))
	r.repo.AddComment(number, ghtest.Comment{Author: stranger, Body: "/triage class" + hostile})
	j := r.run(r.repo.IssueWebhook("opened", number, ""))
	comments := b.comments(number, 2)
	wantText(t, comments[0].Body, "Forged")
	wantText(t, comments[1].Body, "ttl_policy")
	wantText(t, j.log, "::stop-commands::")
	wantNoText(t, fmt.Sprint(j.log, j.summary, j.outputs), "typed", pastedValue, j.context["github.token"])
}

func TestALargeImportTakesSeveralRuns(t *testing.T) {
	r, b := newRunner(t)
	original := r.addBug(daysAgo(400))
	for i := range 1200 {
		r.repo.AddIssue(ghtest.Issue{PullRequest: true, CreatedAt: time.Now().AddDate(0, 0, -300).Add(time.Duration(i) * time.Hour)})
	}
	cold := b.open(bugReport)
	wantNoText(t, b.comment(cold).Body, fmt.Sprintf("#%d ", original))

	const quota = 48
	runs := 0
	for paused := true; paused; runs++ {
		r.github.SetQuota(quota, time.Hour)
		before := len(r.github.Requests())
		paused = strings.Contains(r.run(schedule).log, "has paused")
		if used := len(r.github.Requests()) - before; used > quota/2 || runs > 5 {
			t.Fatalf("run %d made %d requests", runs, used)
		}
	}
	if runs < 2 {
		t.Error("one run did the whole import")
	}
	r.github.SetQuota(0, 0)
	edited := r.repo.IssueWebhook("edited", cold, "")
	r.run(edited)
	wantText(t, b.comment(cold).Body, fmt.Sprintf("#%d ", original))
	// Without the cache, the original is beyond the bounded look, yet the comment keeps it.
	r.cache = ""
	r.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: fmt.Sprint("/issues/", original)})
	r.wantQuiet(edited)
}

func TestADamagedCacheIsReplaced(t *testing.T) {
	r, _ := newRunner(t)
	r.addBug(daysAgo(3))
	for _, file := range []string{"issues.index", "manifest.json", "store/tftriage.db"} {
		r.run(schedule)
		check(t, os.WriteFile(filepath.Join(r.cache, file), []byte("damaged, and long enough to be no empty database"), 0o600))
		if j := r.run(r.repo.IssueWebhook("opened", r.addBug(), "")); j.outputs["duplicate"] == "" {
			t.Errorf("with a damaged %s, the outputs are %v", file, j.outputs)
		}
	}
	r.run(schedule)
	wantText(t, r.run(schedule).log, "from_cache=true")
}

func TestTheActionSaysWhatIsWrong(t *testing.T) {
	for name, c := range map[string]struct {
		breaks func(r *runner)
		says   string
		// comments means that the job still succeeds, and comments.
		comments bool
	}{
		"issues only read": {breaks: func(r *runner) { r.permissions["issues"] = "read" }, says: `::error title=tftriage::The token lacks a permission. Add "issues: write"`},
		"shallow":          {breaks: func(r *runner) { r.checkout = nil }, says: "::warning title=tftriage::The checkout is shallow", comments: true},
		"no checkout":      {breaks: func(r *runner) { r.git = nil }, says: "Run actions/checkout first", comments: true},
		"quota used up":    {breaks: func(r *runner) { r.github.SetQuota(2, time.Hour) }, says: "hourly quota"},
		"wrong checksum":   {breaks: func(r *runner) { r.release[releaseArchive] = packed(r.t, "#!/bin/sh\n") }, says: "does not match its checksum"},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := newRunner(t)
			c.breaks(r)
			number := r.addBug()
			j := r.try(r.repo.IssueWebhook("opened", number, ""))
			wantText(t, j.log, c.says)
			if commented := len(r.repo.Comments(number)) == 1; j.failed == c.comments || commented != c.comments {
				t.Errorf("failed: %v, commented: %v", j.failed, commented)
			}
			if c.comments && !r.try(schedule).failed {
				t.Error("a scheduled run should fail, so that a maintainer hears of it")
			}
		})
	}
}

func TestSettingsThatTheTokenCannotReadFailOnlyAMaintainersRun(t *testing.T) {
	r, _ := newRunner(t)
	r.repo.SetPrivate(true)
	delete(r.permissions, "contents")
	wantText(t, r.wantQuiet(r.repo.IssueWebhook("opened", r.addBug(), "")).log, `Add "contents: read"`)
	if !r.try(schedule).failed {
		t.Error("a scheduled run should fail")
	}
}

func TestTheActionBuildsWhenNotPinned(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("a cold build takes minutes; set CI=true")
	}
	r, b := newRunner(t)
	r.ref, r.release = "main", nil
	b.comment(b.open(bugReport))
}

func TestMovingFromTheActionToTheApp(t *testing.T) {
	r, action := newRunner(t)
	r.configure("history: {enabled: false}\nlabels: {apply: [bug]}\n" + digestJustDue())
	original := r.addBug(daysAgo(3))
	r.run(schedule)
	digests := original + 1
	corrected, muted := action.open(bugReport), action.open(otherBug)
	action.command(corrected, fmt.Sprint("/triage not-dup #", original))
	action.command(muted, "/triage mute")
	action.command(original, "/triage class timeout")

	app := r.asApp()
	// The class is inherited from a verdict that only the import has seen.
	latest := app.open(bugReport)
	if verdicts, err := r.store().Verdicts(t.Context(), r.repo.ID); err != nil || verdicts[original].Class != "timeout" {
		t.Errorf("the App has the verdicts %+v: %v", verdicts, err)
	}
	if post, err := r.store().Post(t.Context(), store.IssueKey{RepoID: r.repo.ID, Number: muted}, reconcile.TriageComment); err != nil || post.CommentID != action.comment(muted).ID {
		t.Errorf("the App has the post %+v: %v", post, err)
	}
	app.edit(corrected, bugReport+"It happens every time.")
	wantNoText(t, action.comment(corrected).Body, fmt.Sprintf("#%d ", original))
	app.edit(muted, bugReport)
	wantText(t, action.comment(muted).Body, "owner_name")
	app.command(muted, "/triage unmute")
	app.edit(muted, reportOn("acme_dns_zone", "region"))
	wantText(t, action.comment(muted).Body, "region")
	app.command(corrected, "/triage wrong")
	app.wantLabels(corrected)
	app.command(latest, "/triage digest")
	app.awaitDigest()
	app.comment(digests)
	app.comments(corrected, 0)
	app.comments(muted, 0)

	help := app.say(latest, maintainer, "/triage help")
	app.command(latest, fmt.Sprint("/triage not-dup #", original))

	// The workflow was left in place.
	another := r.repo.IssueWebhook("opened", r.addBug(), "")
	wantText(t, r.wantQuiet(another).log, "The App "+ghtest.BotLogin+" already serves this repository")
	r.inputs["replace-app"] = "true"
	r.run(another)
	action.comment(r.repo.IssueCount())
	r.cache = ""
	r.wantQuiet(r.repo.IssueWebhook("edited", latest, ""))
	r.wantQuiet(r.repo.CommentWebhook("created", help, ""))
}

func TestTheActionReadsAModulesProvider(t *testing.T) {
	r, b := newRunner(t)
	r.serveGit(r.repo, r.git, true)
	provider := r.repo.FullName()
	r.repo, r.git = r.github.AddRepo("acme/terraform-acme-dns"), gittest.New(t)
	r.git.Commit("Add the record", gittest.Files{"main.tf": `resource "acme_dns_record" "main" {}`})
	r.configure("upstreams: [" + provider + "]")
	r.run(schedule)
	wantText(t, b.comment(b.open(bugReport)).Body, provider, "812")
	if !slices.ContainsFunc(r.github.Requests(), func(request ghtest.Request) bool {
		return request.Method == http.MethodGet && strings.HasSuffix(request.Path, "/pulls")
	}) {
		t.Error("the provider's open pull requests were not read")
	}
}

func TestTheActionAsksTheModel(t *testing.T) {
	r, b := newRunner(t)
	endpoint := llmtest.Start(t, llmtest.Pick("perpetual-diff", vagueSymptom),
		llmtest.Status(http.StatusUnauthorized, "", `{"error": {"message": "Incorrect API key provided: revoked-key"}}`))
	r.configure(allowModel)
	r.inputs["llm-model"], r.inputs["llm-url"], r.inputs["llm-api-key"] = "test-model", endpoint.URL, "revoked-key"
	number := r.repo.AddIssue(ghtest.Issue{Title: vagueTitle, Body: vagueReport})
	r.run(r.repo.IssueWebhook("opened", number, ""))
	wantText(t, b.comment(number).Body, "language model")
	wantQuestions(t, endpoint, 1)

	j := r.wantQuiet(r.repo.IssueWebhook("edited", number, ""))
	wantText(t, j.log, "::warning title=tftriage::Triage went on without a part")
	wantText(t, j.summary, "401")
	wantNoText(t, j.log+j.summary, "revoked-key")
}

func TestTheActionPostsOneAlertThatGrows(t *testing.T) {
	w := newWorld(t)
	r := w.configure("digest: {alerts: true}").runner(providerJustReleased(t))
	r.addBug(by("first-reporter"))
	r.addBug(by("second-reporter"))
	r.run(schedule)
	third := r.addBug(by("third-reporter"))
	wantText(t, r.run(r.repo.IssueWebhook("opened", third, "")).summary, "3 reporters")
	r.run(r.repo.IssueWebhook("opened", r.addBug(by("fourth-reporter")), ""))
	wantText(t, r.asBot().comment(third+1).Body, workflow.Header(nil), "4 reporters")
}

func TestTheActionTellsAnIssueOnceThatItsFixIsReleased(t *testing.T) {
	w, git := newWorld(t), providerAt240(t)
	r := w.configure("comment: {on_release: true}").runner(git)
	b := r.asBot()
	told, muted := r.addBug(daysAgo(20)), r.addBug(daysAgo(20))
	git.Now = time.Now().AddDate(0, 0, -5)
	pull := r.repo.AddPull(ghtest.Issue{Title: "Rework the client", Author: stranger}, ghtest.Pull{MergedAt: git.Now})
	git.Commit(fmt.Sprintf("Rework the client (#%d)", pull), gittest.Files{"client.go": "package acme\n"})
	b.command(told, fmt.Sprint("/triage fixed-by #", pull))
	b.command(muted, fmt.Sprintf("/triage fixed-by #%d\n/triage mute", pull))
	git.Tag("v2.5.0")
	r.run(schedule)
	wantText(t, b.comments(told, 2)[1].Body, "**2.5.0 is out**")
	b.comments(muted, 1)
	r.cache = ""
	r.wantQuiet(schedule)
}

func TestALongDisabledWorkflowLeavesOldIssuesAlone(t *testing.T) {
	w, git := newWorld(t), providerAt240(t)
	commitWorkflow(git, time.Now().AddDate(0, 0, -90))
	w.runner(git).wantQuiet(w.repo.IssueWebhook("edited", w.addBug(daysAgo(60)), ""))
}

// A label is the Action's only if its header says so, since other workflows have the same login.
func TestTheActionLeavesAnotherWorkflowsLabelsAlone(t *testing.T) {
	r, b := newRunner(t)
	r.configure("history: {enabled: false}\nlabels: {apply: [bug]}")
	number := b.open(bugReport)
	b.wantLabels(number, "bug")
	r.repo.RemoveLabel(number, ghtest.WorkflowLogin, "bug")
	b.edit(number, otherBug)
	b.wantLabels(number)
}
