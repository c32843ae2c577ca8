package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// awaitMirror waits until the mirror reads as wanted, with a line for each issue.
func (w *world) awaitMirror(want ...string) {
	w.t.Helper()
	var got string
	defer func() {
		if w.t.Failed() {
			w.t.Logf("the copy is %q", got)
		}
	}()
	eventually(w.t, fmt.Sprintf("the copy is %q", want), func() bool {
		threads, err := w.store().Threads(w.t.Context(), w.repo.ID)
		check(w.t, err)
		var lines []string
		for _, thread := range threads {
			lines = append(lines, outline(ingest.Assemble(w.repo.FullName(), thread)))
		}
		got = strings.Join(lines, "\n")
		return got == strings.Join(want, "\n")
	})
}

func outline(issue triage.Issue) string {
	line := fmt.Sprint(issue.Number, " ", issue.Body, " ", issue.Labels)
	for _, comment := range issue.Comments {
		line += " / " + comment.Body
	}
	if issue.Closure != nil {
		line += ", closed"
	}
	if issue.DuplicateMark != nil {
		line += fmt.Sprint(", repeats ", issue.DuplicateMark.Of)
	}
	if issue.Verdicts.FixedBy != 0 {
		line += fmt.Sprint(", fixed by ", issue.Verdicts.FixedBy)
	}
	return line
}

// catchUp stops the App, lets things happen unheard, and starts it with a catch-up due.
func (w *world) catchUp(meanwhile func(), environ ...string) {
	w.t.Helper()
	w.app.stop()
	meanwhile()
	check(w.t, w.store().ScheduleCatchUp(w.t.Context(), w.repo.ID, time.Now()))
	w.start(environ...)
}

var lastYear = time.Now().AddDate(-1, 0, 0)

func (w *world) addOld(body string) int {
	return w.repo.AddIssue(ghtest.Issue{Body: body, CreatedAt: lastYear})
}

func TestEventsKeepTheMirrorCurrent(t *testing.T) {
	onEachDatabase(t, func(_ *testing.T, w *world) {
		w.addOld("first")
		secret := w.repo.AddComment(w.addOld("second"), ghtest.Comment{Body: "secret"})
		w.repo.AddComment(2, ghtest.Comment{Author: ghtest.BotLogin, Body: "ours"})
		w.repo.AddLabel(2, ghtest.BotLogin, "ours")
		w.start().install()
		w.awaitMirror("1 first []", "2 second [] / secret")

		w.open("", "third")
		w.edit(1, "edited")
		w.repo.AddLabel(1, maintainer, "bug")
		w.repo.DeleteComment(secret)
		w.deliver(w.repo.IssueLabelWebhook("labeled", 1, maintainer, "bug"), w.repo.CommentWebhook("deleted", secret, maintainer))
		w.awaitMirror("1 edited [bug]", "2 second []", "3 third []")

		mark := w.repo.AddComment(3, ghtest.Comment{Author: maintainer, Association: "MEMBER", Body: "Duplicate of #1"})
		w.repo.CloseIssue(3, maintainer, "duplicate")
		w.repo.DeleteIssue(1)
		w.repo.TransferIssue(2, w.github.AddRepo("acme/other"))
		w.deliver(w.repo.CommentWebhook("created", mark, ""), w.repo.IssueWebhook("deleted", 1, ""), w.repo.IssueWebhook("transferred", 2, ""))
		w.awaitMirror("3 third [] / Duplicate of #1, closed, repeats 1")

		w.github.Uninstall(w.repo.InstallationID())
		w.deliver(w.github.InstallationWebhook("deleted", w.repo.InstallationID()))
		w.awaitMirror()
		w.repo.SetInstalled(true)
		w.install().awaitMirror("3 third [] / Duplicate of #1, closed, repeats 1")
	})
}

func TestTransferOfARepositoryLosesNothing(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.addOld("first")
		w.start().install()
		override := store.Override{IssueKey: store.IssueKey{RepoID: w.repo.ID, Number: 1}, Verdicts: triage.Verdicts{FixedBy: 7}}
		check(t, w.store().InTx(t.Context(), func(tx *store.Tx) error { return tx.SaveOverride(t.Context(), override) }))

		removal := w.repo.InstallationRepositoriesWebhook("removed")
		w.repo.Rename("globex/moved")
		w.deliver(removal)
		eventually(t, "the App follows the repository", func() bool {
			repo, err := w.store().Repository(t.Context(), w.repo.ID)
			check(t, err)
			return repo.FullName() == "globex/moved" && repo.InstallationID == w.repo.InstallationID()
		})
		w.edit(1, "edited")
		w.awaitMirror("1 edited [], fixed by 7")
	})
}

func TestCatchUpCoversMissedEvents(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.addOld("first")
		w.repo.AddComment(w.addOld("second"), ghtest.Comment{Author: maintainer, Association: "OWNER", Body: "Duplicate of #1", CreatedAt: lastYear})
		w.start().install()
		w.awaitMirror("1 first []", "2 second [] / Duplicate of #1, repeats 1")

		w.catchUp(func() {
			w.repo.Rename("acme/renamed")
			w.github.AddRepo("acme/terraform-provider-acme").AddIssue(ghtest.Issue{Body: "of another repository"})
			w.repo.CloseIssue(1, maintainer, "completed")
			w.repo.AddEvent(2, ghtest.Event{Kind: "unmarked_as_duplicate"})
			w.repo.AddComment(w.repo.AddIssue(ghtest.Issue{Body: "third"}), ghtest.Comment{Body: "more"})
		})
		w.awaitMirror("1 first [], closed", "2 second [] / Duplicate of #1", "3 third [] / more")

		// A deletion shows in no list, until a pass reads everything again.
		w.catchUp(func() {
			w.repo.DeleteIssue(2)
			w.repo.DeleteComment(w.repo.Comments(3)[0].ID)
			check(t, w.store().InTx(t.Context(), func(tx *store.Tx) error {
				state, err := tx.Mirror(t.Context(), w.repo.ID)
				if err == nil {
					_, err = tx.MoveBookmark(t.Context(), store.Mirror{RepoID: w.repo.ID, Imported: true}, state.Bookmark)
				}
				return err
			}))
		})
		w.awaitMirror("1 first [], closed", "3 third []")

		w.catchUp(func() { w.github.Uninstall(w.repo.InstallationID()) })
		w.awaitForgotten(w.repo)
		w.wantWrites(0)
	})
}
