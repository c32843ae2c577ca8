package replay_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/tftriage/tftriage/internal/browsertest"
	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/internal/replay"
	"github.com/tftriage/tftriage/triage"
)

// page is a trial report in a browser.
type page struct {
	*browsertest.Tab
	t *testing.T
	// requests counts those for anything but the page.
	requests *atomic.Int32
}

func openPage(t *testing.T, fill func(trial *replay.Trial, serverURL string)) page {
	t.Helper()
	var html bytes.Buffer
	p := page{t: t, requests: new(atomic.Int32)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			p.requests.Add(1)
			return
		}
		_, _ = w.Write(html.Bytes())
	}))
	t.Cleanup(server.Close)
	p.Tab = browsertest.Open(t)
	trial := replay.Trial{Repo: issuegen.Repo, WebURL: "https://github.com"}
	fill(&trial, server.URL)
	if err := trial.WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	p.Do(chromedp.Navigate(server.URL))
	return p
}

func (p page) eval(script string) string {
	p.t.Helper()
	return browsertest.Get(p.Tab, chromedp.Evaluate[string]("String("+script+")"))
}

func (p page) click(selector string) { p.Do(chromedp.Click(chromedp.CSS(selector))) }

func (p page) filter(name, value string) {
	p.eval(fmt.Sprintf(`(f => { f.value = %q; f.dispatchEvent(new Event("input", {bubbles: true})) })(document.querySelector("[name=%s]"))`, value, name))
}

func (p page) want(status string, drawn int) {
	p.t.Helper()
	got := p.eval(`document.querySelector("#status").textContent + ", drawn " + document.querySelectorAll("article").length`)
	if want := fmt.Sprint(status, ", drawn ", drawn); got != want {
		p.t.Errorf("the page shows %q, want %q", got, want)
	}
}

func TestFiltersOnALargeRepository(t *testing.T) {
	p := openPage(t, func(trial *replay.Trial, _ string) {
		for number := 1; number <= 15000; number++ {
			issue, report := opened(number), triage.Report{Resources: []string{fmt.Sprint("acme_thing_", number%500)}}
			issue.Body = strings.Repeat("Some words of a report. ", 100) + fmt.Sprintf("Needle%d.", number%5000)
			if number%3 == 0 {
				report.Classes, report.Comment = []triage.Class{{ID: "crash"}}, "**Crash**"
			}
			if number == 9000 {
				report.Duplicates, report.Comment = []triage.Match{{Number: 30}}, "**Likely the same bug as** #30"
			}
			trial.Add(issue, report)
		}
	})
	p.want("15000 of 15000 issues", 20)
	p.click("#more")
	p.want("15000 of 15000 issues", 40)

	p.click("button[data-class=crash]")
	p.want("5000 of 15000 issues", 20)
	p.filter("resource", "acme_thing_7")
	p.want("10 of 15000 issues", 10)
	p.click("button[type=reset]")

	p.filter("claim", "silent")
	p.want("10000 of 15000 issues", 20)
	p.filter("text", "WORDS needle4999.")
	p.want("2 of 15000 issues", 2)

	p.click(`button[data-text="group:30"]`)
	p.want("2 of 15000 issues", 2)
	p.filter("text", "#30")
	if got := p.eval(`[...document.querySelectorAll("article h3 a")].map(a => a.textContent)`); got != "#30,#9000" {
		t.Errorf("#30 finds %s", got)
	}

	p.click("button[type=reset]")
	newest := p.eval(`document.querySelector("#issues").textContent`)
	p.click("#sample")
	p.want("A random 20 of 15000 issues", 20)
	if p.eval(`document.querySelector("#issues").textContent`) == newest {
		t.Error("the sample is the newest issues")
	}
}

func TestMarkupStaysTextAndNothingIsRequested(t *testing.T) {
	token := "ghp" + "_" + "Zq8mK2vN7xR4tB9wL3cY6dF1hJ5sP0aGuE2i"
	var markup string
	p := openPage(t, func(trial *replay.Trial, serverURL string) {
		markup = `</script><!--<script>document.title="ran"</script><img src="` + serverURL + `/a" onerror="document.title='ran'">`
		for number := 1; number <= 2; number++ {
			issue := opened(number)
			issue.Title, issue.Body, issue.Labels = markup, markup+"\ntoken = "+token, []string{markup}
			// A repository's own class can put any Markdown in a comment.
			comment := "**Crash** ![](" + serverURL + "/b) [link](javascript:alert(1))\n\n" + markup
			trial.Add(issue, triage.Report{Comment: comment, Labels: []string{"bug"}, Duplicates: []triage.Match{{Number: 1}}})
		}
	})
	p.click("[data-remarks=labels] summary")
	p.Do(chromedp.WaitVisible(chromedp.CSS("[data-remarks=labels] li")))
	for _, selector := range []string{"article .title", "article pre", "article .about", ".meter[data-text]", "[data-remarks=labels] li"} {
		wantText(t, p.eval(fmt.Sprintf("document.querySelector(%q).textContent", selector)), markup)
	}
	if got := p.eval(`[document.title, document.scripts.length, document.querySelectorAll("[onerror], [href^=javascript]").length]`); got != "tftriage trial on "+issuegen.Repo+",2,0" {
		t.Errorf("title, scripts and handlers: %s", got)
	}
	if strings.Contains(p.eval("document.documentElement.outerHTML"), token) {
		t.Error("the page repeats a credential")
	}
	p.Do(chromedp.Poll[chromedp.Void]("[...document.images].every(image => image.complete)"))
	if n := p.requests.Load(); n != 0 {
		t.Errorf("the page made %d requests", n)
	}
}

func TestLightAndDark(t *testing.T) {
	p := openPage(t, func(trial *replay.Trial, _ string) {
		run(t, issuegen.Issues(issuegen.Options{Seed: 1, Count: 400, PerDay: 1.2}), func(issue triage.Issue, report triage.Report) error {
			trial.Add(issue, report)
			return nil
		})
	})
	p.filter("claim", "likely duplicate")
	p.filter("class", "crash")
	backgrounds := map[string]bool{}
	for _, scheme := range []string{"light", "dark"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		if _, err := chromedp.Call(p.Context(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
			t.Fatal(err)
		}
		backgrounds[p.eval("getComputedStyle(document.body).backgroundColor")] = true
		p.Screenshot("trial-" + scheme)
	}
	if len(backgrounds) != 2 {
		t.Errorf("backgrounds: %v", backgrounds)
	}
}
