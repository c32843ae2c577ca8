package browsertest

import (
	"bytes"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestATabClicksReadsAndPicturesAPage(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TFTRIAGE_TEST_SCREENSHOTS", dir)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!DOCTYPE html><button onclick="this.textContent='clicked'">waiting</button>`)
	}))
	t.Cleanup(server.Close)

	tab := Open(t)
	tab.Do(chromedp.Navigate(server.URL), chromedp.Click(chromedp.CSS("button")))
	if got := Get(tab, chromedp.Text(chromedp.CSS("button"))); got != "clicked" {
		t.Errorf("the button says %q", got)
	}

	tab.Screenshot("page")
	picture, err := os.ReadFile(filepath.Join(dir, "page.png"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := png.Decode(bytes.NewReader(picture)); err != nil {
		t.Error(err)
	}
}
