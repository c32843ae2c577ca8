package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/backlog/approval"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/triage"
)

// review is a folder with a file of approvals, for a world's repository.
type review struct {
	*world
	dir     string
	numbers []int
}

// approve saves the approval to close issues. The findings take turns, and duplicates keep #1.
func (w *world) approve(numbers ...int) review {
	result := backlog.Result{Repo: w.repo.FullName(), WebURL: w.github.URL, At: time.Now()}
	for i, number := range numbers {
		issue := w.repo.Issue(number)
		row := backlog.Row{
			Number: number, Finding: backlog.Findings[i%4], Comment: "This should be fixed in 2.6.0.\n\nUpgrade to get it.",
			Issue: triage.Issue{Title: issue.Title, Body: issue.Body, CreatedAt: issue.CreatedAt},
		}
		if row.Finding == backlog.Duplicate {
			row.Keep, row.Comment = 1, "Duplicate of #1"
		}
		result.Rows = append(result.Rows, row)
	}
	r := review{w, w.t.TempDir(), numbers}
	r.save(approval.All(result))
	return r
}

func (r review) save(file approval.File) {
	text, err := json.MarshalIndent(file, "", "  ")
	check(r.t, err)
	check(r.t, os.WriteFile(filepath.Join(r.dir, "approvals.json"), text, 0o644))
}

// oldIssues adds #1, and returns so many more.
func (w *world) oldIssues(count int) (numbers []int) {
	for i := range count + 1 {
		numbers = append(numbers, w.repo.AddIssue(ghtest.Issue{
			Title: fmt.Sprint("Report \x1b[2J", i+1), Body: bugReport, CreatedAt: time.Date(2022, 1, 1+i, 0, 0, 0, 0, time.UTC),
		}))
	}
	return numbers[1:]
}

func (r review) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, append([]string{"backlog", "apply", "approvals.json"}, args...)...)
	cmd.Dir, cmd.Env = r.dir, r.environ("GITHUB_TOKEN="+r.github.TokenOf(maintainer), "TFTRIAGE_RETRY_DELAY=5ms")
	return cmd
}

func (r review) apply(args ...string) string {
	r.t.Helper()
	out, err := r.command(args...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

// applyUntil sends a signal when a write has taken effect, before its answer leaves.
func (r review) applyUntil(method string, signal os.Signal) string {
	r.t.Helper()
	var out bytes.Buffer
	var once sync.Once
	cmd, started := r.command("--write"), make(chan struct{})
	cmd.Stdout, cmd.Stderr = &out, &out
	r.github.Observe(func(request ghtest.Request) {
		if request.Method == method && request.Applied {
			<-started
			once.Do(func() { _ = cmd.Process.Signal(signal) })
		}
	})
	defer r.github.Observe(nil)
	check(r.t, cmd.Start())
	close(started)
	if cmd.Wait() == nil {
		r.t.Fatalf("it ended well:\n%s", &out)
	}
	return out.String()
}

// wantAllClosedOnce also expects the log to name each issue, for reopening.
func (r review) wantAllClosedOnce() {
	r.t.Helper()
	text, err := os.ReadFile(filepath.Join(r.dir, "backlog-log.jsonl"))
	check(r.t, err)
	var logged, want []string
	for line := range bytes.Lines(text) {
		var entry struct{ Event, URL string }
		if check(r.t, json.Unmarshal(line, &entry)); entry.Event == "closed" {
			logged = append(logged, entry.URL)
		}
	}
	for _, number := range r.numbers {
		want = append(want, fmt.Sprintf("%s/%s/issues/%d", r.github.URL, r.repo.FullName(), number))
		if issue, comments := r.repo.Issue(number), r.repo.Comments(number); issue.ClosedBy != maintainer || len(comments) != 1 {
			r.t.Errorf("#%d was closed by %q, with %d comments", number, issue.ClosedBy, len(comments))
		}
	}
	applied := slices.DeleteFunc(r.github.Writes(), func(write ghtest.Request) bool { return !write.Applied })
	if !slices.Equal(logged, want) || len(applied) != 2*len(want) {
		r.t.Errorf("after %d writes, the log has\n%v, want\n%v", len(applied), logged, want)
	}
}

func TestBacklogApplyPlansUnlessToldToWrite(t *testing.T) {
	w := newWorld(t)
	r := w.approve(w.oldIssues(5)...)
	w.repo.AddComment(6, ghtest.Comment{Body: "Still broken on 2.7.0"})
	wantText(t, r.apply(),
		"5 approved issues of acme/terraform-provider-acme, as maintainer\n",
		"#2 would be closed as completed: Report \\x1b[2J2\n    > This should be fixed in 2.6.0.\n    >\n    > Upgrade to get it.\n",
		"#4 would be closed as not planned", "#5 would be closed as a duplicate of #1", "#6 skipped: it has a comment that was not reviewed",
		"4 to close, 1 skipped. Nothing was written: add --write")
	if files, _ := os.ReadDir(r.dir); len(w.github.Writes()) > 0 || len(files) != 1 {
		t.Fatalf("a plan made %v, and left %v", w.github.Writes(), files)
	}

	wantText(t, r.apply("--write"), "#5 closed as a duplicate of #1", "4 closed, 1 skipped. The log is backlog-log.jsonl.")
	w.repo.ReopenIssue(2, reporter)
	wantText(t, r.apply("--write"), "0 closed, 4 closed earlier, 1 skipped.")
	r.numbers = r.numbers[:4]
	r.wantAllClosedOnce()
}

// The revisions that an export leads to must be those that apply reads from GitHub.
func TestBacklogFromExportToApply(t *testing.T) {
	w := newWorld(t)
	r := review{world: w, dir: t.TempDir()}
	for _, number := range w.oldIssues(2) {
		w.repo.AddComment(number, ghtest.Comment{Body: "Same here", CreatedAt: time.Date(2023, 1, 1, 0, 0, 0, 0, time.UTC)})
	}
	issues := filepath.Join(r.dir, "issues.jsonl")
	check(t, os.WriteFile(issues, []byte(w.run("export", w.repo.FullName())), 0o644))

	// This does what the page's script does when all is approved.
	_, data, _ := strings.Cut(w.run("backlog", issues, "--format", "html"), `type="application/json">`)
	var page struct {
		Approvals approval.File
		Findings  []struct{ Approval approval.Row }
	}
	check(t, json.NewDecoder(strings.NewReader(data)).Decode(&page))
	for _, finding := range page.Findings {
		page.Approvals.Rows = append(page.Approvals.Rows, finding.Approval)
	}
	r.save(page.Approvals)
	wantText(t, r.apply("--write"), "closed as a duplicate of #", "\n2 closed. ")
}

func TestBacklogApplyRefusesBeforeAnyRequest(t *testing.T) {
	w := newWorld(t)
	r := w.approve(w.oldIssues(2)...)
	refuse := func(want string, cmd *exec.Cmd, environ ...string) {
		t.Helper()
		cmd.Env = append(cmd.Env, environ...)
		if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), want) || len(w.github.Requests()) > 0 {
			t.Errorf("want %q and no request, got %v: %s", want, err, out)
		}
	}
	refuse("set GITHUB_TOKEN", r.command("--write"), "GITHUB_TOKEN=")
	refuse("not acme/other", r.command("--write", "--repo", "acme/other"))
	refuse("not https://git.acme.test", r.command("--write"), "TFTRIAGE_GITHUB_WEB_URL=https://git.acme.test")

	path := filepath.Join(r.dir, "approvals.json")
	text, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(path, bytes.Replace(text, []byte(`"number": 3`), []byte(`"number": 1`), 1), 0o644))
	refuse("approvals.json: the row for #1 is not as it was approved", r.command("--write"))
	check(t, os.WriteFile(path, []byte(`{"number": 2, "finding": "fixed"}`), 0o644))
	refuse("not a file of approvals", r.command("--write"))
}

func TestBacklogApplySurvivesKillsAndFailures(t *testing.T) {
	w := newWorld(t)
	r := w.approve(w.oldIssues(40)...)
	for _, method := range []string{http.MethodPost, http.MethodPatch, http.MethodPatch, http.MethodPost} {
		r.applyUntil(method, os.Kill)
	}

	// Ctrl-C finishes the issue in hand.
	wantText(t, r.applyUntil(http.MethodPost, os.Interrupt), " left. ", "interrupted; run the same command again")
	for _, number := range r.numbers {
		if len(w.repo.Comments(number)) > 0 && w.repo.Issue(number).ClosedAt.IsZero() {
			t.Errorf("#%d is open, with the comment", number)
		}
	}

	w.github.InjectRandom(1, 0.2)
	for runs := 1; r.command("--write").Run() != nil; runs++ {
		if runs == 20 {
			t.Fatal("it never finishes")
		}
	}
	r.wantAllClosedOnce()
}

func TestTheAppLeavesAnAppliedBacklogAlone(t *testing.T) {
	w := newWorld(t)
	numbers := w.oldIssues(4)
	w.start().install()
	recent := w.open(bugTitle, reportOn("acme_queue", "retry_mode"))
	w.comment(recent)
	before := len(w.github.Writes())

	w.github.EchoWrites()
	r := w.approve(append(numbers, recent)...)
	r.apply("--write")
	for _, number := range r.numbers {
		comments := w.repo.Comments(number)
		w.deliver(w.repo.CommentWebhook("created", comments[len(comments)-1].ID, ""), w.repo.IssueWebhook("closed", number, maintainer))
	}
	w.wantWrites(before + 2*len(r.numbers))
}
