package e2e

import (
	"net/http"
	"testing"

	"golang.org/x/sys/unix"
)

func TestReadinessFollowsAFullDisk(t *testing.T) {
	w := newWorld(t).start().install()
	// A limit on file size fails the App's writes as a full disk does, and leaves its reads alone.
	var usual unix.Rlimit
	check(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &usual))
	if err := unix.Prlimit(w.app.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil); err != nil {
		t.Skip("this machine cannot limit another process:", err)
	}

	opened := w.repo.IssueWebhook("opened", w.addBug(), "")
	if status := w.github.Deliver(opened); status != http.StatusServiceUnavailable {
		t.Fatalf("the delivery got %d", status)
	}
	if status, body := w.app.get("/readyz"); status != http.StatusServiceUnavailable {
		t.Fatalf("/readyz: %d %s", status, body)
	}
	w.app.awaitStatus("/healthz", http.StatusOK)

	check(t, unix.Prlimit(w.app.cmd.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil))
	w.app.awaitStatus("/readyz", http.StatusOK)
	w.deliver(opened)
	w.comment(1)
}
