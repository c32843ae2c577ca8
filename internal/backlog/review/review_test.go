package review_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/backlog/approval"
	"github.com/tftriage/tftriage/internal/backlog/review"
	"github.com/tftriage/tftriage/internal/browsertest"
	"github.com/tftriage/tftriage/triage"
)

func TestPage(t *testing.T) {
	tab := browsertest.Open(t)
	for _, test := range []struct {
		name string
		run  func(*testing.T, *browsertest.Tab)
	}{
		{"review and download", testReview}, {"filters", testFilters}, {"filters by keyboard", testFiltersByKeyboard}, {"leads", testLeads}, {"a later page", testLaterPage},
		{"markup stays text", testMarkup}, {"nothing to go by", testEmpty}, {"phone", testPhone}, {"example", testExample},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, tab.For(t)) })
	}
}

// judged returns findings from #1 up, which take turns in kind, and two leads. Each
// test has a repository of its own, and so its own stored decisions.
func judged(repo string, count int) backlog.Result {
	opened := time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)
	result := backlog.Result{Repo: repo, At: opened.AddDate(2, 0, 0), Open: 3 * count}
	for number := 1; number <= count+2; number++ {
		finding, resource := backlog.Findings[(number-1)%4], fmt.Sprint("acme_thing_", number%50)
		row := backlog.Row{
			Number: number, Finding: finding, Release: "2.6.0", Rule: fmt.Sprint("rule-", number%3), Resource: resource,
			Reason:   "#9000 adds a nil check to `" + resource + "`.",
			Evidence: []backlog.Evidence{{Text: "#9000", URL: "https://github.com/" + repo + "/pull/9000"}},
			Comment:  "This is **" + string(finding) + "** – see #9000.",
			Issue: triage.Issue{
				Number: number, Title: resource + " drifts", Body: strings.Repeat("Some words of a report. ", 12),
				CreatedAt: opened, Labels: []string{"bug", fmt.Sprint("service/", number%7)},
			},
		}
		if finding == backlog.Duplicate {
			row.Keep, row.KeepIssue = 8000, triage.Issue{Number: 8000, Title: "The one to keep", CreatedAt: opened}
		}
		if number > count {
			row.Comment, row.Doubt = "", "Someone reports it on 2.7.0."
			result.Leads = append(result.Leads, row)
		} else {
			result.Rows = append(result.Rows, row)
		}
	}
	return result
}

func load(tab *browsertest.Tab, result backlog.Result) {
	tab.Load(func(w io.Writer) error { return review.Write(w, result) })
}

func wantAt(tab *browsertest.Tab, number int, status string) {
	tab.WantText(".thread h3 a, #status, .entry[aria-current] .muted", fmt.Sprintf("%s,#%d,#%[2]d", status, number))
}

func download(t *testing.T, tab *browsertest.Tab) approval.File {
	t.Helper()
	dir := t.TempDir()
	if _, err := chromedp.Call(tab.Context(), browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}); err != nil {
		t.Fatal(err)
	}
	tab.Click("#download")
	for ; tab.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
		if text, _ := os.ReadFile(filepath.Join(dir, "approvals.json")); len(text) > 0 {
			file, err := approval.Read(strings.NewReader(string(text)))
			if err != nil {
				t.Fatalf("%v\n%s", err, text)
			}
			return file
		}
	}
	t.Fatal("no file came")
	return approval.File{}
}

func testReview(t *testing.T, tab *browsertest.Tab) {
	result := judged("acme/review", 6)
	for i := range 6 {
		result.Rows[0].Issue.Comments = append(result.Rows[0].Issue.Comments, triage.Comment{Body: fmt.Sprint("Post ", i), Author: triage.User{Bot: i == 5}})
	}
	load(tab, result)
	wantAt(tab, 1, "1 of 6")
	tab.WantText(".thread h2, .post .body", "The last 4 of 5 comments,Post 1,Post 2,Post 3,Post 4")
	tab.WantText(".comment p, .comment + p", "This is fixed – see #9000.,Then it is closed as completed.")
	tab.Want(`[find(".evidence a").href, find(".reason a").href]`, "https://github.com/acme/review/pull/9000,https://github.com/acme/review/issues/9000")
	tab.Want(`find("#download").disabled`, "true")

	tab.Press("asn")
	tab.WantText(".comment + p, .verdict .title", "Then it is closed as a duplicate of #8000.,The one to keep")
	tab.Press("Aau")
	wantAt(tab, 5, "5 of 6")
	// Neither a held key nor the browser's own shortcut decides anything.
	tab.Eval(`["repeat", "ctrlKey"].map(how => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "a", [how]: true, bubbles: true})))`)
	tab.WantText("#totals", "2 approved · 1 skipped · 3 to go")

	tab.Do(chromedp.Reload())
	wantAt(tab, 3, "3 of 6")
	tab.WantText(".entry .decision", "approved,skipped,,approved,,")
	tab.Screenshot("backlog-review")

	// The file has every approved row, whatever the filters show.
	tab.Set("finding", "removed")
	want := approval.All(result)
	want.Count, want.Rows = 2, []approval.Row{want.Rows[0], want.Rows[3]}
	if diff := cmp.Diff(want, download(t, tab)); diff != "" {
		t.Error(diff)
	}
}

func testFilters(_ *testing.T, tab *browsertest.Tab) {
	load(tab, judged("acme/large", 3000))
	tab.Want(`document.querySelectorAll(".entry").length`, "100")
	tab.Set("finding", "shipped")
	wantAt(tab, 2, "1 of 750")
	tab.Set("rule", "rule-0")
	wantAt(tab, 6, "1 of 250")
	tab.Set("label", "service/3")
	wantAt(tab, 66, "1 of 35")
	tab.Set("resource", "acme_thing_16")
	tab.Press("a")
	wantAt(tab, 2166, "2 of 2")
	tab.Do(chromedp.Reload())
	tab.Press("s")
	wantAt(tab, 2166, "2 of 2 · all decided")

	// In a field, the keys are text.
	tab.Click("button[type=reset]")
	tab.Press("/says")
	tab.WantText("#detail", "No issue passes these filters.")
	tab.Set("text", "2999")
	tab.Press(kb.Enter + "a")
	tab.Click("button[type=reset]")
	tab.Set("decision", "approved")
	tab.WantText(".entry .muted", "#66,#2999")

	// The list follows the keys past its first page.
	tab.Click("button[type=reset]")
	tab.Click(".entry:nth-child(100)")
	tab.Press("jj")
	wantAt(tab, 102, "102 of 3000")
	tab.Want(`find(".entry[aria-current]").getBoundingClientRect().bottom <= find("aside").getBoundingClientRect().bottom`, "true")
}

func testFiltersByKeyboard(_ *testing.T, tab *browsertest.Tab) {
	load(tab, judged("acme/keyboard", 8))
	tab.Eval(`find("[name=finding]").focus()`)
	tab.Press(kb.ArrowDown + kb.ArrowDown + "a")
	tab.Want(`find("[name=finding]").selectedIndex`, "2")
	tab.WantText("#status, #totals", "1 approved · 0 skipped · 7 to go,2 of 2")

	// Typing an option's name decides nothing.
	tab.Eval(`find("[name=resource]").focus()`)
	tab.Press("acme")
	tab.Want(`find("[name=resource]").value.startsWith("acme")`, "true")
	tab.Eval(`find("[name=finding]").focus()`)
	tab.Press("s")
	tab.Want(`find("[name=finding]").value`, "shipped")
	tab.WantText("#totals", "1 approved · 0 skipped · 7 to go")
}

func testLeads(_ *testing.T, tab *browsertest.Tab) {
	load(tab, judged("acme/leads", 4))
	tab.Set("finding", "removed")
	tab.Press("s")
	tab.Click(`a[href="#leads"]`)
	tab.Do(chromedp.WaitVisible(chromedp.CSS(".doubt")))
	tab.WantText(".entry .muted", "#5,#6")
	tab.Press("asuj")
	wantAt(tab, 6, "2 of 2")
	tab.WantText("#totals", "0 approved · 1 skipped · 3 to go")
	tab.Want(`[find("[data-key=a]").checkVisibility(), find(".comment")]`, "false,")
	tab.Screenshot("backlog-leads")

	tab.Eval("history.back()")
	tab.Do(chromedp.WaitVisible(chromedp.CSS(".comment")))
	tab.WantText(".entry .muted", "#3")
}

func testLaterPage(_ *testing.T, tab *browsertest.Tab) {
	result := judged("acme/later", 3)
	load(tab, result)
	tab.Press("aaa")
	result.At = result.At.AddDate(0, 0, 7)
	result.Rows[1].Comment = "Another comment"
	result.Rows[2].Issue.Comments = []triage.Comment{{CreatedAt: result.At}}
	load(tab, result)
	tab.WantText(".entry .decision", "approved,,")

	result.Repo = "acme/another"
	load(tab, result)
	tab.WantText(".entry .decision", ",,")
}

func testMarkup(t *testing.T, tab *browsertest.Tab) {
	const markup = `</script><!--<script>document.title="ran"</script><img src="a" onerror="document.title='ran'">`
	token := "ghp" + "_" + "Zq8mK2vN7xR4tB9wL3cY6dF1hJ5sP0aGuE2i"
	result := judged("acme/markup", 1)
	row := &result.Rows[0]
	row.Issue.Title, row.Issue.Body, row.Issue.Labels, row.Reason = markup, markup+"\n"+token, []string{markup}, markup
	row.Issue.Comments = []triage.Comment{{Body: markup + "\n" + token}}
	row.ChangeTitle = markup
	row.Evidence = []backlog.Evidence{{Text: markup, URL: "javascript:alert(1)"}}
	load(tab, result)
	for _, selector := range []string{".entry .title", ".thread .title", ".thread pre", ".about", ".post .body", ".change", ".evidence", "[name=label]"} {
		if text := tab.Text(selector); !strings.Contains(text, markup) {
			t.Errorf("%s shows %q", selector, text)
		}
	}
	tab.Want(`[document.title, document.scripts.length, document.querySelectorAll("img, [href^=javascript]").length]`, "Backlog review acme/markup,2,0")
	if strings.Contains(tab.Eval("document.documentElement.outerHTML"), token) {
		t.Error("the page repeats a credential")
	}
}

func testEmpty(_ *testing.T, tab *browsertest.Tab) {
	load(tab, backlog.Result{Repo: "acme/empty"})
	tab.Press("asjk")
	tab.WantText("#detail, #totals", "0 approved · 0 skipped · 0 to go,There are none.")

	// Without a repository nothing can be applied, and without storage a warning shows.
	load(tab, judged("", 2))
	tab.Eval(`Storage.prototype.setItem = () => { throw new Error("full") }`)
	tab.Press("a")
	tab.WantText("#totals", "1 approved · 0 skipped · 1 to go")
	tab.Want(`[find("#download").disabled, find("#forgetful").hidden, find(".notice").textContent.includes("--repo")]`, "true,false,true")
}

func testPhone(_ *testing.T, tab *browsertest.Tab) {
	result := judged("acme/terraform-provider-with-a-long-name", 8)
	result.Rows[0].Issue.Title = strings.Repeat("acme_long_name_", 12)
	result.Rows[0].Issue.Comments = []triage.Comment{{Body: strings.Repeat("x", 700)}}
	load(tab, result)
	tab.UsePhone()
	tab.Screenshot("backlog-phone")

	// The buttons stay in reach while reading, and the next issue starts at its top.
	tab.Eval(`find(".post").scrollIntoView()`)
	tab.Want(`document.elementFromPoint(360, 50).dataset.key`, "a")
	tab.Click("[data-key=a]")
	wantAt(tab, 2, "2 of 8")
	tab.Want(`find(".thread h3").getBoundingClientRect().top > find("#actions").getBoundingClientRect().bottom`, "true")
}

func BenchmarkWrite(b *testing.B) {
	result := judged("acme/large", 3000)
	for b.Loop() {
		if err := review.Write(io.Discard, result); err != nil {
			b.Fatal(err)
		}
	}
}
