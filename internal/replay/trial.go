package replay

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tftriage/tftriage/classifiers/llm"
	"github.com/tftriage/tftriage/triage"
)

// maxRanked bounds each of a summary's rankings.
const maxRanked = 10

// Trial sums up what the bot would have done on a repository.
type Trial struct {
	// Repo is OWNER/NAME, and WebURL the address of its GitHub host.
	Repo, WebURL string
	// Model is set when a language model took part.
	Model *ModelUse

	outcomes []outcome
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
	markedAs            int
}

// claim is a kind of thing that a comment can say.
type claim string

const (
	claimClass      claim = "bug class"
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
	o := outcome{
		number: issue.Number, title: issue.Title, body: issue.Body, opened: issue.CreatedAt,
		comment: report.Comment, claims: claimsOf(report), suggested: report.Labels, labelled: issue.Labels,
		duplicates: numbers(report.Duplicates), related: numbers(report.Related),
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
	t.outcomes = append(t.outcomes, o)
}

func claimsOf(report triage.Report) []claim {
	if report.Comment == "" {
		return []claim{claimNothing}
	}
	hasPull := func(relation triage.Relation) bool {
		return slices.ContainsFunc(report.Pulls, func(pull triage.Pull) bool { return pull.Relation == relation })
	}
	hasClass, hasDuplicate := len(report.Classes) > 0, len(report.Duplicates) > 0
	made := map[claim]bool{
		claimClass:      hasClass,
		claimDuplicate:  hasDuplicate,
		claimRegression: len(report.Related) > 0 && report.Related[0].Regression,
		claimFix:        hasPull(triage.Fix),
		claimCause:      hasPull(triage.Cause),
		claimIntroduced: hasPull(triage.Introduced),
		claimOpenPull:   hasPull(triage.OpenPull),
		claimThread:     report.ThreadWorkaround != nil,
		claimCredential: len(report.Facts.Credentials) > 0,
		claimModelClass: hasClass && report.Classes[0].Basis == triage.ByModel,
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

// summary is what the text and the page both show.
type summary struct {
	Repo               string
	First, Last        time.Time
	Issues, Silent     int
	Claims             []ranked
	Classes, Resources []ranked
	Groups             []group
	Labels             labelAgreement
	Duplicates         duplicateAgreement
	Model              *ModelUse
	// ModelFindings say what the model added, issue by issue.
	ModelFindings []remark
}

// ranked is a name with its number of issues.
type ranked struct {
	Name  string
	Count int
}

// group is an issue with the later ones that the bot would have pointed to it.
type group struct {
	Main  int
	Title string
	// Size includes the main issue.
	Size int
}

// remark is a sentence about an issue.
type remark struct {
	Number int
	Text   string
}

func (t *Trial) summarise() summary {
	s := summary{Repo: cmp.Or(t.Repo, "this repository"), Issues: len(t.outcomes), Model: t.Model}
	claims, classes, resources := map[string]int{}, map[string]int{}, map[string]int{}
	for _, o := range t.outcomes {
		s.First, s.Last = cmp.Or(s.First, o.opened), o.opened
		for _, c := range o.claims {
			claims[string(c)]++
		}
		if o.class != "" {
			classes[o.class]++
			resources[o.resource]++
		}
		s.ModelFindings = append(s.ModelFindings, o.modelFindings()...)
	}
	s.Silent = claims[string(claimNothing)]
	delete(claims, string(claimNothing))
	s.Claims, s.Classes, s.Resources = rank(claims), rank(classes), top(rank(resources))
	s.Groups, s.Labels, s.Duplicates = top(t.groups()), compareLabels(t.outcomes), compareDuplicates(t.outcomes)
	return s
}

// Commented counts the issues that would have got a comment.
func (s summary) Commented() int { return s.Issues - s.Silent }

func (o outcome) modelFindings() []remark {
	var findings []remark
	if slices.Contains(o.claims, claimModelClass) {
		findings = append(findings, remark{o.number, "class " + o.class + ", where the rules named none"})
	}
	if slices.Contains(o.claims, claimModelMatch) {
		findings = append(findings, remark{o.number, "the same bug as " + reference(o.duplicates[0]) + ", which the rules called related"})
	}
	return findings
}

// groups follows the bot's own claims, each of which points to an earlier issue.
func (t *Trial) groups() []group {
	byNumber := map[int]*group{}
	var groups []*group
	for _, o := range t.outcomes {
		var g *group
		if len(o.duplicates) > 0 {
			g = byNumber[o.duplicates[0]]
		}
		if g == nil {
			g = &group{Main: o.number, Title: o.title}
			groups = append(groups, g)
		}
		g.Size++
		byNumber[o.number] = g
	}
	var repeated []group
	for _, g := range groups {
		if g.Size > 1 {
			repeated = append(repeated, group{Main: g.Main, Title: maskCredentials(g.Title), Size: g.Size})
		}
	}
	slices.SortStableFunc(repeated, func(a, b group) int { return b.Size - a.Size })
	return repeated
}

func rank(counts map[string]int) []ranked {
	var list []ranked
	for name, count := range counts {
		if name != "" {
			list = append(list, ranked{name, count})
		}
	}
	slices.SortFunc(list, func(a, b ranked) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name)) })
	return list
}

func top[T any](list []T) []T { return list[:min(len(list), maxRanked)] }
