package eval_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// vague is a report that no rule can tie to another, or to a change.
const vague = "-- issue 20 --\nSomething is off\nIt worked on my old laptop.\n"

// TestTheTruthDoesNotReachTheBot records the answers in one more place at a time. If one
// leaks, a report differs from that of the run without it.
func TestTheTruthDoesNotReachTheBot(t *testing.T) {
	script := crash(10, "1.0.0") + "-- issue 15 --\nQuestion on billing\nHow are topics billed?\n" + vague +
		elsewhere("Tidy (#21)\n\nFixes #10, fixes #20") + closed + "-- duplicate 20 10 --\n" + released
	said := func(s *scenario) (lines []string) {
		_, reports := s.run()
		for _, report := range reports {
			line, _ := json.Marshal(report)
			lines = append(lines, string(line), strings.TrimSpace(report.Facts.Prose))
		}
		return lines
	}
	base := play(t, script)
	result, _ := base.run()
	// The commit's own "Fixes #10", the mark and the closures are in every run.
	expect(t, filings(result), "#10 opened", "#10 before-fix", "#10 after-release #21", "#10 has-fix", "#15 opened", "#20 opened")
	expect(t, links(result))
	want := said(base)

	maintainer := triage.User{Login: "maintainer", Maintainer: true}
	later := base.issue(20).CreatedAt.Add(time.Hour)
	for name, record := range map[string]func(s *scenario){
		"labels": func(s *scenario) { s.issue(20).Labels = []string{"enhancement", "duplicate", "service/queue"} },
		"own verdicts": func(s *scenario) {
			s.issue(20).Verdicts = triage.Verdicts{Class: "crash", DuplicateOf: 10, FixedBy: 21}
		},
		"an edited body": func(s *scenario) { s.issue(20).Body += "#10 https://github.com/" + repoName + "/pull/21" },
		"the reporter's later paste": func(s *scenario) {
			s.issue(20).Author.Login = "reporter"
			s.issue(20).Comments = []triage.Comment{{Author: s.issue(20).Author, Body: s.issue(10).Body, CreatedAt: later}}
		},
		"a maintainer's later word": func(s *scenario) {
			s.issue(10).Comments = []triage.Comment{{Author: maintainer, Body: "Fixed by #21. See #20 too.", CreatedAt: later}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := *base
			s.t, s.file.Issues = t, slices.Clone(base.file.Issues)
			record(&s)
			expect(t, said(&s), want...)
		})
	}
}

// An earlier issue's thread is rightly known to the bot, but only what is dated before the new one.
func TestWhatHasNoDateOrAWrongOneIsHidden(t *testing.T) {
	base := play(t, guard("Handle no owner (#9)")+"-- issue 10 --\nSomething is off\n"+crash(15, "1.0.0")+crash(20, "1.0.0"))
	for name, record := range map[string]func(s *scenario){
		"a verdict on the group": func(s *scenario) {
			s.issue(15).Verdicts = triage.Verdicts{DuplicateOf: 10, FixedBy: 9, Class: "timeout"}
		},
		"a mark with no date": func(s *scenario) { s.issue(15).DuplicateMark = &triage.DuplicateMark{Of: 10} },
		"a mark older than its target": func(s *scenario) {
			s.issue(15).DuplicateMark = &triage.DuplicateMark{Of: 20, At: s.issue(15).CreatedAt}
		},
		"a comment with no date": func(s *scenario) {
			s.issue(15).Closure = &triage.Closure{At: s.issue(15).CreatedAt}
			s.issue(15).Comments = []triage.Comment{{Author: triage.User{Maintainer: true}, Body: "Fixed by #9."}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := *base
			s.t, s.file.Issues = t, slices.Clone(base.file.Issues)
			record(&s)
			_, reports := s.run()
			last := reports[slices.IndexFunc(reports, func(r triage.Report) bool { return r.Number == 20 })]
			if len(last.Duplicates) != 1 || last.Duplicates[0].Number != 15 || last.Duplicates[0].FixedBy != 0 || last.Classes[0].ID != "crash" {
				t.Errorf("duplicates %+v, class %s", last.Duplicates, last.Classes[0].ID)
			}
		})
	}
}
