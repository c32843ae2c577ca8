package backlog

import (
	"fmt"

	"github.com/tftriage/tftriage/triage"
)

// changeRow starts a row that rests on a change. Its bare "#812" leaves a backlink once
// posted, which suits the change that an issue is closed for.
func (s *Source) changeRow(finding Finding, pull triage.Pull) Row {
	name := fmt.Sprintf("%s#%d", pull.Repo, pull.Number)
	if pull.Number == 0 {
		name = fmt.Sprintf("%.10s", pull.Hash)
	}
	row := Row{
		Finding: finding, Release: pull.Release, ChangeTitle: pull.Subject, Rule: pull.Rule, Reason: name + " " + pull.Reason + ".",
		Evidence: []Evidence{{name, s.Links.PullURL(pull)}},
	}
	if pull.Number == 0 && pull.Hash == "" {
		row.Reason, row.Evidence = "That release "+pull.Reason+".", nil
	}
	if pull.Repo == "" {
		row.Pull = pull.Number
	}
	return row
}

func (s *Source) issueEvidence(number int) Evidence {
	return Evidence{fmt.Sprintf("#%d", number), s.Links.IssueURL(number)}
}
