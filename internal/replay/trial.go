package replay

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/classifiers/llm"
	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/triage"
)

// Trial sums up what the bot would have done on a repository.
type Trial struct {
	// Repo is OWNER/NAME, and WebURL the address of its GitHub host.
	Repo, WebURL string
	// Comment says which claims the comments leave out.
	Comment config.CommentSettings
	// Model is set when a language model took part.
	Model *ModelUse
	// OverLimit counts the comments that comment.daily_limit held back.
	OverLimit int

	outcomes []outcome
	// mains gives, for each issue, the first of the group that the bot would have put it in.
	mains map[int]int
}

// ModelUse is what a language model cost.
type ModelUse llm.Usage

// outcome is what a Trial keeps of one issue and its report.
type outcome struct {
	number      int
	title, body string
	opened      time.Time
	class       string
	resource    string
	comment     string
	claims      []claim

	suggested, labelled []string
	duplicates, related []int
	main, markedAs      int
}

// claim is a kind of thing that a comment can say.
type claim string

const (
	claimClass      claim = "bug class"
	claimFinding    claim = "schema or docs"
	claimCrash      claim = "line of a crash"
	claimRequest    claim = "request for what is missing"
	claimDuplicate  claim = "likely duplicate"
	claimRegression claim = "possible regression"
	claimFix        claim = "may be fixed"
	claimCause      claim = "possible cause"
	claimIntroduced claim = "added or removed in"
	claimOpenPull   claim = "open pull request"
	claimThread     claim = "workaround from a thread"
	claimCredential claim = "credential warning"
	claimModelClass claim = "class from the model"
	claimModelMatch claim = "duplicate from the model"
	claimNothing    claim = "silent"
)

// Add records one issue with its report.
func (t *Trial) Add(issue triage.Issue, report triage.Report) {
	report = t.shown(report)
	o := outcome{
		number: issue.Number, title: issue.Title, body: issue.Body, opened: issue.CreatedAt,
		comment: report.Comment, claims: claimsOf(report), labelled: issue.Labels,
	}
	// What no comment would have said is no claim, right or wrong.
	if report.Comment != "" {
		o.duplicates, o.related = numbers(report.Duplicates), numbers(report.Related)
	}
	// A class earns its labels even where it earns no comment.
	if report.Comment != "" || len(report.Classes) > 0 && !issue.Author.Bot {
		o.suggested = report.Labels
	}
	if len(report.Classes) > 0 {
		o.class = report.Classes[0].ID
	}
	if len(report.Resources) > 0 {
		o.resource = report.Resources[0]
	}
	if issue.DuplicateMark != nil {
		o.markedAs = issue.DuplicateMark.Of
	}
	if t.mains == nil {
		t.mains = map[int]int{}
	}
	if o.main = o.number; len(o.duplicates) > 0 {
		o.main = cmp.Or(t.mains[o.duplicates[0]], o.number)
	}
	t.outcomes, t.mains[o.number] = append(t.outcomes, o), o.main
}

// shown drops the findings that a comment leaves out.
func (t *Trial) shown(report triage.Report) triage.Report {
	if !t.Comment.Shows(config.SectionSource) {
		report.Findings, report.CrashSite = nil, nil
	}
	if !t.Comment.Shows(config.SectionPulls) {
		report.Pulls, report.CrashSite = nil, nil
	}
	if !t.Comment.Shows(config.SectionDuplicates) {
		report.Duplicates = nil
		report.Related = slices.DeleteFunc(slices.Clone(report.Related), func(m triage.Match) bool { return m.Regression })
	}
	report.Related = slices.DeleteFunc(slices.Clone(report.Related), func(m triage.Match) bool {
		return m.Loose || !m.Regression && !t.Comment.Shows(config.SectionRelated)
	})
	if !t.Comment.Shows(config.SectionWorkarounds) {
		report.ThreadWorkaround = nil
	}
	if !t.Comment.Shows(config.SectionLabels) {
		report.Labels = nil
	}
	return report
}

func claimsOf(report triage.Report) []claim {
	hasClass, hasDuplicate := len(report.Classes) > 0, len(report.Duplicates) > 0
	modelClass := hasClass && report.Classes[0].Basis == triage.ByModel
	switch {
	case report.Comment == "" && modelClass: // It still decides the labels.
		return []claim{claimModelClass, claimNothing}
	case report.Comment == "":
		return []claim{claimNothing}
	}
	hasPull := func(relation triage.Relation) bool {
		return slices.ContainsFunc(report.Pulls, func(pull triage.Pull) bool { return pull.Relation == relation })
	}
	made := map[claim]bool{
		claimClass:      hasClass && strings.HasPrefix(report.Comment, "**"+report.Classes[0].Title),
		claimFinding:    len(report.Findings) > 0,
		claimCrash:      report.CrashSite != nil,
		claimRequest:    comment.Asks(report.Comment),
		claimDuplicate:  hasDuplicate,
		claimRegression: len(report.Related) > 0 && report.Related[0].Regression,
		claimFix:        hasPull(triage.Fix),
		claimCause:      hasPull(triage.Cause),
		claimIntroduced: hasPull(triage.Introduced),
		claimOpenPull:   hasPull(triage.OpenPull),
		claimThread:     report.ThreadWorkaround != nil,
		claimCredential: len(report.Facts.Credentials) > 0,
		claimModelClass: modelClass,
		claimModelMatch: hasDuplicate && report.Duplicates[0].Basis == triage.ByModel,
	}
	maps.DeleteFunc(made, func(_ claim, isMade bool) bool { return !isMade })
	return slices.Sorted(maps.Keys(made))
}

func numbers(matches []triage.Match) []int {
	var list []int
	for _, match := range matches {
		list = append(list, match.Number)
	}
	return list
}
