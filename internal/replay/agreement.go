package replay

import (
	"fmt"
	"slices"
	"strings"
)

// caveat tells the reader what a replay cannot hide.
const caveat = "Each issue was triaged as of its opening, with its own labels and all later comments, closures and releases hidden. " +
	"An export cannot undo edits, labels or reactions: the text is as last edited, and earlier issues carry today's labels and reactions."

// labelAgreement compares suggestions with the labels really set. Issues that
// nobody labelled say nothing either way, and are left out.
type labelAgreement struct {
	Suggested, Agreed int
	Disagreements     []remark
}

func compareLabels(outcomes []outcome) labelAgreement {
	var a labelAgreement
	for _, o := range outcomes {
		if len(o.labelled) == 0 {
			continue
		}
		unset := UnsetLabels(o.suggested, o.labelled)
		a.Suggested += len(o.suggested)
		a.Agreed += len(o.suggested) - len(unset)
		if len(unset) > 0 {
			text := fmt.Sprintf("suggested %s; the maintainers set %s", strings.Join(unset, ", "), strings.Join(o.labelled, ", "))
			a.Disagreements = append(a.Disagreements, remark{o.number, text})
		}
	}
	return a
}

// duplicateAgreement compares claims with the duplicate marks really set.
type duplicateAgreement struct {
	// Marked counts the issues that marks tie to an earlier one in the file. Of
	// those, the bot Agreed, showed it as Related, named an Other issue, or Missed it.
	Marked, Agreed, Related, Other, Missed int
	Disagreements                          []remark
	// Unmarked are the claims that no mark confirms or denies.
	Unmarked []remark
}

func compareDuplicates(outcomes []outcome) duplicateAgreement {
	var a duplicateAgreement
	groups := Groups{}
	for _, o := range outcomes {
		groups.Join(o.number, o.markedAs)
	}
	seen := map[int]bool{}
	for _, o := range outcomes {
		bug := groups.Of(o.number)
		sameBug := func(number int) bool { return groups.Of(number) == bug }
		agrees := slices.ContainsFunc(o.duplicates, sameBug) || o.main != o.number && sameBug(o.main)
		marked := "marked as repeating " + reference(o.markedAs)
		if o.markedAs == 0 {
			marked = "an earlier issue was marked as the same bug"
		}
		switch {
		case !seen[bug]:
			if len(o.duplicates) > 0 {
				a.Unmarked = append(a.Unmarked, remark{o.number, "the bot named " + reference(o.duplicates[0])})
			}
		case agrees:
			a.Agreed++
		case len(o.duplicates) > 0:
			a.Other++
			a.Disagreements = append(a.Disagreements, remark{o.number, marked + "; the bot named " + reference(o.duplicates[0])})
		case slices.ContainsFunc(o.related, sameBug):
			a.Related++
			a.Disagreements = append(a.Disagreements, remark{o.number, marked + "; the bot called it only related"})
		default:
			a.Missed++
			a.Disagreements = append(a.Disagreements, remark{o.number, marked + "; the bot did not find it"})
		}
		seen[bug] = true
	}
	a.Marked = a.Agreed + a.Related + a.Other + a.Missed
	return a
}

func reference(number int) string { return fmt.Sprintf("#%d", number) }

// share writes a part of a whole, with its percentage.
func share(part, whole int) string {
	if whole == 0 {
		return "none"
	}
	return fmt.Sprintf("%d of %d (%.0f%%)", part, whole, float64(100*part)/float64(whole))
}
