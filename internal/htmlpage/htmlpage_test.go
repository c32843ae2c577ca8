package htmlpage_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/htmlpage"
	"github.com/tftriage/tftriage/triage"
)

func TestMarkdown(t *testing.T) {
	markdown := htmlpage.NewMarkdown(htmlpage.IssueURL("https://git.acme.test", "acme/dns"))
	const link = `<a href="https://git.acme.test/acme/dns/issues/12">#12</a>`
	for source, want := range map[string]string{
		"**Likely the same bug as** #12 (open)": "<p><strong>Likely the same bug as</strong> " + link + " (open)</p>",
		"#12, (#12).":                           "<p>" + link + ", (" + link + ").</p>",
		"[see #12](https://acme.test/)":         `<p><a href="https://acme.test/">see #12</a></p>`,
		"`#12` acme/cdn#12 #12ab &#35;":         "<p><code>#12</code> acme/cdn#12 #12ab #</p>",
		"<b>a</b>":                              "<p><!-- raw HTML omitted -->a<!-- raw HTML omitted --></p>",
		"a\n<details><summary><i></summary>\n\n#12\n\n</details>": "<p>a</p><details><summary>&lt;i&gt;</summary><p>" + link + "</p></details>",
	} {
		if got := strings.ReplaceAll(markdown.HTML(source), "\n", ""); got != want {
			t.Errorf("%q gives\n%s, want\n%s", source, got, want)
		}
	}
	if got := htmlpage.NewMarkdown(htmlpage.IssueURL("", "")).HTML("#12"); got != "<p>#12</p>\n" {
		t.Errorf("without a repository: %s", got)
	}
}

func TestExcerptMasksBeforeItCuts(t *testing.T) {
	token := "ghp" + "_" + "Zq8mK2vN7xR4tB9wL3cY6dF1hJ5sP0aGuE2i"
	got := htmlpage.Excerpt(triage.Issue{}, "é "+token+strings.Repeat(" word", 20), 30)
	if strings.Contains(got, token[:12]) || !strings.HasPrefix(got, "é ") || !strings.HasSuffix(got, "not on this page.]") {
		t.Errorf("got %q", got)
	}
}

func TestAPasswordInTheBodyLeavesTheTitleAndTheComments(t *testing.T) {
	issue := triage.Issue{Title: "Crash on k7Qz2x#p9Wm", Body: `password = "k7Qz2x#p9Wm"`}
	if got := htmlpage.IssueOf(issue).Title + htmlpage.Excerpt(issue, "Try without k7Qz2x#p9Wm", 100); strings.Contains(got, "k7Qz2x") {
		t.Errorf("got %q", got)
	}
}
