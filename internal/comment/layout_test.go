package comment_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// byDefault writes no links, which keeps the expected comments short.
var byDefault = comment.Renderer{}

// stockReport has a class, and nothing that its reporter does not know.
func stockReport() triage.Report {
	versions := evidence.Versions{Provider: []string{"2.4.0"}}
	return triage.Report{
		Kind: evidence.Bug, Facts: evidence.Facts{Provider: "acme", Versions: versions}, Versions: versions,
		Resources:   []string{"acme_queue"},
		Classes:     []triage.Class{{Title: "API rejected the request", Reason: "The API refused.", Hint: "Read the API's docs."}},
		Workarounds: []triage.Workaround{{Text: "try the console."}},
		Related:     []triage.Match{{Number: 3, Reason: "same resource"}},
		Pulls:       []triage.Pull{{Number: 4, Relation: triage.Background, Release: "1.0.0", Reason: "added `acme_queue`"}},
		Labels:      []string{"bug"},
	}
}

var (
	site    = triage.SourceLine{Tag: "v2.4.0", File: "internal/queue.go", Line: 184, Function: "flattenRetryPolicy"}
	renamed = triage.Finding{
		Rule: "renamed", Claim: "`use_tls` was renamed", Detail: "in `acme_queue` 2.0.0: use `tls_enabled`. You are on 2.4.0.",
		Links: []triage.Link{{Text: "upgrade guide"}}, Effect: triage.Answers,
	}
	isASet = triage.Finding{Rule: "set", Claim: "`rule` is a set", Detail: "with its own hash", Links: []triage.Link{{Text: "schema"}}, Effect: triage.Context}
)

func siteOf(code string) *triage.SourceLine {
	line := site
	line.Code = code
	return &line
}

func diagnose(r *triage.Report) {
	r.Workarounds = append(r.Workarounds, triage.Workaround{Text: "write it in lower case.", Specific: true})
}

func visible(text string) string {
	text, _, _ = strings.Cut(text, "\n<details>")
	return strings.TrimSuffix(text, "\n\nSuggested labels: `bug`")
}

func TestWhatEarnsAComment(t *testing.T) {
	const ownClass = "**API rejected the request** in `acme_queue` on 2.4.0. The API refused.\n\n- **Workaround:** "
	for name, test := range map[string]struct {
		change func(*triage.Report)
		want   string
	}{
		"stock advice":      {func(*triage.Report) {}, ""},
		"the model's class": {func(r *triage.Report) { r.Classes[0].Basis = triage.ByModel }, ""},
		"context": {func(r *triage.Report) {
			r.ErrorSite, r.Findings, r.Releases = &site, []triage.Finding{isASet}, &triage.ReleaseRange{From: "2.0.0", To: "2.4.0"}
		}, ""},

		"a cause and a line that the reporter cites": {func(r *triage.Report) {
			r.Facts.Prose = "See https://example.com/acme/pull/815 and https://example.com/acme/queue.go#L184."
			r.CrashSite, r.Pulls = &site, []triage.Pull{{Number: 815, Relation: triage.Cause}}
		}, ""},
		"a duplicate that the reporter cites": {func(r *triage.Report) { r.Facts.Prose, r.Duplicates = "Like #7.", []triage.Match{{Number: 7}} }, ""},

		"another duplicate than the cited one": {
			func(r *triage.Report) {
				r.Facts.Prose, r.Duplicates = "Like #71.", []triage.Match{{Number: 7, Reason: "same error"}}
			},
			"**Likely the same bug as** #7: same error.",
		},
		"the code that crashed": {
			func(r *triage.Report) { r.CrashSite = siteOf("return *policy.Limit") },
			"**Provider crashed** at `flattenRetryPolicy`, line 184 in 2.4.0: `return *policy.Limit`.",
		},
		"a request, and a line that passes an error on": {
			func(r *triage.Report) {
				r.Request, r.ErrorSite = "Please add it.", siteOf(`return fmt.Errorf("creating: %w", err)`)
			},
			"Please add it.",
		},
		"a request, and the provider's own error": {
			func(r *triage.Report) {
				r.Request, r.ErrorSite = "Please add it.", siteOf("return errNoLimit")
				r.ErrorSite.Trigger = "if limit == 0"
			},
			"Please add it.\n\n- **The error is raised** at `flattenRetryPolicy`, line 184 in 2.4.0, under `if limit == 0`.",
		},
		"a cause, after a release that worked": {
			func(r *triage.Report) {
				r.Versions.LastGood, r.Pulls = "2.3.0", []triage.Pull{{Number: 815, Relation: triage.Cause, Release: "2.4.0", Reason: "added `ttl`"}}
			},
			"**Possible cause:** #815 (2.4.0) added `ttl`.",
		},
		"a cause, with no such release": {
			func(r *triage.Report) {
				r.Pulls = []triage.Pull{{Number: 815, Relation: triage.Cause, Release: "2.4.0", Reason: "added `ttl`"}}
			},
			"**Recent change:** #815 (2.4.0) added `ttl`.",
		},
		"a diagnosis": {diagnose, ownClass + "write it in lower case."},
		"a diagnosis that the schema explains": {
			func(r *triage.Report) {
				diagnose(r)
				r.Classes[0].Reason = "In `tag`, an element matches none. Its `key` was unknown. In `rule`, one matches none. They differ. Its `port` was unknown."
				r.Findings = []triage.Finding{{Rule: "schema-explains-diff", Claim: "`rule` is a set", Detail: "in 2.4.0"}}
			},
			"**`rule` is a set** in 2.4.0.\nIts `port` was unknown.\n\n- **Workaround:** write it in lower case.",
		},
		"a quotation that reads like the version": {
			func(r *triage.Report) {
				r.Findings = []triage.Finding{{Claim: "The docs note:", Detail: "“`a You are on 1.0`”", Links: []triage.Link{{Text: "docs"}}}}
			},
			"**The docs note:** “`a You are on 1.0`” (docs).",
		},
		"a fix, for an unknown version": {
			func(r *triage.Report) {
				r.Facts.Versions.Provider = nil
				r.Pulls = []triage.Pull{{Number: 815, Relation: triage.Fix, Release: "2.5.1", Reason: "adds a nil check"}}
			},
			"**May be fixed in 2.5.1:** #815 adds a nil check. That holds only if you are on an older release.",
		},
		"the repository's class": {func(r *triage.Report) { r.Classes[0].Custom = true }, ownClass + "try the console."},
		"a maintainer's class":   {func(r *triage.Report) { r.Classes[0].Basis = triage.ByMaintainer }, ownClass + "try the console."},
		"labels by the model": {
			func(r *triage.Report) { r.Request, r.Classes[0].Basis = "Please add it.", triage.ByModel },
			"Please add it.\n\nSuggested labels: `bug` (for a class that a language model chose)",
		},
		"a request": {func(r *triage.Report) { r.Request = "Please add the plan." }, "Please add the plan."},
		"a credential": {
			func(r *triage.Report) { r.Facts.Credentials = []string{"API key"} },
			"**This issue may show a live credential** (API key). Revoke it, then edit it out and delete the old revision from the edit history.",
		},
		"an answer, with its pull request": {
			func(r *triage.Report) {
				r.Findings, r.ErrorSite = []triage.Finding{renamed}, &site
				r.Pulls = []triage.Pull{{Number: 812, Relation: triage.Introduced, Release: "2.0.0", Rule: "renamed", Removed: true}}
			},
			"**`use_tls` was renamed** in `acme_queue` 2.0.0: use `tls_enabled` (#812, upgrade guide). You are on 2.4.0.",
		},
		"a crash": {
			func(r *triage.Report) {
				r.CrashSite, r.Operation = &site, "read"
				r.Pulls = []triage.Pull{{
					Number: 815, Relation: triage.Fix, Release: "2.5.1",
					Reason: "adds a nil check above that line", Subject: "Handle a queue with no retry policy (#815)",
				}}
			},
			"**Provider crashed** at `flattenRetryPolicy`, line 184 in 2.4.0, while reading `acme_queue`.\n\n" +
				"- **May be fixed in 2.5.1:** #815, “Handle a queue with no retry policy”, adds a nil check above that line. You are on 2.4.0.",
		},
		"a duplicate, with context": {
			func(r *triage.Report) {
				r.Duplicates, r.Findings = []triage.Match{{Number: 802, Reason: "same error"}}, []triage.Finding{isASet}
				r.ErrorSite, r.Versions.Provider = &site, nil
				r.Releases = &triage.ReleaseRange{From: "2.0.0", To: "2.4.0", Reason: "the keys of the pasted object"}
			},
			"**Likely the same bug as** #802: same error.\n\n" +
				"- **The paste fits acme 2.0.0 to 2.4.0**, going by the keys of the pasted object.",
		},
	} {
		report := stockReport()
		test.change(&report)
		got := byDefault.Render(report)
		if diff := cmp.Diff(test.want, visible(got)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		if !strings.Contains(test.want, "console") && strings.Contains(got, "console") {
			t.Errorf("%s: stock advice rides along:\n%s", name, got)
		}
		if !strings.Contains(renderer.Render(report), "try the console") || !strings.Contains(byDefault.Text(report), "try the console") {
			t.Errorf("%s: classified or the terminal lacks the advice", name)
		}
	}
}

func TestWhatIsHiddenEarnsNoComment(t *testing.T) {
	report := stockReport()
	report.Findings, report.CrashSite, report.Request = []triage.Finding{renamed}, &site, "Please add the plan."
	hidden := comment.Renderer{Settings: config.CommentSettings{Hide: []config.Section{config.SectionSource, config.SectionRequest}}}
	if got := hidden.Render(report); got != "" {
		t.Error(got)
	}
}

func TestACrowdOfFindingsKeepsToTenLinesAndItsRequest(t *testing.T) {
	report := crowdedReport()
	report.Findings = []triage.Finding{renamed, isASet}
	text := byDefault.Render(report)
	if shown, _, _ := strings.Cut(text, "</summary>"); strings.Count(shown, "\n") >= 10 || !comment.Asks(text) || !strings.Contains(text, "is a set") {
		t.Error(text)
	}
}

func TestTheStockHintIsOnlyForAClassWithoutFindings(t *testing.T) {
	report := stockReport()
	diagnose(&report)
	hinted := func(r comment.Renderer) bool { return strings.Contains(r.Render(report), "API's docs") }
	if hinted(byDefault) || !hinted(renderer) {
		t.Errorf("by default:\n%s\nclassified:\n%s", byDefault.Render(report), renderer.Render(report))
	}
	if report.Findings = []triage.Finding{isASet}; hinted(renderer) {
		t.Error(renderer.Render(report))
	}
}

func TestAPullRequestsTitle(t *testing.T) {
	const vague = "changed code that uses `ttl`"
	for _, test := range []struct {
		pull triage.Pull
		want string
	}{
		{triage.Pull{Reason: vague, Subject: "Keep a zero TTL (#7)", Relation: triage.Background}, "#7 (2.0.0), “Keep a zero TTL”."},
		{triage.Pull{Reason: vague, Subject: "Keep a zero TTL (#7)", Relation: triage.Cause}, "#7 (2.0.0), “Keep a zero TTL”, " + vague + "."},
		{triage.Pull{Reason: vague, Subject: "Merge pull request #7 from acme/zero-ttl"}, "#7 (2.0.0) " + vague + "."},
		{triage.Pull{Reason: "added `ttl`", Subject: "acme_queue: support for `ttl`"}, "#7 (2.0.0) added `ttl`."},
		{triage.Pull{Reason: vague, Subject: "Not accepted by anyone yet", Relation: triage.OpenPull}, "#7 " + vague + "."},
		{
			triage.Pull{Subject: "Fix #5 for @ada <img src=x> see [this](https://example.com)"},
			"#7 (2.0.0), “Fix `#5` for `@ada` see this”.",
		},
	} {
		test.pull.Number, test.pull.Release = 7, "2.0.0"
		if got := byDefault.History([]triage.Pull{test.pull})[0]; got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestHistoryFoldsThreeLinesThatSaySomething(t *testing.T) {
	report := stockReport()
	report.Request, report.Pulls = "Please add the plan.", nil
	for i, reason := range []string{"changed code that uses `ttl`", "made `ttl` optional", "changed `expandTTL`", "deprecated `ttl`", "added `ttl`", "added `acme_queue`"} {
		report.Pulls = append(report.Pulls, triage.Pull{Number: i + 1, Relation: triage.Background, Release: "2.5.0", Reason: reason})
	}
	report.Attributes, report.Pulls[0].Subject, report.Pulls[2].Subject = []string{"ttl"}, "Move to the new SDK", "Keep a zero TTL"
	want := "**History**\n- #2 (2.5.0) made `ttl` optional.\n- #3 (2.5.0), “Keep a zero TTL”.\n- #4 (2.5.0) deprecated `ttl`.\n\n"
	if got := byDefault.Render(report); !strings.Contains(got, want) {
		t.Error(got)
	}
}

func TestHistoryKeepsOnlyWhatCouldBeTheFixOrTheCause(t *testing.T) {
	for name, test := range map[string]struct {
		release, reason, lastGood string
		kept                      bool
	}{
		"in the reporter's release":   {"2.4.0", "made `ttl` optional", "", true},
		"not yet released":            {"", "made `ttl` optional", "", true},
		"since the last good release": {"2.2.0", "made `ttl` optional", "2.1.0", true},
		"long before":                 {"2.2.0", "made `ttl` optional", "", false},
		"another attribute":           {"2.5.0", "made `size` optional", "", false},
		"reverted":                    {"2.5.0", "made `ttl` optional (since reverted)", "", false},
	} {
		report := stockReport()
		report.Request, report.Attributes, report.Versions.LastGood = "Please add the plan.", []string{"ttl"}, test.lastGood
		report.Pulls = []triage.Pull{{Number: 7, Relation: triage.Background, Release: test.release, Reason: test.reason}}
		if got := byDefault.Render(report); strings.Contains(got, "#7") != test.kept {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAnErrorSiteOnlyAddsToAnotherFinding(t *testing.T) {
	for trigger, want := range map[string]string{
		"parseID(owner)":    "at `flattenRetryPolicy`, line 184 in 2.4.0, when `parseID(owner)` fails.",
		"if len(name) > 20": "at `flattenRetryPolicy`, line 184 in 2.4.0, under `if len(name) > 20`.",
	} {
		report := stockReport()
		report.ErrorSite, report.Lookup.OwnError = siteOf("return err"), true
		report.ErrorSite.Trigger = trigger
		if got := byDefault.Render(report); got != "" {
			t.Errorf("with the line alone: %s", got)
		}
		report.Duplicates = []triage.Match{{Number: 802, Reason: "same error"}}
		if got := byDefault.Render(report); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACommentThatOnlyAsksSuggestsNoLabels(t *testing.T) {
	report := stockReport()
	report.Labels, report.Request = []string{"timeout"}, "Please add the provider's version."
	if got := byDefault.Render(report); !comment.Asks(got) || strings.Contains(got, "label") {
		t.Errorf("with a request alone: %s", got)
	}
	report.Related = []triage.Match{{Number: 802, Reason: "same error", Regression: true}}
	if got := byDefault.Render(report); !strings.Contains(got, "Suggested labels: `timeout`") {
		t.Errorf("with a finding too: %s", got)
	}
}

func TestSameClaims(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*triage.Report)
		same   bool
	}{
		"advice reworded":      {func(r *triage.Report) { r.Workarounds[0].Text, r.Request = "go back to 2.3.0.", "Please paste it." }, true},
		"a title added":        {func(r *triage.Report) { r.Pulls[0].Subject = "Keep the case that the user wrote" }, true},
		"less is folded":       {func(r *triage.Report) { r.Related = nil }, true},
		"another attribute":    {func(r *triage.Report) { r.Attributes = []string{"ttl"} }, false},
		"another release":      {func(r *triage.Report) { r.Pulls[0].Release = "" }, false},
		"no duplicate":         {func(r *triage.Report) { r.Duplicates = nil }, false},
		"a reopened duplicate": {func(r *triage.Report) { r.Duplicates[0].State = triage.Open }, false},
		"a request answered":   {func(r *triage.Report) { r.Request = "" }, false},
	} {
		report := fullReport()
		test.change(&report)
		if got := comment.SameClaims(renderer.Render(fullReport()), renderer.Render(report)); got != test.same {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestHistoryTakesNoTypeForAnArgument(t *testing.T) {
	t.Parallel()
	for subject, kept := range map[string]bool{"Fix the key_ring of acme_queue": true, "Fix acme_key_ring": false} {
		report := stockReport()
		report.Request, report.Resources, report.Attributes = "Please add the plan.", []string{"acme_queue"}, []string{"key_ring"}
		report.Pulls = []triage.Pull{{Number: 7, Relation: triage.Background, Release: "2.5.0", Reason: "changed `expandRing`", Subject: subject}}
		if got := byDefault.Render(report); strings.Contains(got, "#7") != kept {
			t.Errorf("%s: %s", subject, got)
		}
	}
}

func TestTheOpeningOfACallIsNotQuoted(t *testing.T) {
	t.Parallel()
	report := stockReport()
	report.Request, report.ErrorSite = "Please add the plan.", siteOf("return wrap(")
	if got := byDefault.Render(report); !strings.Contains(got, "line 184") || strings.Contains(got, "wrap(") {
		t.Error(got)
	}
}

func TestALooselyRelatedIssueIsLeftOut(t *testing.T) {
	t.Parallel()
	report := stockReport()
	report.Request = "Please add the plan."
	report.Related = []triage.Match{{Number: 5, Reason: "same resource", Loose: true}, {Number: 6, Reason: "same resource and attribute"}}
	if got := byDefault.Render(report); strings.Contains(got, "#5") || !strings.Contains(got, "#6") || !strings.Contains(got, "1 related issue") {
		t.Error(got)
	}
}
