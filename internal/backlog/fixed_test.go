package backlog_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// replacedRecord is a report that #2 of newFixedProvider fixes.
func replacedRecord(number int, version string, opened time.Time) triage.Issue {
	return triage.Issue{
		Number: number, Title: "Changing `ttl_policy` recreates acme_dns_record", CreatedAt: opened,
		Body: "+ provider registry.terraform.io/acme/acme v" + version + "\n\n  # acme_dns_record.a must be replaced\n" +
			"-/+ resource \"acme_dns_record\" \"a\" {\n      ~ ttl_policy = \"a\" -> \"b\" # forces replacement\n    }\n",
	}
}

func newFixedProvider(t *testing.T) (r *gittest.Repo, opened time.Time) {
	r = gittest.NewProvider(t)
	opened = r.Now.Add(time.Hour)
	r.Commit("Update in place (#2)", gittest.Files{gittest.RecordFile: gittest.Record("ForceNew: true,", "")})
	r.Tag("v1.1.0")
	return r, opened
}

func TestFixedHeedsTheThread(t *testing.T) {
	r, opened := newFixedProvider(t)
	judge := judgeIn(t, r)
	const fixed, doubted = "100 fixed 1.1.0: #2 ", "100 lead: A comment of "
	after, owner := r.Now.AddDate(0, 1, 0), triage.User{Login: "owner", Maintainer: true}
	for _, c := range []struct {
		name    string
		comment triage.Comment
		want    string
	}{
		{"a complaint before the release", triage.Comment{Body: "Still broken", CreatedAt: opened}, fixed},
		{"a complaint after it", triage.Comment{Body: "Still broken", CreatedAt: after}, doubted},
		{"a complaint about that release", triage.Comment{Body: "Same on v1.1.0", CreatedAt: after}, doubted},
		{"a complaint about an older one", triage.Comment{Body: "Same on v1.0.0", CreatedAt: after}, fixed},
		{"Terraform's version", triage.Comment{Body: "Same with Terraform 1.0.0", CreatedAt: after}, doubted},
		{"thanks", triage.Comment{Body: "> Still broken\r\n\r\nWorks on 1.1.0, thanks", CreatedAt: after}, fixed},
		{"thanks in more words", triage.Comment{Body: "Great, it works fine for us now on 1.2.0!", CreatedAt: after}, fixed},
		{"thanks and a complaint", triage.Comment{Body: "Works for me on 1.1.0, but not in every zone", CreatedAt: after}, doubted},
		{"a maintainer on that release", triage.Comment{Body: "Confirmed on 1.1.0.", CreatedAt: after, Author: owner}, doubted},
		{"a maintainer's revert", triage.Comment{Body: "We reverted that.", CreatedAt: after, Author: owner}, doubted},
		{"a maintainer's pointer", triage.Comment{Body: "This was fixed in `v1.1.0`.", CreatedAt: after, Author: owner}, fixed},
		{"a polite report", triage.Comment{Body: "Seeing this on 1.1.0, thanks", CreatedAt: after}, doubted},
		{"an older one works", triage.Comment{Body: "I get this on 1.1.0; it works on 1.0.0", CreatedAt: after}, doubted},
		{"stopped working", triage.Comment{Body: "It stopped working in 1.2.0", CreatedAt: after}, doubted},
		{"cannot see it", triage.Comment{Body: "I can't see the change", CreatedAt: after}, doubted},
		{"the last good release", triage.Comment{Body: "Still broken on the latest. It last worked on 1.0.0", CreatedAt: after}, doubted},
		{"a hidden report on that release", triage.Comment{Body: "+1, still on 1.1.0", CreatedAt: after, Hidden: true}, doubted},
		{"hidden noise", triage.Comment{Body: "+1", CreatedAt: after, Hidden: true}, fixed},
		{"a bot", triage.Comment{Body: "Still broken?", CreatedAt: after, Author: triage.User{Bot: true}}, fixed},
		{"our own closing comment", triage.Comment{Body: backlog.MarkerPrefix + " -->", CreatedAt: after}, "100 lead: It already has a closing comment."},
	} {
		t.Run(c.name, func(t *testing.T) {
			issue := replacedRecord(100, "1.0.0", opened)
			issue.Comments = []triage.Comment{c.comment}
			expect(t, judge(issue), c.want)
		})
	}
}

func TestAFixIsDoubtedIfADuplicateIsOnItsRelease(t *testing.T) {
	r, opened := newFixedProvider(t)
	result := judgeIn(t, r)(replacedRecord(100, "1.0.0", opened), replacedRecord(101, "1.1.0", r.Now.Add(time.Hour)))
	expect(t, result, "101 duplicate: #100 is the same issue", "100 lead: #101 reports the same on 1.1.0.")
}

func TestAChangeToTheDocsIsNoFix(t *testing.T) {
	r := gittest.NewProvider(t)
	opened := r.Now.Add(time.Hour)
	r.Commit("Say that policies cannot change (#2)\n\nFixes #100", gittest.Files{"docs/resources/dns_record.md": "A policy cannot change.\n"})
	r.Tag("v1.1.0")
	expect(t, judgeIn(t, r)(replacedRecord(100, "1.0.0", opened)))
}

func TestTheTextGivesTheTitleOfTheChange(t *testing.T) {
	r, opened := newFixedProvider(t)
	var text strings.Builder
	err := judgeIn(t, r)(replacedRecord(100, "1.0.0", opened)).WriteText(&text)
	if err != nil || !strings.Contains(text.String(), "\n    The change: Update in place\n") {
		t.Errorf("got %v:\n%s", err, &text)
	}
}

func TestFixOfAModulesIssue(t *testing.T) {
	report := triage.Report{Pulls: []triage.Pull{{Relation: triage.Fix, Repo: repo, Number: 2, Release: "1.1.0"}}}
	if fix, found := backlog.FixOf(triage.Issue{}, report, nil, time.Time{}); !found || !fix.InProvider || fix.Doubt == "" {
		t.Errorf("got %+v, %v", fix, found)
	}
	if fix, _ := backlog.FixOf(triage.Issue{Reopened: true}, report, nil, time.Time{}); fix.InProvider || fix.Doubt == "" {
		t.Errorf("reopened, got %+v", fix)
	}
}

func TestAnOldIssueNeedsMoreThanSimilarWords(t *testing.T) {
	released := time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		rule         string
		monthsBefore int
		want         string
	}{
		{rule.FixDescribedAlike, 6, ""},
		{rule.FixDescribedAlike, 18, "It came more than a year after"},
		{rule.FixDescribedAlike, -1, "The issue names no version"},
		{rule.FixGuardsCrash, 18, ""},
	} {
		issue := triage.Issue{CreatedAt: released.AddDate(0, -c.monthsBefore, 0)}
		report := triage.Report{Pulls: []triage.Pull{{Relation: triage.Fix, Number: 2, Release: "1.1.0", Rule: c.rule}}}
		fix, _ := backlog.FixOf(issue, report, backlog.Releases{"1.1.0": released}, released.AddDate(1, 0, 0))
		if !strings.HasPrefix(fix.Doubt, c.want) || (fix.Doubt == "") != (c.want == "") {
			t.Errorf("%+v: got %q", c, fix.Doubt)
		}
	}
}
