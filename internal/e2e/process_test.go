package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"sync"
	"syscall"
	"testing"
)

// process is one run of `tftriage serve`.
type process struct {
	t   testing.TB
	cmd *exec.Cmd
	// url is set once it serves.
	url    string
	exited chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

// logs returns all that it has printed so far.
func (p *process) logs() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// launch starts a process that ends with the test, and does not wait for it to serve.
func launch(t testing.TB, environ []string) *process {
	t.Helper()
	return launchBinary(t, binary, environ)
}

func launchBinary(t testing.TB, path string, environ []string) *process {
	t.Helper()
	p := &process{t: t, cmd: exec.Command(path, "serve"), exited: make(chan struct{})}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = environ, p, p
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // The exit status is read from ProcessState.
		// A git that outlived it would write in a directory that the test is removing.
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.kill()
		if found := crashLine.FindString(p.logs()); found != "" {
			t.Errorf("the App crashed or raced: %s", found)
		}
		if logs := p.logs(); t.Failed() {
			t.Logf("the end of the App's log:\n%s", logs[max(0, len(logs)-8000):])
		}
	})
	return p
}

var (
	servingLine = regexp.MustCompile(`"msg":"serving","address":"([^"]+)"`)
	// With GOFLAGS=-race, the binary is built with the race detector too.
	crashLine = regexp.MustCompile(`(?s)panic.{0,1000}|WARNING: DATA RACE.*?={18}`)
)

func (p *process) awaitServing() *process {
	p.t.Helper()
	eventually(p.t, "the App serves", func() bool {
		if found := servingLine.FindStringSubmatch(p.logs()); found != nil {
			p.url = "http://" + found[1]
			return true
		}
		if p.hasExited() {
			p.t.Fatal("the App ended before it served")
		}
		return false
	})
	return p
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// kill is kill -9. Any goroutine may call it.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // It may have ended already.
	<-p.exited
}

// terminate sends SIGTERM, and does not wait.
func (p *process) terminate() {
	p.t.Helper()
	check(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
}

// stop sends SIGTERM, and waits for the process to end.
func (p *process) stop() {
	p.t.Helper()
	p.terminate()
	p.exitCode()
}

// exitCode waits for the process to end.
func (p *process) exitCode() int {
	p.t.Helper()
	eventually(p.t, "the App ends", p.hasExited)
	return p.cmd.ProcessState.ExitCode()
}

// get returns the status and the body of a route.
func (p *process) get(path string) (int, string) {
	p.t.Helper()
	response, err := http.Get(p.url + path)
	check(p.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(p.t, err)
	return response.StatusCode, string(body)
}

func (p *process) awaitStatus(path string, want int) {
	p.t.Helper()
	eventually(p.t, fmt.Sprint(path, " answers ", want), func() bool {
		status, _ := p.get(path)
		return status == want
	})
}
