package backlog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// compare adds what open issues show of each other: which repeat another, and which report
// a bug on a release that should have fixed it.
func (s *Source) compare(outcomes []*outcome) {
	outcomes = slices.SortedFunc(slices.Values(outcomes), func(a, b *outcome) int { return a.issue.Number - b.issue.Number })
	open := map[int]*outcome{}
	for _, o := range outcomes {
		open[o.issue.Number] = o
	}
	// repeats holds, for each issue, the sure duplicates that point to it.
	repeats := map[*outcome][]*outcome{}
	for _, o := range outcomes {
		if len(o.duplicates) == 0 || open[o.duplicates[0].Number] == nil {
			continue
		}
		original := open[o.duplicates[0].Number]
		original.heed(o)
		o.heed(original)
		if o.duplicateDoubt(original) == "" {
			repeats[original] = append(repeats[original], o)
		}
	}
	for _, o := range outcomes {
		if len(o.duplicates) == 0 {
			continue
		}
		match := o.duplicates[0]
		original := open[match.Number]
		doubt := o.duplicateDoubt(original)
		// The later issue stays if people went there, unless others hang on the earlier one.
		if doubt == "" && match.Basis == "" && len(repeats[original]) == 1 && len(original.duplicates) == 0 && original.isUntouched() && o.isDiscussed() {
			s.add(original, s.duplicateRow(match, o, o.closingDoubt()))
			continue
		}
		s.add(o, s.duplicateRow(match, original, cmp.Or(doubt, original.closingDoubt())))
	}
	keepTargetsOpen(outcomes, open)
}

// heed doubts an issue's fix if a duplicate of it is reported on that release.
func (o *outcome) heed(duplicate *outcome) {
	for i := range o.rows {
		if on := firstSince(duplicate.versions, o.rows[i].Release); on != "" && o.rows[i].Finding == Fixed {
			o.rows[i].doubt(fmt.Sprintf("#%d reports the same on %s.", duplicate.issue.Number, on))
		}
	}
}

// duplicateDoubt says why an issue should not be closed for its first duplicate, which is nil unless open.
func (o *outcome) duplicateDoubt(original *outcome) string {
	if original == nil {
		return fmt.Sprintf("#%d is not open, so closing this one would leave no report.", o.duplicates[0].Number)
	}
	return o.matchDoubt
}

// matchDoubt says why an issue should not be closed for a duplicate, or for that one's fix.
func (j *judgement) matchDoubt(match triage.Match) string {
	others := j.report.Duplicates
	isMatch := func(m triage.Match) bool { return m.Number == match.Number }
	foundAsIfNew := !slices.ContainsFunc(others, isMatch)
	if foundAsIfNew {
		others = j.allDuplicates
	}
	switch others = slices.DeleteFunc(slices.Clone(others), isMatch); {
	case match.Basis == triage.ByMaintainer:
		return ""
	case j.report.Facts.Cites(match.Number):
		return fmt.Sprintf("The reporter knew of #%d, and may see a difference.", match.Number)
	case len(others) > 0:
		return fmt.Sprintf("It also repeats #%d, so it may hold two bugs.", others[0].Number)
	case match.Rule == rule.DuplicateDescription || match.Rule == rule.DuplicateRelease:
		return "No error or plan shows that the two are the same."
	case match.Rule == rule.DuplicatePartial && foundAsIfNew:
		// That rule leans on two reports being close in time, and this one was matched as if filed today.
		return "The two share only an error that several bugs can give."
	}
	return ""
}

// closingDoubt is for an issue to keep that has a finding of its own.
func (o *outcome) closingDoubt() string {
	if o == nil {
		return ""
	}
	if row, found := o.finding(); found {
		return fmt.Sprintf("#%d is itself listed as %s: decide on the two together.", row.Number, row.Finding)
	}
	return ""
}

// keepTargetsOpen makes sure that no row closes an issue for one that another row closes.
// Maintainers' marks can point to later issues, and so form chains and cycles.
func keepTargetsOpen(outcomes []*outcome, open map[int]*outcome) {
	for _, o := range outcomes {
		for i := range o.rows {
			o.rows[i].doubt(open[o.rows[i].Keep].closingDoubt())
		}
	}
}

// isUntouched reports an issue that nobody but its reporter has commented on.
func (o *outcome) isUntouched() bool { return len(o.participants()) == 0 }

// isDiscussed reports an issue that a maintainer, or two other people, have commented on.
func (o *outcome) isDiscussed() bool {
	people := o.participants()
	return len(people) > 1 || len(people) == 1 && people[0].Maintainer
}

func (o *outcome) participants() []triage.User {
	var people []triage.User
	for _, c := range o.issue.Comments {
		if !c.Author.Bot && c.Author.Login != o.issue.Author.Login && len(people) < 2 && !slices.Contains(people, c.Author) {
			people = append(people, c.Author)
		}
	}
	return people
}

// duplicateRow points to an issue to keep, or to the match if that is nil.
func (s *Source) duplicateRow(match triage.Match, keep *outcome, doubt string) Row {
	row := Row{Finding: Duplicate, Rule: cmp.Or(match.Rule, rule.BacklogRecorded), Keep: match.Number, Doubt: doubt}
	if keep != nil {
		row.Keep, row.KeepIssue = keep.issue.Number, keep.issue
	}
	row.Reason = fmt.Sprintf("#%d is the same issue: %s.", row.Keep, match.Reason)
	if row.Keep != match.Number {
		row.Reason += " It is the later one, but has the discussion."
	}
	row.Evidence = []Evidence{s.issueEvidence(row.Keep)}
	row.Comment = fmt.Sprintf("Duplicate of #%d\n\nPlease follow that issue (%s). If yours differs, say how and we can reopen it.", row.Keep, match.Reason)
	return row
}
