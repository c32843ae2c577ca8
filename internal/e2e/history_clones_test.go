package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

func TestAFindingArrivesAfterASlowClone(t *testing.T) {
	w := newWorld(t)
	git := w.serveGit(w.repo, providerAt240(t), false)
	git.behave(unavailable)
	number := w.start().open("Validation fails", fenced(versions+`
Error: Unsupported argument

  on main.tf line 3, in resource "acme_dns_record" "main":
   3:   ttl_polcy = "a"

An argument named "ttl_polcy" is not expected here.
`))
	w.awaitHistoryWaits(fmt.Sprint(number))
	git.recover()
	w.deliver(w.repo.PushWebhook("refs/heads/main"))
	w.awaitComment(number, "`ttl_policy`")
}

func TestAShallowCloneInTheDataDirectoryIsReported(t *testing.T) {
	w := newWorld(t)
	git := w.serveGit(w.repo, providerAt240(t), false)
	head := git.Commit("Document it", gittest.Files{"README.md": "# acme\n"})
	w.start().openBug()
	w.awaitLog("clone indexed")
	w.app.kill()
	if err := os.WriteFile(filepath.Join(w.database.DataDir, "clones", fmt.Sprint(w.repo.ID), "git", "shallow"), []byte(head+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	w.start().awaitAction("is a shallow clone")
}
