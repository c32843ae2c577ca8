package digest_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

var week = digest.WeekEnding(time.Date(2026, 6, 1, 9, 0, 0, 0, time.UTC))

// tracker is a list of issues, each with the report that it is to get.
type tracker struct {
	issues  []triage.Issue
	reports []triage.Report
}

func (k *tracker) Triage(_ context.Context, issue triage.Issue, _ time.Time) (triage.Report, error) {
	return k.reports[issue.Number-1], nil
}

type option func(*triage.Issue, *triage.Report)

// add opens a bug report of a class, some weeks before the digest's, by a new reporter.
func (k *tracker) add(weeksAgo int, class string, options ...option) int {
	number := len(k.issues) + 1
	issue := triage.Issue{
		Number: number, Title: fmt.Sprint("Report ", number), Author: triage.User{Login: fmt.Sprint("reporter-", number)},
		CreatedAt: week.Start.AddDate(0, 0, -7*weeksAgo).Add(time.Duration(number) * time.Second),
	}
	report := triage.Report{Kind: evidence.Bug, Resources: []string{"acme_zone"}}
	if class != "" {
		report.Classes, report.Comment = []triage.Class{{ID: class}}, "a comment"
	}
	if symptom, urgent := map[string]string{"crash": "a crash", "unexpected-replacement": "replacement"}[class]; urgent {
		report.Classes[0].Traits, report.Classes[0].Symptom = []triage.Trait{triage.Urgent}, symptom
	}
	for _, apply := range options {
		apply(&issue, &report)
	}
	k.issues, k.reports = append(k.issues, issue), append(k.reports, report)
	return number
}

func on(version string) option {
	return func(_ *triage.Issue, r *triage.Report) { r.Facts.Versions.Provider = []string{version} }
}

func repeats(main int) option {
	return func(_ *triage.Issue, r *triage.Report) { r.Duplicates = []triage.Match{{Number: main}} }
}

func with(pull triage.Pull) option {
	return func(_ *triage.Issue, r *triage.Report) { r.Pulls = append(r.Pulls, pull) }
}

func by(login string) option {
	return func(i *triage.Issue, _ *triage.Report) { i.Author.Login = login }
}

func answeredBy(user triage.User, at time.Time) option {
	return func(i *triage.Issue, _ *triage.Report) { i.Comments = []triage.Comment{{Author: user, CreatedAt: at}} }
}

func closed(at time.Time) option {
	return func(i *triage.Issue, _ *triage.Report) { i.Closure = &triage.Closure{At: at} }
}

func (k *tracker) source(source digest.Source) digest.Source {
	issues := slices.SortedFunc(slices.Values(k.issues), func(a, b triage.Issue) int { return a.CreatedAt.Compare(b.CreatedAt) })
	source.Issues, source.Analyzer, source.Tracer = digest.NewestFirst(issues), k, k
	return source
}

func (k *tracker) compile(t *testing.T, source digest.Source, week digest.Week) digest.Digest {
	t.Helper()
	d, err := digest.Compile(t.Context(), k.source(source), week)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func (k *tracker) text(t *testing.T, source digest.Source) string {
	t.Helper()
	return k.compile(t, source, week).Markdown(comment.Links{})
}

// section returns the items under a title, or "".
func section(text, title string) string {
	_, rest, _ := strings.Cut(text, "**"+title+"**\n")
	items, _, _ := strings.Cut(rest, "\n\n")
	return items
}

func wantSection(t *testing.T, text, title, want string) {
	t.Helper()
	if got := section(text, title); got != strings.ReplaceAll(want, "'", "`") {
		t.Errorf("%s:\n%s\nwant:\n%s", title, got, want)
	}
}

func TestRisingNeedsMoreThanNoise(t *testing.T) {
	for name, test := range map[string]struct {
		pastWeeks, usual, now int
		options               []option
		rising                bool
	}{
		"well above the usual":   {20, 1, 8, nil, true},
		"tripled, but small":     {20, 1, 3, nil, false},
		"a new repository":       {2, 1, 20, nil, false},
		"one prolific reporter":  {20, 1, 8, []option{by("prolific")}, false},
		"a busy class, a bit up": {20, 20, 27, nil, false},
	} {
		var k tracker
		for i := range test.pastWeeks * test.usual {
			k.add(1+i/test.usual, "timeout")
		}
		for range test.now {
			k.add(0, "timeout", test.options...)
		}
		text := k.text(t, digest.Source{})
		counts := fmt.Sprintf(": %d this week, usually %d `", test.now, test.usual)
		if strings.Contains(text, "rising") != test.rising || !strings.Contains(text, counts) {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

func TestAFlatYearHasNoRise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var k tracker
	for range 52 * 25 {
		// Squaring makes a few classes common and most rare.
		k.add(random.IntN(52), fmt.Sprint("class-", int(20*random.Float64()*random.Float64())))
	}
	for weeksAgo := range 52 {
		past := digest.WeekEnding(week.End.AddDate(0, 0, -7*weeksAgo))
		if text := k.compile(t, digest.Source{}, past).Markdown(comment.Links{}); strings.Contains(text, "rising") {
			t.Errorf("a rise in a flat year:\n%s", text)
		}
	}
}

func TestRegressionsAndRecurringBugs(t *testing.T) {
	var k tracker
	fixAll := with(triage.Pull{Number: 950, Relation: triage.OpenPull})
	old := k.add(40, "", on("1.0.0"), closed(week.Start))
	k.add(3, "", on("2.9.0"), repeats(old), fixAll)
	k.add(0, "", on("2.10.0"), repeats(old), fixAll)

	cause := with(triage.Pull{Number: 900, Relation: triage.Cause})
	broken := k.add(0, "", on("2.10.0"), by("first"), cause)
	k.add(0, "", on("2.10.0"), by("first"), repeats(broken))
	k.add(0, "", on("2.10.0"), repeats(broken), cause)

	k.add(0, "", on("2.10.0"))                        // New, but nothing says that it ever worked.
	k.add(0, "", on("29.0.0"))                        // Mistyped.
	k.add(0, "", repeats(k.add(0, "", on("2.9.0"))))  // Not on the newest release.
	k.add(2, "", repeats(k.add(2, "", on("2.10.0")))) // Not this week.

	for _, release := range []string{"", "2.10.0"} {
		text := k.text(t, digest.Source{Release: release})
		wantSection(t, text, "Likely regressions", "- #4 'Report 4': first seen on 2.10.0, 2 reporters. Check whether #900 caused it.")
		wantSection(t, text, "Reported again and again", "- #1 'Report 1': 3 reports, this week #3. Review #950, which may close 2 of them.")
	}
	wantSection(t, k.text(t, digest.Source{Release: "2.11.0"}), "Likely regressions", "")
}

func TestCommitsWithoutAPullRequestAreToldApart(t *testing.T) {
	var k tracker
	cause := func(hash string) option { return with(triage.Pull{Hash: hash, Relation: triage.Cause}) }
	broken := k.add(0, "", on("2.10.0"), cause("aaaaaaa1"))
	k.add(0, "", on("2.10.0"), repeats(broken), cause("bbbbbbb2"))
	if text := k.text(t, digest.Source{Release: "2.10.0"}); !strings.Contains(text, "aaaaaaa") || !strings.Contains(text, "bbbbbbb") {
		t.Errorf("a suspect is missing from:\n%s", text)
	}
}

func TestUnanswered(t *testing.T) {
	var k tracker
	maintainer := triage.User{Maintainer: true}
	k.add(2, "unexpected-replacement", answeredBy(triage.User{Bot: true, Maintainer: true}, week.Start))
	k.add(1, "crash", answeredBy(maintainer, week.End), closed(week.End))
	k.add(0, "crash", answeredBy(triage.User{}, week.Start))
	k.add(1, "crash", answeredBy(maintainer, week.Start))
	k.add(1, "crash", closed(week.Start))
	k.add(1, "timeout")
	k.add(-1, "crash")
	unknown := k.add(1, "crash")
	k.add(0, "crash", repeats(2))
	source := digest.Source{MayBeAnswered: func(_ context.Context, issue triage.Issue) (bool, error) { return issue.Number == unknown, nil }}
	wantSection(t, k.text(t, source), "No maintainer has answered",
		"- #3 'Report 3': a crash, opened this week. Reply to it.\n"+
			"- #2 'Report 2': a crash, opened 1 week ago. Reply to it.\n"+
			"- #1 'Report 1': replacement, opened 2 weeks ago. Reply to it.")
}

func returns(_ *triage.Issue, r *triage.Report) {
	r.Related = []triage.Match{{Number: 2, FixedIn: "2.1.0", Regression: true}}
}

func TestFixesToCheck(t *testing.T) {
	var k tracker
	fix := with(triage.Pull{Number: 900, Relation: triage.Fix, Release: "2.1.0"})
	k.add(80, "", fix)
	k.add(5, "", fix, closed(week.Start))
	k.add(5, "", with(triage.Pull{Number: 901, Relation: triage.Fix}))
	k.add(0, "", on("2.4.0"), returns)
	k.add(5, "", fix, func(i *triage.Issue, _ *triage.Report) {
		i.Comments = []triage.Comment{{Body: "It still fails on 2.3.0.", CreatedAt: week.Start}}
	})
	wantSection(t, k.text(t, digest.Source{}), "Fixes to check",
		"- #1 'Report 1': may be fixed in 2.1.0 by #900. Ask the reporter to try that release.\n"+
			"- #4 'Report 4': seen on 2.4.0, though #2 was fixed in 2.1.0. Check whether that fix still holds.")
}

func TestAQuietWeekLeavesSectionsOut(t *testing.T) {
	var k tracker
	k.add(1, "timeout")
	if d := k.compile(t, digest.Source{}, week); len(d.Opened) != 0 {
		t.Errorf("an empty week has %v", d.Opened)
	}
	k.add(0, "auth")
	k.add(0, "")
	d := k.compile(t, digest.Source{}, week)
	const heading = "### Triage digest, 2026-05-25 to 2026-06-01: 2 new issues\n\n"
	if got := d.Markdown(comment.Links{}); got != heading+"The bot would have commented on 1 and stayed silent on 1." {
		t.Error(got)
	}
	d.Activity = digest.Activity{Recorded: true, Commented: 2, Corrected: 1, Votes: &digest.Votes{Up: 3, Down: 1}}
	if got := d.Markdown(comment.Links{}); got != heading+"The bot commented on 2, stayed silent on 0 and was corrected on 1; its comments got 3 👍 and 1 👎." {
		t.Error(got)
	}
}

func TestABusyWeekFitsOneScreenAndTitlesStayText(t *testing.T) {
	token := "ghp" + "_" + "Zq8mK2vN7xR4tB9wL3cY6dF1hJ5sP0aGuE2i"
	hostile := func(i *triage.Issue, _ *triage.Report) {
		i.Title = "`@acme/team #1\n<img src=x> " + token + " https://github.com/acme/dns/issues/2 " + strings.Repeat("long ", 400)
	}
	var k tracker
	for i := range 300 {
		fix := with(triage.Pull{Number: 900, Relation: triage.Fix, Release: "2.1.0"})
		main := k.add(0, "crash", on(fmt.Sprintf("2.%d.0", i%2)), hostile, fix, returns)
		k.add(0, fmt.Sprint("class-", i%30), repeats(main), on("2.1.0"), hostile)
		k.add(0, "", repeats(main), hostile)
	}
	text := k.compile(t, digest.Source{}, week).Markdown(comment.Links{Repo: "acme/dns"})
	if lines := strings.Count(text, "\n") + 1; lines > 32 || len(text) > 8000 || strings.Count(text, "more not shown") != 6 {
		t.Errorf("%d lines, %d bytes:\n%s", lines, len(text), text)
	}
	if found := regexp.MustCompile(`@|[^\[]#\d|//github\.com|` + token).FindString(text); found != "" {
		t.Errorf("%q in:\n%s", found, text)
	}
	if outsideCode := regexp.MustCompile("`[^`\n]*`").ReplaceAllString(text, ""); strings.ContainsAny(outsideCode, "<`") {
		t.Errorf("markup outside code spans:\n%s", outsideCode)
	}
}

func TestATitleLosesItsValues(t *testing.T) {
	var k tracker
	k.add(0, "crash", func(i *triage.Issue, _ *triage.Report) {
		i.Title = `acme_user.a["ann"] can't use 'opal' or pw=ruby: cty.StringVal("jade")`
	})
	if got, want := section(k.text(t, digest.Source{}), "No maintainer has answered"), "`acme_user.a[…] can't use … or pw… …`"; !strings.Contains(got, want) {
		t.Errorf("%s, want %s", got, want)
	}
}

func TestTheNextStepFollowsTheMainIssuesState(t *testing.T) {
	for want, test := range map[string]struct {
		main    []option
		fixedIn string
	}{
		"Consider fixing it next.": {},
		"It is closed: reopen it":  {main: []option{closed(week.Start)}},
		"It was fixed in 2.6.0":    {main: []option{closed(week.Start)}, fixedIn: "2.6.0"},
	} {
		var k tracker
		main := k.add(9, "", test.main...)
		for range 2 {
			k.add(0, "", func(_ *triage.Issue, r *triage.Report) {
				r.Duplicates = []triage.Match{{Number: main, FixedIn: test.fixedIn}}
			})
		}
		if got := section(k.text(t, digest.Source{}), "Reported again and again"); !strings.Contains(got, want) {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestALongLivedBugCountsAllItsReports(t *testing.T) {
	var k tracker
	previous := k.add(200, "", closed(week.Start))
	for _, weeksAgo := range []int{150, 100, 0} {
		previous = k.add(weeksAgo, "", repeats(previous), closed(week.Start))
	}
	k.add(90, "", repeats(1), closed(week.Start), func(i *triage.Issue, _ *triage.Report) { i.Body = "It is about acme_zone." })
	if got := section(k.text(t, digest.Source{}), "Reported again and again"); !strings.HasPrefix(got, "- #1 `Report 1`: 5 reports") {
		t.Error(got)
	}
}
