package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tftriage/tftriage/internal/store"
)

// cluster is a PostgreSQL server of a test's own, which it may restart.
type cluster struct {
	t testing.TB
	// dir holds the data and the socket, so that no port can be taken.
	dir string
}

// startCluster skips the test unless PostgreSQL's programs are on PATH.
func startCluster(t testing.TB) *cluster {
	t.Helper()
	if _, err := exec.LookPath("pg_ctl"); err != nil {
		t.Skip("pg_ctl is not on PATH")
	}
	// The test's own directory is closed to other users, and too deep for a socket.
	dir, err := os.MkdirTemp("", "tftriage-pg")
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	if os.Geteuid() == 0 {
		check(t, exec.Command("chown", "nobody", dir).Run())
	}
	c := &cluster{t: t, dir: dir}
	c.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	c.start()
	t.Cleanup(func() { _ = c.command("pg_ctl", "stop", "--mode=immediate").Run() }) // It may be down.
	return c
}

func (c *cluster) location() store.Location {
	return store.Location{DataDir: c.t.TempDir(), PostgresURL: "postgres://postgres@/postgres?host=" + c.dir}
}

func (c *cluster) start() {
	c.t.Helper()
	c.run("pg_ctl", "start", "--wait", "--log=log", "--options=-c listen_addresses= -c unix_socket_directories="+c.dir)
}

// crash stops the server without a shutdown, so that its next start has to recover.
func (c *cluster) crash() {
	c.t.Helper()
	c.run("pg_ctl", "stop", "--wait", "--mode=immediate")
}

func (c *cluster) run(program string, args ...string) {
	c.t.Helper()
	if out, err := c.command(program, args...).CombinedOutput(); err != nil {
		c.t.Fatalf("%s: %v\n%s", program, err, out)
	}
}

func (c *cluster) command(program string, args ...string) *exec.Cmd {
	path, err := exec.LookPath(program)
	check(c.t, err)
	args = append([]string{path, "--pgdata=" + filepath.Join(c.dir, "data")}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root.
		args = append([]string{"runuser", "-u", "nobody", "--"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = c.dir
	return cmd
}
