// Package browsertest drives headless Chromium for the tests of our pages.
// Tests skip when no Chromium is on PATH, and under -short.
//
// Write selectors as chromedp.CSS("..."): a plain string also searches the text
// of style sheets and scripts, and then waits for that to become visible.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Tab is one tab in a browser of its own. Its methods fail the test on an error.
type Tab struct {
	t   *testing.T
	ctx context.Context
}

// Open starts a browser, with any further options, that stops when the test
// ends. It can reach only files and 127.0.0.1.
func Open(t *testing.T, extra ...chromedp.ExecAllocatorOption) *Tab {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)),
		chromedp.DisableGPU,
		chromedp.WindowSize(1200, 900),
		chromedp.WSURLReadTimeout(2 * time.Minute),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}, extra)
	if os.Geteuid() == 0 {
		// Chromium refuses to start its sandbox as root.
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	tab := &Tab{t, ctx}
	tab.Do()
	return tab
}

func findChromium(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is slow to start")
	}
	for _, name := range []string{"chromium", "chromium-browser"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no chromium on PATH")
	return ""
}

// Follow clicks a link or a form's button, and waits for the next page.
func (tab *Tab) Follow(selector chromedp.CSS) {
	tab.t.Helper()
	if _, err := chromedp.RunResponse(tab.ctx, chromedp.Click(selector)); err != nil {
		tab.t.Fatalf("browser: %s: %v", selector, err)
	}
}

// Context is for the chromedp calls that Tab lacks.
func (tab *Tab) Context() context.Context { return tab.ctx }

// Do runs steps in order.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	if err := chromedp.Do(tab.ctx, steps...); err != nil {
		tab.t.Fatalf("browser: %v", err)
	}
}

// Get runs an action that has a result, such as chromedp.Text or chromedp.Evaluate.
func Get[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	result, err := chromedp.Run(tab.ctx, action)
	if err != nil {
		tab.t.Fatalf("browser: %v", err)
	}
	return result
}

// Screenshot saves the whole page as NAME.png in the folder that
// TFTRIAGE_TEST_SCREENSHOTS names, if it is set.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	dir := os.Getenv("TFTRIAGE_TEST_SCREENSHOTS")
	if dir == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(dir, name+".png"), Get(tab, chromedp.FullScreenshot(100)), 0o644); err != nil {
		tab.t.Fatal(err)
	}
}
