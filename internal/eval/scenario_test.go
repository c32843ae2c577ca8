package eval_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/eval"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/triage"
)

const repoName = "acme/terraform-provider-acme"

// scenario is a repository's history. It starts from testdata/provider.txtar, and each section
// of a txtar file is one event, a day after the last:
//
//	-- commit [PATH] --      A message, then "- old line" and "+ new line" edits to acme_queue or to PATH.
//	-- release VERSION --
//	-- issue N [LABEL...] -- A title, then the body.
//	-- close N --            With the maintainer's comment, if any.
//	-- duplicate N M --      A maintainer closes N in favour of M.
//	-- wait DAYS --
//	-- want --               The claims, apart from findings and labels.
type scenario struct {
	t        *testing.T
	repo     *gittest.Repo
	files    gittest.Files
	file     issuefile.File
	settings config.Settings
	want     []string
}

func play(t *testing.T, script string) *scenario {
	t.Helper()
	base, err := txtar.ParseFile("testdata/provider.txtar")
	if err != nil {
		t.Fatal(err)
	}
	s := &scenario{t: t, repo: gittest.New(t), files: gittest.Files{}}
	for _, f := range base.Files {
		s.files[f.Name] = string(f.Data)
	}
	s.repo.Commit("Add queues and topics (#1)", s.files)
	s.repo.Tag("v1.0.0")
	for _, section := range txtar.Parse([]byte(strings.ReplaceAll(script, "\r\n", "\n"))).Files {
		words := strings.Fields(section.Name)
		s.apply(words[0], words[1:], strings.TrimSpace(string(section.Data)))
	}
	return s
}

func (s *scenario) apply(event string, args []string, text string) {
	switch event {
	case "commit":
		s.commit(append(args, "acme/resource_queue.go")[0], text)
		return
	case "release":
		s.repo.Tag("v" + args[0])
		return
	}
	s.repo.Now = s.repo.Now.AddDate(0, 0, 1)
	now := s.repo.Now
	switch event {
	case "issue":
		title, body, _ := strings.Cut(text, "\n")
		s.file.Issues = append(s.file.Issues, triage.Issue{Number: s.number(args[0]), Title: title, Body: body, Labels: args[1:], CreatedAt: now})
	case "close":
		issue := s.issue(s.number(args[0]))
		issue.Closure = &triage.Closure{At: now, Reason: "completed"}
		issue.Comments = append(issue.Comments, triage.Comment{Author: triage.User{Login: "maintainer", Maintainer: true}, Body: text, CreatedAt: now})
	case "duplicate":
		issue := s.issue(s.number(args[0]))
		issue.Closure, issue.DuplicateMark = &triage.Closure{At: now, Reason: "duplicate"}, &triage.DuplicateMark{Of: s.number(args[1]), At: now}
	case "wait":
		s.repo.Now = now.AddDate(0, 0, s.number(args[0]))
	case "want":
		s.want = slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return line == "" })
	default:
		s.t.Fatalf("unknown event %q", event)
	}
}

// commit replaces each "-" line with the "+" lines after it. Indentation does not count.
func (s *scenario) commit(path, text string) {
	var message []string
	lines, at := strings.Split(s.files[path], "\n"), 0
	for line := range strings.SplitSeq(text, "\n") {
		if old, ok := strings.CutPrefix(line, "- "); ok {
			if at = slices.IndexFunc(lines, func(l string) bool { return strings.TrimSpace(l) == strings.TrimSpace(old) }); at < 0 {
				s.t.Fatalf("%s has no line %q", path, old)
			}
			lines = slices.Delete(lines, at, at+1)
		} else if added, ok := strings.CutPrefix(line, "+ "); ok {
			lines = slices.Insert(lines, at, "\t"+added)
			at++
		} else {
			message = append(message, line)
		}
	}
	s.files[path] = strings.Join(lines, "\n")
	s.repo.Commit(strings.Join(message, "\n"), gittest.Files{path: s.files[path]})
}

func (s *scenario) number(word string) (n int) {
	if _, err := fmt.Sscan(word, &n); err != nil {
		s.t.Fatalf("%q: %v", word, err)
	}
	return n
}

func (s *scenario) issue(number int) *triage.Issue {
	return &s.file.Issues[slices.IndexFunc(s.file.Issues, func(i triage.Issue) bool { return i.Number == number })]
}

func (s *scenario) options() analysis.Options {
	clone, err := history.Open(s.t.Context(), s.repo.Dir, history.Options{})
	if err != nil {
		s.t.Fatal(err)
	}
	return analysis.Options{Repo: repoName, Settings: s.settings, Clones: analysis.Clones{Own: analysis.Clone{Repo: clone}}}
}

// run also returns every report that the analyzer gave.
func (s *scenario) run() (result eval.Result, reports []triage.Report) {
	s.t.Helper()
	result, err := eval.Run(s.t.Context(), s.file, s.options(), eval.Observer{IssueDone: func() {}, Report: func(report triage.Report) {
		reports = append(reports, report)
		for _, fault := range report.Faults {
			s.t.Error(fault)
		}
	}})
	if err != nil {
		s.t.Fatal(err)
	}
	return result, reports
}

// links lists the claims that name an issue or a change.
func links(result eval.Result) []string {
	var lines []string
	for _, c := range result.Cases {
		for _, claim := range c.Claims {
			if claim.Kind != eval.Label && claim.Kind != eval.Finding {
				lines = append(lines, fmt.Sprintf("#%d %s: %s %s %s", c.Issue, c.Filing, claim.Rule, claim.Target, claim.Verdict))
			}
		}
	}
	return lines
}
