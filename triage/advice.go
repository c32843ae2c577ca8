package triage

import (
	"slices"

	"github.com/tftriage/tftriage/internal/rule"
)

// advisor is a Classifier that can fit its advice to all that a report has found.
type advisor interface {
	Advise(report Report) []Class
}

// advise takes the workarounds of the leading class.
func (a Analyzer) advise(report *Report) {
	classifier, fitted := a.Classifier.(advisor)
	if fitted {
		report.Classes = classifier.Advise(*report)
	}
	for _, class := range report.Classes {
		// A repository's own class may have no advice, and the built-in one after it does.
		if report.Workarounds = slices.Clone(class.Workarounds); len(class.Workarounds) > 0 || fitted && !class.Custom {
			return
		}
	}
}

// explainPaste adds the finding that needs no provider's source.
func (r *Report) explainPaste() {
	if r.Facts.RewrittenByShell() {
		r.Findings = append([]Finding{{
			Rule:   rule.ShellRewroteID,
			Claim:  "Git Bash rewrote the ID",
			Detail: "into a Windows path, because it starts with a slash: run the command with `MSYS_NO_PATHCONV=1` set, or in PowerShell",
			Links:  []Link{},
			Effect: Answers,
		}}, r.Findings...)
	}
}
