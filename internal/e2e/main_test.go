package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// binary is the path of the tftriage that TestMain built.
var binary string

func TestMain(m *testing.M) {
	// The tests mostly wait for the App's timers, so more should run at once than there
	// are cores. A -parallel on the command line is parsed later, and wins.
	if err := flag.Set("test.parallel", "10"); err != nil {
		panic(err)
	}
	flag.Parse()
	if testing.Short() {
		fmt.Println("-short skips the end-to-end tests")
		return
	}
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	dir, err := os.MkdirTemp("", "tftriage-e2e")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "tftriage")
	if out, err := exec.Command("go", "build", "-ldflags=-w", "-o", binary, "../../cmd/bot").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "build: %v\n%s", err, out)
		return 1
	}
	return m.Run()
}

// dependOnSources makes a change to the binary's sources void cached results: go test
// notes the folders that a running test lists, but nothing that a compiler reads for it.
var dependOnSources = sync.OnceValue(func() error {
	return filepath.WalkDir("../..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "data") {
			return fs.SkipDir
		}
		return err
	})
})
