package backlog

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// Fix is a released change that may have ended an open issue.
type Fix struct {
	triage.Pull
	// Doubt says, in a sentence, why the issue should not be closed on it. It is empty if nothing does.
	Doubt string
	// InProvider reports that the only doubt is that a module's issue has its fix in a provider.
	InProvider bool
}

// FixOf returns the released fix that a report names, weighed against the thread up to a moment.
func FixOf(issue triage.Issue, report triage.Report, releases Releases, at time.Time) (Fix, bool) {
	i := slices.IndexFunc(report.Pulls, func(p triage.Pull) bool { return p.Relation == triage.Fix })
	if i < 0 || report.Pulls[i].Release == "" {
		return Fix{}, false
	}
	fix := Fix{Pull: report.Pulls[i]}
	switch {
	case fix.Basis == triage.ByMaintainer:
		fix.Rule = rule.BacklogRecorded
	case fix.Inherited:
		fix.Rule = rule.BacklogDuplicateFixed
	}
	fix.Doubt = releases.objection(issue, report.Facts.OwnVersions(), fix.Release, at)
	if fix.InProvider = fix.Repo != "" && fix.Doubt == ""; fix.InProvider {
		fix.Doubt = "The fix is in the provider, and the module may not allow that release yet."
	}
	fix.Doubt = cmp.Or(fix.Doubt, releases.weakness(issue, report, fix.Pull))
	return fix, true
}

// longestWait is how long after a report a fix is still recognised by its words. Each year
// of later changes is another chance that one has the same words by accident.
const longestWait = 365 * 24 * time.Hour

// weakness says why a fix that is worth a mention on a new issue is too little to close an old one on.
func (r Releases) weakness(issue triage.Issue, report triage.Report, fix triage.Pull) string {
	if !slices.Contains([]string{rule.FixAtErrorLine, rule.FixForAttribute, rule.FixAddsRemedy, rule.FixDescribedAlike}, fix.Rule) {
		return ""
	}
	switch released, known := r[fix.Release]; {
	case fix.Rule == rule.FixDescribedAlike && isForOtherArgument(fix, issue, report.Resources) && !namesRelease(fix, report.Facts.OwnVersions()):
		return "That change is for an argument that the issue does not speak of."
	case !known:
	case released.Sub(issue.CreatedAt) > longestWait:
		return "It came more than a year after the report, and only resembles it."
	case released.Before(issue.CreatedAt) && len(report.Facts.OwnVersions()) == 0 && report.Releases == nil:
		return "The issue names no version, and was opened after that release."
	}
	return ""
}

var (
	snakeCaseName = regexp.MustCompile(`\b[a-z][a-z0-9]*(?:_[a-z0-9]+)+\b`)
	releaseNumber = regexp.MustCompile(`\d+(?:\.\d+)+`)
)

// namesRelease reports that a change's title has one of the versions, which links it by more than words.
func namesRelease(fix triage.Pull, versions []string) bool {
	named := releaseNumber.FindString(fix.Subject)
	return slices.ContainsFunc(versions, func(version string) bool { return strings.HasPrefix(version+".", named+".") })
}

// isForOtherArgument reports that a change's title names arguments, and that the issue has
// none of them, as a name or in plain words.
func isForOtherArgument(fix triage.Pull, issue triage.Issue, types []string) bool {
	arguments := slices.DeleteFunc(snakeCaseName.FindAllString(fix.Subject, -1), func(name string) bool {
		return slices.ContainsFunc(types, func(typeName string) bool {
			providerName, _, _ := strings.Cut(typeName, "_")
			return strings.Contains(typeName, name) || strings.HasPrefix(name, providerName+"_")
		})
	})
	text := strings.ToLower(issue.Title + "\n" + issue.Body)
	isMissing := func(word string) bool { return word != "enabled" && !strings.Contains(text, word) }
	return len(arguments) > 0 && !slices.ContainsFunc(arguments, func(name string) bool {
		return !slices.ContainsFunc(strings.Split(name, "_"), isMissing)
	})
}

func (j *judgement) fixed(ctx context.Context) (Row, bool) {
	fix, found := FixOf(j.issue, j.report, j.Releases, j.at)
	if !found {
		return Row{}, false
	}
	row := j.fixRow(fix)
	if duplicates := j.report.Duplicates; len(duplicates) > 0 && j.isOfDuplicate(ctx, fix.Pull) {
		i := slices.IndexFunc(duplicates, func(m triage.Match) bool { return m.FixedBy == fix.Number })
		row.doubt(j.matchDoubt(duplicates[max(i, 0)]))
	}
	if site := cmp.Or(j.report.CrashSite, j.report.ErrorSite); site != nil {
		row.Evidence = append(row.Evidence, Evidence{"the failing line", j.Links.LineURL(*site)})
	}
	return row, true
}

// isOfDuplicate reports a fix that was recorded for, or says that it closes, only a duplicate of the issue.
func (j *judgement) isOfDuplicate(ctx context.Context, fix triage.Pull) bool {
	if fix.Rule != rule.FixClosesIssue {
		return fix.Inherited
	}
	own, found, err := j.History.FixOf(ctx, j.issue.Number, j.at)
	j.note(err)
	return !found || own.Number != fix.Number
}

// fixedThroughDuplicate finds a fix that closed another report of the bug, earlier or later.
func (j *judgement) fixedThroughDuplicate(ctx context.Context) (Row, bool) {
	for _, match := range slices.Concat(j.report.Duplicates, j.allDuplicates) {
		if match.State != triage.Closed || slices.Contains(j.Distinct[match.Number], j.issue.Number) || slices.Contains(j.RulesOff, match.Rule) {
			continue
		}
		pull, found, err := j.History.Merged(ctx, match.FixedBy, j.at)
		if !found && err == nil {
			pull, found, err = j.History.FixOf(ctx, match.Number, j.at)
		}
		if j.note(err); !found || pull.Release == "" {
			continue
		}
		pull.Rule, pull.Reason = rule.BacklogDuplicateFixed, fmt.Sprintf("closed #%d, which reports the same (%s)", match.Number, match.Reason)
		versions := j.report.Facts.OwnVersions()
		fix := Fix{Pull: pull, Doubt: cmp.Or(j.Releases.objection(j.issue, versions, pull.Release, j.at), j.matchDoubt(match))}
		if fix.Doubt == "" && len(versions) == 0 && j.Releases[pull.Release].Before(j.issue.CreatedAt) {
			fix.Doubt = "The issue names no version, and was opened after that release."
		}
		row := j.fixRow(fix)
		row.Evidence = append(row.Evidence, j.issueEvidence(match.Number))
		return row, true
	}
	return Row{}, false
}

func (j *judgement) fixRow(fix Fix) Row {
	row := j.changeRow(Fixed, fix.Pull)
	row.Doubt = fix.Doubt
	row.Comment = fmt.Sprintf("This should be fixed in %s: %s\n\nIf you still see it on %[1]s or later, please say so here or open a new issue.", fix.Release, row.Reason)
	if j.isRequest() || fix.Rule == rule.ValueAdded {
		row.Finding, row.Comment = Shipped, shippedComment(row)
	}
	if fix.NoCode && fix.Rule != rule.BacklogRecorded {
		row.doubt("That change left the provider's code as it was.")
	}
	return row
}

func shippedComment(row Row) string {
	return fmt.Sprintf("This shipped in %s: %s\n\nIf that does not cover your case, please say so here or open a new issue.", row.Release, row.Reason)
}
