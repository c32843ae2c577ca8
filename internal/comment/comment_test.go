package comment_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// renderer comments on any class, so that it shows all of a report.
var renderer = comment.Renderer{Links: comment.Links{Repo: "acme/dns"}, Settings: config.CommentSettings{When: config.WhenClassified}}

func fullReport() triage.Report {
	return triage.Report{
		Number: 801, Kind: evidence.Bug, Facts: evidence.Facts{Provider: "acme", Versions: evidence.Versions{Provider: []string{"2.4.0"}}},
		Resources: []string{"acme_dns_record"}, Attributes: []string{"ttl_policy"},
		Versions: evidence.Versions{Core: []string{"1.9.8"}, Provider: []string{"2.4.0"}, Tool: "OpenTofu"},
		Classes: []triage.Class{{
			Title: "Inconsistent result", Reason: "The values differ only in letter case.",
			Hint: "Compare without regard to case",
		}},
		Request:    "Please add the plan.",
		Duplicates: []triage.Match{{Number: 790, State: triage.Closed, Reason: "same resource and attribute"}},
		Related:    []triage.Match{{Number: 640, State: triage.Stale, Reason: "same resource"}},
		Pulls: []triage.Pull{
			{Number: 812, Relation: triage.Fix, Release: "2.6.0", Reason: "changed how `ttl_policy` is compared"},
			{Number: 500, Relation: triage.Background, Release: "1.0.0", Reason: "added `ttl_policy`"},
		},
		Labels:      []string{"bug", "service/dns"},
		Workarounds: []triage.Workaround{{Text: "write the API's spelling."}, {Text: "ignore the attribute."}},
	}
}

func TestTheWholeCommentOnAClass(t *testing.T) {
	want := strings.ReplaceAll(`**Inconsistent result** in 'acme_dns_record', 'ttl_policy' (OpenTofu 1.9.8, acme 2.4.0)
The values differ only in letter case.

- **May be fixed in 2.6.0:** [#812](https://redirect.github.com/acme/dns/pull/812) changed how 'ttl_policy' is compared. You are on 2.4.0.
- **Likely the same bug as** #790 (closed): same resource and attribute.
- **Until then:** write the API’s spelling.
- Please add the plan.

Suggested labels: 'bug', 'service/dns'
<details><summary>1 related issue · other workarounds · history · hint for a fix · commands</summary>

**Related, but not clearly the same**
- [#640](https://redirect.github.com/acme/dns/issues/640) (closed as stale): same resource.

**Other workarounds**
- Or ignore the attribute.

**History**
- [#500](https://redirect.github.com/acme/dns/pull/500) (1.0.0) added 'ttl_policy'.

**For whoever fixes it**
- Compare without regard to case.

Maintainers: '/triage accept' applies the labels, '/triage wrong' withdraws this, '/triage help' lists all commands.

</details>`, "'", "`")
	if diff := cmp.Diff(strings.ReplaceAll(want, "’", "'"), renderer.Render(fullReport())); diff != "" {
		t.Error(diff)
	}
}

func crowdedReport() triage.Report {
	report := fullReport()
	report.Facts.Credentials = []string{"GitHub token"}
	report.Related = append([]triage.Match{{Number: 300, State: triage.Closed, FixedIn: "2.0.0", Regression: true, Reason: "same error (through #310)"}}, report.Related...)
	report.Pulls = append(report.Pulls,
		triage.Pull{Number: 701, Relation: triage.Cause, Release: "2.4.0", Reason: "reverted #650"},
		triage.Pull{Number: 830, Relation: triage.OpenPull, Reason: "touches it"})
	report.CrashSite = &triage.SourceLine{Tag: "v2.4.0", File: "internal/dns/record (new).go", Line: 31}
	report.ThreadWorkaround = &triage.ThreadWorkaround{Issue: 790, CommentID: 55, Date: time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC), Reason: "written by a maintainer"}
	return report
}

func TestACrowdedCommentStaysShortAndLosesNothing(t *testing.T) {
	text := renderer.Render(crowdedReport())
	visible, _, _ := strings.Cut(text, "\n<details>")
	if lines := strings.Count(visible, "\n") + 1; lines > 10 || !strings.Contains(visible, "live credential") || !strings.Contains(visible, "Please add") {
		t.Errorf("%d visible lines:\n%s", lines, visible)
	}
	for _, want := range []string{
		"Possible regression of", "(closed, fixed in 2.0.0)", "Recent change:", "Open pull request:", "Until then",
		"[`record (new).go`, line 31](https://github.com/acme/dns/blob/v2.4.0/internal/dns/record%20%28new%29.go#L31)",
		"[a comment of 2026-01-05](https://redirect.github.com/acme/dns/issues/790#issuecomment-55)",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestOnlyADuplicateGetsABacklink(t *testing.T) {
	backlink := regexp.MustCompile(`(?:^|\s)#\d+|//(?:github\.com|ghe\.example)/acme/dns/(?:issues|pull)/\d+`)
	report := crowdedReport()
	report.ThreadWorkaround = nil
	for _, host := range []string{"https://github.com", "https://ghe.example"} {
		text := comment.Renderer{Links: comment.Links{WebURL: host, Repo: "acme/dns"}}.Render(report)
		if diff := cmp.Diff([]string{" #790"}, backlink.FindAllString(text, -1)); diff != "" {
			t.Errorf("%s: %s", host, diff)
		}
		if strings.Contains(strings.ToLower(text), "duplicate of") {
			t.Errorf("GitHub would act on:\n%s", text)
		}
	}
}

func TestSilence(t *testing.T) {
	report := triage.Report{
		Resources: []string{"acme_dns_record"}, Labels: []string{"enhancement"},
		Related: []triage.Match{{Number: 3, Reason: "same resource", Borderline: true}},
		Pulls:   []triage.Pull{{Number: 4, Relation: triage.Background}},
	}
	if text := renderer.Render(report); text != "" {
		t.Errorf("nothing to add, yet:\n%s", text)
	}
	if text := renderer.Text(report); !strings.Contains(text, "- #3: same resource.") {
		t.Errorf("the terminal shows even weak findings:\n%s", text)
	}
}

func TestEachSectionCanBeHidden(t *testing.T) {
	sections := map[config.Section]string{
		config.SectionPulls: "#812", config.SectionDuplicates: "#790", config.SectionWorkarounds: "spelling",
		config.SectionRequest: "add the plan", config.SectionLabels: "service/dns", config.SectionRelated: "#640",
		config.SectionHistory: "#500", config.SectionHint: "without regard", config.SectionCommands: "/triage",
	}
	for hidden := range sections {
		r := renderer
		r.Settings.Hide = []config.Section{hidden}
		text := r.Render(fullReport())
		for section, mark := range sections {
			if strings.Contains(text, mark) == (section == hidden) {
				t.Errorf("with %s hidden, %s is wrong:\n%s", hidden, section, text)
			}
		}
	}
}

func TestWording(t *testing.T) {
	for want, change := range map[string]func(*triage.Report){
		"**Possible fix merged, not yet released:**": func(r *triage.Report) { r.Pulls[0].Release = "" },
		"**Possible fix:**":                          func(r *triage.Report) { r.Pulls[0].Release, r.Pulls[0].Inherited = "", true },
		"**Fixed in 2.6.0:**":                        func(r *triage.Report) { r.Pulls[0].Basis = triage.ByMaintainer },
		"Its release is not known yet":               func(r *triage.Report) { r.Pulls[0].Release, r.Pulls[0].Basis = "", triage.ByMaintainer },
		"**Workaround:** write":                      func(r *triage.Report) { r.Pulls = nil },
		"**Removed in 2.6.0:**":                      func(r *triage.Report) { r.Pulls[0].Relation, r.Pulls[0].Removed = triage.Introduced, true },
		"**Tracked in** #790":                        func(r *triage.Report) { r.Duplicates[0].Basis = triage.ByMaintainer },
		"#790 (closed), says a language model":       func(r *triage.Report) { r.Duplicates[0].Basis = triage.ByModel },
		"#790 (closed), #791 (open): same resource and attribute. Also #792: same error.": func(r *triage.Report) {
			r.Duplicates = append(r.Duplicates, triage.Match{Number: 791, State: triage.Open, Reason: r.Duplicates[0].Reason}, triage.Match{Number: 792, Reason: "same error"})
		},
		"**Likely the same question as**":                                        func(r *triage.Report) { r.Classes, r.Kind = nil, evidence.Question },
		"[`0123abc`](https://github.com/acme/dns/commit/0123abcdef) changed how": func(r *triage.Report) { r.Pulls[0].Number, r.Pulls[0].Hash = 0, "0123abcdef" },
		"**Likely the same request as**":                                         func(r *triage.Report) { r.Classes, r.Kind = nil, evidence.Feature },
		"in `acme_dns_record` (":                                                 func(r *triage.Report) { r.Facts.AttributesGuessed = true },
		"`a' @team  b`":                                                          func(r *triage.Report) { r.Labels = []string{"a` @team\r\nb"} },
		"A maintainer withdrew this analysis.":                                   func(r *triage.Report) { *r = triage.Report{Withdrawn: true} },
		"**Added in acme 2.6.0:** [acme/provider#812](https://redirect.github.com/acme/provider/pull/812)": func(r *triage.Report) {
			r.Pulls[0].Relation, r.Pulls[0].Repo = triage.Introduced, "acme/provider"
		},
		"or stay on module 8.0.1. Maintainers: raise the minimum to `>= 2.6.0`.": func(r *triage.Report) {
			r.Pulls[0].Relation, r.Versions.LastGood, r.Versions.LastGoodIsModule = triage.Introduced, "8.0.1", true
			r.LowMinimum = &triage.LowMinimum{Provider: "acme", Allowed: ">= 2.0", Needed: "2.6.0"}
		},
	} {
		report := fullReport()
		change(&report)
		if text := renderer.Render(report); !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestLabelsThatTheIssueHasAreNotSuggested(t *testing.T) {
	some, all := comment.Renderer{IssueLabels: []string{"Bug"}}, comment.Renderer{IssueLabels: fullReport().Labels}
	if got := some.Render(fullReport()); !strings.Contains(got, "Suggested labels: `service/dns`\n") {
		t.Errorf("with one of them:\n%s", got)
	}
	if got := all.Render(fullReport()); strings.Contains(got, "labels") {
		t.Errorf("with all of them:\n%s", got)
	}
}
