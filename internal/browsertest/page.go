package browsertest

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

// For returns the same tab for a subtest, so that a package starts one browser.
func (tab *Tab) For(t *testing.T) *Tab { return &Tab{t, tab.ctx} }

// Load saves a page to a file and opens that, as its reader would, on a laptop's screen.
func (tab *Tab) Load(write func(io.Writer) error) {
	tab.t.Helper()
	var page bytes.Buffer
	if err := write(&page); err != nil {
		tab.t.Fatal(err)
	}
	path := filepath.Join(tab.t.TempDir(), "page.html")
	if err := os.WriteFile(path, page.Bytes(), 0o644); err != nil {
		tab.t.Fatal(err)
	}
	tab.Do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate("file://"+path))
}

// UsePhone narrows the screen to a phone's, and checks that the page still fits it.
func (tab *Tab) UsePhone() {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(390, 844))
	tab.Want("document.documentElement.scrollWidth <= document.documentElement.clientWidth", "true")
}

// Eval returns the value of a JavaScript expression, as a string.
func (tab *Tab) Eval(expression string) string {
	tab.t.Helper()
	return Get(tab, chromedp.Evaluate[string]("String("+expression+")"))
}

// Want checks the value of a JavaScript expression.
func (tab *Tab) Want(expression, want string) {
	tab.t.Helper()
	if got := tab.Eval(expression); got != want {
		tab.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

// Text returns the text of the elements that a selector finds, joined by commas.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return tab.Eval(fmt.Sprintf("[...document.querySelectorAll(%q)].map(found => found.textContent)", selector))
}

// WantText checks Text.
func (tab *Tab) WantText(selector, want string) {
	tab.t.Helper()
	if got := tab.Text(selector); got != want {
		tab.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// Click clicks the first element that a selector finds.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Press types keys into whatever has the focus.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(keys))
}

// Set gives the form field with a name a value, as if it were typed or chosen.
func (tab *Tab) Set(name, value string) {
	tab.t.Helper()
	tab.Eval(fmt.Sprintf(`Object.assign(document.querySelector("[name=%s]"), {value: %q}).dispatchEvent(new Event("input", {bubbles: true}))`, name, value))
}
