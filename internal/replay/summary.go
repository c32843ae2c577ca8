package replay

import (
	"cmp"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/redact"
)

// maxRanked bounds each of a summary's rankings.
const maxRanked = 10

// summary is what the text and the page both show.
type summary struct {
	Repo               string
	First, Last        time.Time
	Issues, Silent     int
	OverLimit          int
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
	s := summary{Repo: cmp.Or(t.Repo, "this repository"), Issues: len(t.outcomes), OverLimit: t.OverLimit, Model: t.Model}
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

func (t *Trial) groups() []group {
	sizes := map[int]int{}
	for _, o := range t.outcomes {
		sizes[o.main]++
	}
	var groups []group
	for _, o := range t.outcomes {
		if size := sizes[o.number]; size > 1 {
			groups = append(groups, group{Main: o.number, Title: redact.Mask(o.title, o.body), Size: size})
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return b.Size - a.Size })
	return groups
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
