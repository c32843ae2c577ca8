package replay

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/terminal"
)

// WriteText prints the summary for a terminal.
func (t *Trial) WriteText(w io.Writer) error {
	s := t.summarise()
	if s.Issues == 0 {
		_, err := fmt.Fprintln(w, "The file holds no issues.")
		return err
	}
	blocks := []string{fmt.Sprintf("Trial on %s, %s to %s\nCommented on %s, silent on %s.", terminal.Safe(s.Repo),
		s.First.Format(time.DateOnly), s.Last.Format(time.DateOnly), share(s.Commented(), s.Issues), share(s.Silent, s.Issues))}
	if s.OverLimit > 0 {
		blocks[0] += fmt.Sprintf(" Held back by comment.daily_limit: %d.", s.OverLimit)
	}
	add := func(title string, lines []string) {
		for i, line := range lines {
			lines[i] = "\n  " + terminal.Safe(line)
		}
		if len(lines) > 0 {
			blocks = append(blocks, title+strings.Join(lines, ""))
		}
	}
	add("What the comments say", rankedLines(s.Claims))
	add("Bug classes over time", t.timeline(s.Classes, textBuckets).lines())
	add("Most affected resources", rankedLines(s.Resources))
	add("Largest groups of duplicates", groupLines(s.Groups))
	add("Labels", append([]string{s.Labels.Verdict()}, remarkLines(s.Labels.Disagreements)...))
	add("Duplicate marks", append([]string{s.Duplicates.Verdict()}, remarkLines(s.Duplicates.Disagreements)...))
	if s.Model != nil {
		add("The language model", append([]string{s.Model.Verdict()}, remarkLines(s.ModelFindings)...))
	}
	_, err := fmt.Fprintln(w, strings.Join(append(blocks, strings.Replace(caveat, ". ", ".\n", 1)), "\n\n"))
	return err
}

// Verdict sums up the agreement in a sentence.
func (a labelAgreement) Verdict() string {
	if a.Suggested == 0 {
		return "No labelled issue got a suggestion, so there is nothing to compare."
	}
	return "The maintainers set " + share(a.Agreed, a.Suggested) + " of the labels suggested on labelled issues."
}

// Verdict sums up the agreement in a sentence or two.
func (a duplicateAgreement) Verdict() string {
	verdict := "No duplicate mark ties two issues of the file, so there is nothing to compare."
	if a.Marked > 0 {
		verdict = fmt.Sprintf("The bot agreed with %s of the marks; it called %d only related, missed %d, and named another issue for %d.",
			share(a.Agreed, a.Marked), a.Related, a.Missed, a.Other)
	}
	if len(a.Unmarked) > 0 {
		verdict += fmt.Sprintf(" Claims that no mark confirms or denies: %d.", len(a.Unmarked))
	}
	return verdict
}

// Verdict sums up the cost in a sentence.
func (u ModelUse) Verdict() string {
	verdict := fmt.Sprintf("Questions: %d, of which %d were answered from the cache and %d failed. Tokens: %d.", u.Questions, u.Cached, u.Failed, u.Tokens)
	if u.Failed > 0 {
		verdict += fmt.Sprintf(" The first failure: %s.", u.FirstFailure)
	}
	return verdict
}

func rankedLines(list []ranked) (lines []string) {
	for _, r := range list {
		lines = append(lines, fmt.Sprintf("%6d  %s", r.Count, r.Name))
	}
	return lines
}

func groupLines(groups []group) (lines []string) {
	for _, g := range groups {
		lines = append(lines, fmt.Sprintf("%6d  #%d %.80s", g.Size, g.Main, g.Title))
	}
	return lines
}

func remarkLines(remarks []remark) (lines []string) {
	for _, r := range top(remarks) {
		lines = append(lines, fmt.Sprintf("#%d: %s", r.Number, r.Text))
	}
	if more := len(remarks) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, which --format html lists", more))
	}
	return lines
}
