package comment

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/triage"
)

// folds lists what is folded away, starting with the findings that did not fit.
func (r Renderer) folds(report triage.Report, overflow []finding) []fold {
	var folds []fold
	add := func(shown bool, summary, title string, items []string) {
		if shown && len(items) > 0 {
			folds = append(folds, fold{summary: summary, title: title, items: items})
		}
	}
	shows := r.Settings.Shows
	related := r.relatedIssues(report)
	add(true, "more findings", "Also", append(overflowItems(overflow), otherClasses(report)...))
	add(shows(config.SectionRelated), Count(len(related), "related issue"), "Related, but not clearly the same", related)
	add(shows(config.SectionWorkarounds), "other workarounds", "Other workarounds", otherWorkarounds(report))
	add(shows(config.SectionHistory) && !isAnswered(report), "history", "History", r.History(r.backgroundPulls(report)))
	// What was looked up tells more than the catalog's hint.
	if len(report.Classes) > 0 && (report.Classes[0].Custom || len(report.Findings) == 0) {
		add(shows(config.SectionHint), "hint for a fix", "For whoever fixes it", nonEmpty(sentence(report.Classes[0].Hint)))
	}
	return folds
}

func overflowItems(overflow []finding) []string {
	var items []string
	for _, f := range overflow {
		items = append(items, f.line(plain))
	}
	return items
}

func otherClasses(report triage.Report) []string {
	var items []string
	for _, class := range report.Classes[min(1, len(report.Classes)):] {
		title := strings.Join(nonEmpty(class.Title, location(class.Resource, class.Attribute)), " ")
		items = append(items, strings.TrimSpace(sentence(title)+" "+sentence(class.Reason)))
	}
	return items
}

func (r Renderer) relatedIssues(report triage.Report) []string {
	var items []string
	for i, match := range report.Related {
		// Regressions come first, and the first of them has a finding of its own.
		if !match.Loose && (i > 0 || !match.Regression) {
			items = append(items, r.describeMatch(r.Links.Issue(match.Number), match))
		}
	}
	return items
}

func otherWorkarounds(report triage.Report) []string {
	var items []string
	for _, workaround := range report.Workarounds[min(1, len(report.Workarounds)):] {
		items = append(items, "Or "+sentence(workaround.Text))
	}
	return items
}

// maxHistory bounds the folded history. "/triage history" gives all of it.
const maxHistory = 3

// backgroundPulls are the first few that no finding names, and that tell what they did.
func (r Renderer) backgroundPulls(report triage.Report) []triage.Pull {
	report.Pulls = r.withoutProofs(report)
	pulls := slices.DeleteFunc(slices.Clone(report.Pulls), func(pull triage.Pull) bool {
		return saysNothing(pull, report.Attributes) || pull.Relation != triage.Background && slices.Contains(leadingPulls(report, pull.Relation), pull)
	})
	return pulls[:min(len(pulls), maxHistory)]
}

func commandHelp(report triage.Report, showsLabels bool) string {
	var commands []string
	if showsLabels {
		commands = append(commands, "`/triage accept` applies the labels")
	}
	if !report.Withdrawn {
		commands = append(commands, "`/triage wrong` withdraws this")
	}
	return "Maintainers: " + strings.Join(append(commands, "`/triage help` lists all commands."), ", ")
}
