package eval_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/eval"
)

// crash is a report that duplicate-crash ties to every other, and guard its fix.
func crash(number int, version string) string {
	return fmt.Sprintf(`
-- issue %d bug --
Crash while refreshing acme_queue
+ provider registry.terraform.io/acme/acme v%s

panic: runtime error: invalid memory address or nil pointer dereference

goroutine 41 [running]:
github.com/acme/terraform-provider-acme/acme.flattenOwner(0xc000124000)
	github.com/acme/terraform-provider-acme/acme/resource_queue.go:86 +0x1d
`, number, version)
}

func guard(message string) string {
	return "-- commit --\n" + message + `
- return *queue.Owner.Email
+ if queue.Owner == nil { return "" }
+ return *queue.Owner.Email
`
}

// elsewhere is a change that no rule can tie to a report of acme_queue.
func elsewhere(message string) string {
	return "-- commit acme/resource_topic.go --\n" + message + fmt.Sprintf("\n- package acme\n+ package acme\n+ // %x\n", message)
}

const (
	closed   = "-- close 10 --\n"
	released = "-- release 1.1.0 --\n"
)

func filings(result eval.Result) (list []string) {
	for _, c := range result.Cases {
		list = append(list, strings.TrimSpace(fmt.Sprintf("#%d %s %s", c.Issue, c.Filing, c.Answers[eval.Fix])))
	}
	return list
}

func TestEachRecordOfAFixIsRead(t *testing.T) {
	const fix = "Handle no owner (#11)"
	for name, row := range map[string]struct{ script, verdict string }{
		"the commit":                      {guard(fix+"\n\nFixes #10") + closed, "right"},
		"a maintainer":                    {guard(fix) + closed + "Fixed by #11.\n", "right"},
		"a release alone":                 {guard(fix) + closed + "This has been released in v1.1.0.\n", "right"},
		"a maintainer over a commit":      {guard(fix) + elsewhere("Tidy (#12)\n\nFixes #10") + closed + "Fixed by #11.\n", "right"},
		"another change":                  {guard(fix) + elsewhere("Tidy (#12)\n\nFixes #10") + closed, "wrong"},
		"another release":                 {guard(fix) + "-- release 1.0.1 --\n" + elsewhere("Tidy (#12)") + closed + "Fixed in v1.1.0.\n", "wrong"},
		"an attempt before the real fix":  {guard(fix+"\n\nFixes #10") + elsewhere("Tidy (#12)\n\nFixes #10") + closed, "unjudged"},
		"nothing, for an issue left open": {guard(fix + "\n\nFixes #10"), ""},
		"nothing, for a guess":            {guard(fix) + closed + "This might be fixed by #11.\n", ""},
		"nothing, for a change to docs":   {"-- commit README.md --\nExplain owners (#11)\n\nFixes #10\n+ Owners\n" + closed, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result, _ := play(t, crash(10, "1.0.0")+row.script+released).run()
			got := slices.DeleteFunc(links(result), func(line string) bool { return !strings.Contains(line, "after-release") })
			if row.verdict == "" {
				expect(t, filings(result), "#10 opened")
			} else {
				expect(t, got, "#10 after-release: fix-guards-crash #11 "+row.verdict)
			}
		})
	}
}

func TestALinkedPullRequestIsAFixIfItWasMerged(t *testing.T) {
	s := play(t, crash(10, "1.0.0")+guard("Handle no owner (#11)")+closed+released)
	s.file.ClosedBy = map[int][]int{10: {11, 12}}
	result, _ := s.run()
	expect(t, links(result), "#10 after-release: fix-guards-crash #11 right")
}

func TestACommitOlderThanTheIssueIsNotItsFix(t *testing.T) {
	result, _ := play(t, elsewhere("Tidy (#3)\n\nFixes #10")+released+crash(10, "1.1.0")+closed).run()
	expect(t, filings(result), "#10 opened")
}

func TestABugIsFiledThreeWaysOnceHoweverManyReportIt(t *testing.T) {
	s := play(t, crash(10, "1.0.0")+guard("Handle no owner (#11)\n\nFixes #10")+closed+released+crash(20, "1.0.0")+"-- duplicate 20 10 --\n")
	result, reports := s.run()
	expect(t, filings(result), "#10 opened", "#10 before-fix", "#10 after-release #11", "#10 has-fix", "#20 opened #11")
	expect(t, reports[1].Versions.Provider, "1.0.0")
	expect(t, reports[2].Versions.Provider, "1.1.0")
}

func TestAReportThatCameAfterItsFixIsAlsoFiledBeforeIt(t *testing.T) {
	result, _ := play(t, guard("Handle no owner (#9)")+released+crash(10, "1.0.0")+closed+"Fixed by #9.\n").run()
	expect(t, filings(result), "#10 opened #9", "#10 before-fix", "#10 after-release #9", "#10 has-fix")
	expect(t, links(result), "#10 opened: fix-guards-crash #9 right", "#10 after-release: fix-guards-crash #9 right")
}

func TestAClaimBeforeTheFixIsWrongAndCountsOnce(t *testing.T) {
	result, _ := play(t, guard("Handle no owner (#9)")+crash(10, "1.0.0")+elsewhere("Tidy (#12)\n\nFixes #10")+closed).run()
	expect(t, links(result), "#10 before-fix: fix-guards-crash #9 wrong")
}

func TestDuplicatesAreJudgedByMarksAndFixes(t *testing.T) {
	two := crash(10, "1.0.0") + crash(20, "1.0.0")
	for name, row := range map[string]struct {
		script, verdict string
		answerable      int
	}{
		"marked":                  {"-- duplicate 20 10 --\n", "right", 1},
		"the older one is marked": {"-- duplicate 10 20 --\n", "right", 1},
		"through an absent issue": {"-- duplicate 10 30 --\n-- duplicate 20 30 --\n", "right", 1},
		"a cycle":                 {"-- duplicate 10 20 --\n-- duplicate 20 10 --\n", "right", 1},
		"one fix":                 {elsewhere("Tidy (#21)\n\nFixes #10, fixes #20") + closed + "-- close 20 --\n", "right", 0},
		"two fixes":               {elsewhere("Tidy (#21)\n\nFixes #10") + elsewhere("Tidy (#22)\n\nFixes #20") + closed + "-- close 20 --\n", "wrong", 0},
		"two groups":              {"-- duplicate 10 3 --\n-- duplicate 20 4 --\n", "wrong", 0},
		"one is marked elsewhere": {"-- duplicate 20 4 --\n", "unjudged", 0},
		"no record":               {"", "unjudged", 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result, _ := play(t, two+row.script).run()
			expect(t, links(result), "#20 opened: duplicate-crash #10 "+row.verdict)
			if got := result.Kinds[0]; got.Answerable != row.answerable || got.Covered != row.answerable || (got.Precision == nil) != (row.verdict == "unjudged") {
				t.Errorf("%+v", got)
			}
		})
	}
}

func TestASilencedRuleIsListedAndItsCasesChange(t *testing.T) {
	s := play(t, crash(10, "1.0.0")+crash(20, "1.0.0")+"-- duplicate 20 10 --\n")
	earlier, _ := s.run()
	s.settings.Rules.Off = []string{"duplicate-crash"}
	result, _ := s.run()
	result.Compare(earlier)
	var text strings.Builder
	if err := result.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"0% (0 of 1)\n", "Off in the settings: duplicate-crash\n",
		"1 of 2 cases changed (1 worse, 0 better, 0 neutral)\n  #20 opened: worse\n    - duplicate-crash #10, right (marked as the same bug)\n",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%q is missing from:\n%s", want, &text)
		}
	}
}
