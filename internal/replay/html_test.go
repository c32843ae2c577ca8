package replay_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tftriage/tftriage/internal/browsertest"
	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/internal/replay"
	"github.com/tftriage/tftriage/triage"
)

func TestPage(t *testing.T) {
	tab := browsertest.Open(t)
	t.Run("filters", func(t *testing.T) { testFilters(t, tab.For(t)) })
	t.Run("search", func(t *testing.T) { testSearch(t, tab.For(t)) })
	t.Run("markup stays text", func(t *testing.T) { testMarkup(t, tab.For(t)) })
	t.Run("a year of issues", func(t *testing.T) { testYear(t, tab.For(t)) })
}

const shownNumbers = "article h3 a"

func wantShown(t *testing.T, tab *browsertest.Tab, status string, drawn int) {
	t.Helper()
	tab.WantText("#status", status)
	tab.Want(`document.querySelectorAll("article").length`, fmt.Sprint(drawn))
}

func testFilters(t *testing.T, tab *browsertest.Tab) {
	trial := replay.Trial{Repo: "acme/dns"}
	for number := 1; number <= 15000; number++ {
		issue, report := opened(number), triage.Report{Resources: []string{fmt.Sprint("acme_thing_", number%500)}}
		issue.Body = strings.Repeat("Some words of a report. ", 5) + fmt.Sprintf("Needle%d.", number%5000)
		if number%3 == 0 {
			report.Classes, report.Comment = []triage.Class{{ID: "crash"}}, "**Crash**"
		}
		if number == 9000 {
			report.Duplicates, report.Comment = []triage.Match{{Number: 30}}, "**Likely the same bug as** #30"
		}
		trial.Add(issue, report)
	}
	tab.Load(trial.WriteHTML)
	wantShown(t, tab, "15000 of 15000 issues", 20)

	// By keyboard, the focus goes to the first of the new rows.
	tab.Do(chromedp.Focus(chromedp.CSS("#more")))
	tab.Press(kb.Enter)
	wantShown(t, tab, "15000 of 15000 issues", 40)
	tab.WantText(":focus a", "#14980")
	tab.Do(chromedp.Focus(chromedp.CSS("button[data-class=crash]")))
	tab.Press(kb.Enter)
	wantShown(t, tab, "5000 of 15000 issues", 20)
	tab.WantText(":focus a", "#15000")
	tab.Set("resource", "acme_thing_7")
	wantShown(t, tab, "10 of 15000 issues", 10)

	tab.Click("button[type=reset]")
	tab.Set("claim", "silent")
	wantShown(t, tab, "10000 of 15000 issues", 20)
	tab.Set("text", "WORDS needle4999.")
	wantShown(t, tab, "2 of 15000 issues", 2)

	tab.Click(`button[data-text="group:30"]`)
	tab.WantText(shownNumbers, "#9000,#30")
	tab.Want(`find(".comment a").href`, "https://github.com/acme/dns/issues/30")
}

func testSearch(t *testing.T, tab *browsertest.Tab) {
	trial := replay.Trial{Repo: "acme/dns"}
	for i, row := range []struct{ title, label, comment string }{
		{"Zone drifts", "service/dns", `The docs say "tier is fixed" & more.`},
		{`Got cty.StringVal("GOLD") on 4.1.0`, "bug", ""},
		{"Is a fixed tier possible", "bug", "**Likely the same bug as** #1"},
		{"Reporter’s 11 zones", "bug", ""},
	} {
		issue := opened(i + 1)
		issue.Title, issue.Labels = row.title, []string{row.label}
		trial.Add(issue, triage.Report{Comment: row.comment})
	}
	tab.Load(trial.WriteHTML)
	for query, want := range map[string]string{
		"1": "#1,#3", "#1": "#1,#3", "11": "#4", "service/dns": "#1", "tier fixed": "#3,#1", `"tier is fixed"`: "#1",
		`“fixed tier”`: "#3", `fixed" &`: "#1", `StringVal("GOLD")`: "#2", "reporter's": "#4", "quot": "",
	} {
		tab.Set("text", query)
		if got := tab.Text(shownNumbers); got != want {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
}

func testMarkup(t *testing.T, tab *browsertest.Tab) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	token := "ghp" + "_" + "Zq8mK2vN7xR4tB9wL3cY6dF1hJ5sP0aGuE2i"
	markup := `</script><!--<script>document.title="ran"</script><img src="` + server.URL + `/a" onerror="document.title='ran'">`
	trial := replay.Trial{Repo: "acme/dns"}
	for number := 1; number <= 2; number++ {
		issue := opened(number)
		issue.Title, issue.Body, issue.Labels = markup, markup+"\ntoken = "+token, []string{markup}
		// A repository's own class can put any Markdown in a comment.
		comment := "**Crash** ![](" + server.URL + "/b) [link](javascript:alert(1))\n\n" + markup
		trial.Add(issue, triage.Report{Comment: comment, Labels: []string{"bug"}, Duplicates: []triage.Match{{Number: 1}}})
	}
	tab.Load(trial.WriteHTML)
	tab.Click("[data-remarks=labels] summary")
	tab.Do(chromedp.WaitVisible(chromedp.CSS("[data-remarks=labels] li")))
	for _, selector := range []string{"article .title", "article pre", "article .about", ".meter[data-text]", "[data-remarks=labels] li"} {
		wantText(t, tab.Text(selector), markup)
	}
	tab.Want(`[document.title, document.scripts.length, document.querySelectorAll("[onerror], [href^=javascript]").length]`, "tftriage trial on acme/dns,2,0")
	if strings.Contains(tab.Eval("document.documentElement.outerHTML"), token) {
		t.Error("the page repeats a credential")
	}
	tab.Do(chromedp.Poll[chromedp.Void]("[...document.images].every(image => image.complete)"))
	if n := requests.Load(); n != 0 {
		t.Errorf("the page made %d requests", n)
	}
}

func testYear(t *testing.T, tab *browsertest.Tab) {
	trial := replay.Trial{Repo: issuegen.Repo}
	run(t, issuegen.Issues(issuegen.Options{Seed: 1, Count: 400, PerDay: 1.2}), func(issue triage.Issue, report triage.Report) error {
		trial.Add(issue, report)
		return nil
	})
	tab.Load(trial.WriteHTML)

	tab.Set("text", "withdraws")
	tab.Want(`data.issues.some(issue => issue.comment.includes("withdraws"))`, "true")
	wantShown(t, tab, "0 of 400 issues", 0)

	// Back shows the same rows, after more were drawn and after a random sample.
	tab.Click("button[type=reset]")
	tab.Set("claim", "silent")
	for _, button := range []string{"#more", "#sample"} {
		newest := tab.Text(shownNumbers)
		tab.Click(button)
		status, rows := tab.Text("#status"), tab.Text(shownNumbers)
		if strings.HasPrefix(newest, rows) {
			t.Errorf("%s shows no other rows", button)
		}
		tab.Do(chromedp.Navigate("about:blank"), chromedp.NavigateBack())
		tab.WantText("#status", status)
		tab.WantText(shownNumbers, rows)
		tab.Want(`find("[name=claim]").value`, "silent")
	}

	// The filters stay on top of an issue's text that scrolls under them.
	tab.Eval(`find("article:nth-child(3) pre").scrollIntoView(), scrollBy(0, 90)`)
	tab.Want(`document.elementsFromPoint(100, 20).filter(at => at.matches("pre, form")).map(at => at.tagName)`, "FORM,PRE")

	tab.Set("claim", "likely duplicate")
	tab.Set("class", "crash")
	tab.Eval("scrollTo(0, 0)")
	backgrounds := map[string]bool{}
	for _, scheme := range []string{"dark", "light"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		if _, err := chromedp.Call(tab.Context(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
			t.Fatal(err)
		}
		backgrounds[tab.Eval("getComputedStyle(document.body).backgroundColor")] = true
		tab.Screenshot("trial-" + scheme)
	}
	if len(backgrounds) != 2 {
		t.Errorf("backgrounds: %v", backgrounds)
	}

	tab.UsePhone()
	tab.Want(`find(".bars i").getBoundingClientRect().width >= 3`, "true")
	tab.Want(`find(".timeline").scrollWidth <= find(".timeline").clientWidth`, "true")
	tab.Screenshot("trial-phone")
}
