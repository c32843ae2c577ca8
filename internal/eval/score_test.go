package eval

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

func TestWilson(t *testing.T) {
	for _, row := range []struct {
		right, wrong int
		want         *Precision
	}{
		{0, 0, nil},
		{1, 0, &Precision{1, 0.2065, 1}},
		{0, 10, &Precision{0, 0, 0.2775}},
		{8, 2, &Precision{0.8, 0.4902, 0.9433}},
		{50, 50, &Precision{0.5, 0.4038, 0.5962}},
	} {
		if diff := cmp.Diff(row.want, wilson(row.right, row.wrong)); diff != "" {
			t.Errorf("%d right, %d wrong:\n%s", row.right, row.wrong, diff)
		}
	}
}

func TestOneWrongClaimInAThousandIsNotAHundredPercent(t *testing.T) {
	if line := (Score{Precision: wilson(999, 1)}).line(""); !strings.Contains(line, " 99% (99-99)") {
		t.Error(line)
	}
}

func TestUnjudgedClaimsCountApartAndACaseIsCoveredOnce(t *testing.T) {
	claim := func(verdict Verdict) Claim {
		return Claim{Kind: Duplicate, Rule: rule.DuplicateCrash, Verdict: verdict}
	}
	answer := map[Kind]string{Duplicate: "#1"}
	r := Result{Cases: []Case{
		{Answers: answer, Claims: []Claim{claim(Right), claim(Right), claim(Unjudged)}},
		{Answers: answer, Claims: []Claim{claim(Wrong)}},
		{Claims: []Claim{claim(Right), claim(Unjudged)}},
	}}
	r.score(nil)
	want := []Score{{
		Kind: Duplicate, Rule: rule.DuplicateCrash, Tally: Tally{Claims: 6, Right: 3, Wrong: 1, Unjudged: 2},
		Precision: wilson(3, 1), Covered: 1, Answerable: 2, Coverage: new(0.5),
	}}
	if diff := cmp.Diff(want, r.Rules); diff != "" || slices.Contains(r.Unused, rule.DuplicateCrash) {
		t.Error(diff, r.Unused)
	}
}

func TestAClaimOfTheFixToSomeoneWhoHasItIsWrong(t *testing.T) {
	s := subject{kind: Fix, fix: &fix{names: []string{"#11"}}}
	var got []Verdict
	for _, claim := range s.judgeUpgraded(triage.Report{Pulls: []triage.Pull{
		{Number: 11, Relation: triage.Fix},
		{Number: 11, Relation: triage.Cause},
		{Number: 11, Relation: triage.Introduced, Rule: rule.OlderProvider},
		{Number: 12, Relation: triage.Fix},
		{Number: 11, Relation: triage.Fix, Repo: "acme/upstream"},
		{Number: 11, Relation: triage.Background},
	}}) {
		got = append(got, claim.Verdict)
	}
	if diff := cmp.Diff([]Verdict{Wrong, Wrong, Unjudged, Unjudged, Unjudged}, got); diff != "" {
		t.Error(diff)
	}
}

func TestComparisonPutsWorseCasesFirst(t *testing.T) {
	filed := func(issue int, ruleID string, verdict Verdict) Case {
		return Case{Issue: issue, Claims: []Claim{{Rule: ruleID, Verdict: verdict}}}
	}
	r := Result{Cases: []Case{filed(1, "a", Right), filed(2, "b", Right), {Issue: 3}, filed(4, "a", Wrong), {Issue: 6}}}
	r.Compare(Result{Cases: []Case{filed(1, "a", Right), filed(2, "a", Right), filed(3, "a", Wrong), {Issue: 4}, {Issue: 5}}})
	want := []string{
		"Since the earlier run: 3 of 4 cases changed (1 worse, 1 better, 1 neutral); not compared: 1 new, 1 gone",
		"  #4 : worse", "    + a, wrong", "  #3 : better", "    - a, wrong", "  #2 : neutral", "    - a, right", "    + b, right",
	}
	if diff := cmp.Diff(want, r.Comparison.lines()); diff != "" {
		t.Error(diff)
	}
}

func FuzzReadBaseline(f *testing.F) {
	f.Add("\ufeff" + `{"format":"tftriage-eval/1","cases":[{"issue":1,"filing":"opened","claims":[{"rule":"\u001b[2J"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		earlier, err := ReadBaseline(strings.NewReader(text))
		if err != nil {
			return
		}
		r := Result{Cases: []Case{{Issue: 1, Filing: Opened}}}
		r.Compare(earlier)
		var out strings.Builder
		if err := r.WriteText(&out); err != nil || strings.Contains(out.String(), "\x1b") {
			t.Errorf("%v: %q", err, &out)
		}
	})
}
