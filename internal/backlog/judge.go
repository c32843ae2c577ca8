package backlog

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/lookup"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Analyzer knows the repository's issues and its clones.
type Analyzer interface {
	Triage(ctx context.Context, issue triage.Issue, at time.Time) (triage.Report, error)
	// AllDuplicates finds the duplicates of a triaged issue among all others, later ones included.
	AllDuplicates(reading triage.Reading, at time.Time) []triage.Match
}

// Source is what a backlog is judged from.
type Source struct {
	// Open are the issues to judge.
	Open []triage.Issue
	// CommentsUnknown holds those whose threads are missing.
	CommentsUnknown map[int]bool
	// Distinct holds, for any issue, those that a maintainer said it does not repeat.
	Distinct map[int][]int

	Analyzer Analyzer
	History  triage.History
	// Provider reads the repository's own code. It is zero for a module, or without a clone.
	Provider lookup.Source
	Releases Releases
	Links    comment.Links
	RulesOff []string
	// Done is told of each issue that has been judged, with the errors that left its judgement
	// incomplete. It is optional, and is called by one goroutine at a time.
	Done func(number int, errs []error)
}

// judgement is the work on one issue.
type judgement struct {
	*Source
	at     time.Time
	issue  triage.Issue
	report triage.Report
	// allDuplicates include later issues, unlike those of the report.
	allDuplicates []triage.Match
}

// outcome is what is kept of a judgement until all are over, since issues bear on each other.
type outcome struct {
	issue triage.Issue
	// rows are the findings and leads other than Duplicate, by rank.
	rows       []Row
	resource   string
	versions   []string
	duplicates []triage.Match
	// matchDoubt says why the first duplicate may not be the same issue.
	matchDoubt string
}

// Judge judges the open issues as of a moment, on every processor.
func Judge(ctx context.Context, source Source, at time.Time) (Result, error) {
	outcomes := make([]*outcome, len(source.Open))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var reporting sync.Mutex
	for i, issue := range source.Open {
		group.Go(func() (err error) {
			j := judgement{Source: &source, at: at, issue: issue}
			if outcomes[i], err = j.run(ctx); err == nil && source.Done != nil {
				reporting.Lock()
				defer reporting.Unlock()
				source.Done(issue.Number, j.report.Faults)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	source.compare(outcomes)

	result := Result{Repo: source.Links.Repo, WebURL: source.Links.WebURL, At: at, Open: len(outcomes)}
	for _, o := range outcomes {
		if row, found := o.finding(); found {
			result.Rows = append(result.Rows, row)
		} else if len(o.rows) > 0 {
			result.Leads = append(result.Leads, o.lead())
		}
	}
	slices.SortFunc(result.Rows, surestFirst)
	slices.SortFunc(result.Leads, surestFirst)
	return result, nil
}

func (j *judgement) run(ctx context.Context) (o *outcome, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if j.report, err = j.Analyzer.Triage(ctx, j.issue, j.at); err != nil {
		return nil, err
	}
	o = &outcome{issue: j.issue, versions: j.report.Facts.OwnVersions(), duplicates: j.report.Duplicates}
	if len(j.report.Resources) > 0 {
		o.resource = cmp.Or(j.report.Lookup.Resource, j.report.Resources[0])
	}
	if len(o.duplicates) > 0 {
		o.matchDoubt = j.matchDoubt(o.duplicates[0])
	}
	judges := []func(context.Context) (Row, bool){j.fixed}
	if !j.report.Withdrawn {
		j.allDuplicates = j.Analyzer.AllDuplicates(j.reading(), j.at)
		judges = append(judges, j.fixedThroughDuplicate, j.shipped, j.removed)
	}
	for _, judge := range judges {
		if row, ok := judge(ctx); ok {
			j.add(o, row)
		}
		if _, found := o.finding(); found {
			break
		}
	}
	return o, ctx.Err()
}

func (j *judgement) reading() triage.Reading {
	return triage.Reading{Issue: j.issue, Facts: j.report.Facts, Classes: j.report.Classes, Lookup: j.report.Lookup}
}

// note keeps an error that left the judgement incomplete. It ignores nil.
func (j *judgement) note(err error) {
	if err != nil {
		j.report.Faults = append(j.report.Faults, err)
	}
}

func (j *judgement) isRequest() bool { return j.report.Kind == evidence.Feature }

// add gives an issue a row, unless its rule is off. A doubt makes it a lead.
func (s *Source) add(o *outcome, row Row) {
	if slices.Contains(s.RulesOff, row.Rule) {
		return
	}
	row.Number, row.Issue, row.Resource = o.issue.Number, o.issue, cmp.Or(row.Resource, o.resource)
	if s.CommentsUnknown[row.Number] {
		row.doubt("The file lacks the issue's comments, which may say otherwise.")
	}
	row.doubt(closedBefore(o.issue))
	o.rows = append(o.rows, row)
}

// doubt makes a row a lead, unless the reason is empty. The first reason stands.
func (r *Row) doubt(reason string) {
	if r.Doubt = cmp.Or(r.Doubt, reason); r.Doubt != "" {
		r.Comment = ""
	}
}

func (o *outcome) finding() (Row, bool) {
	if i := slices.IndexFunc(o.rows, func(r Row) bool { return r.Doubt == "" }); i >= 0 {
		return o.rows[i], true
	}
	return Row{}, false
}

// lead is the first of an issue's doubted rows. It also names a duplicate, which it would otherwise hide.
func (o *outcome) lead() Row {
	lead, last := o.rows[0], o.rows[len(o.rows)-1]
	if lead.Finding != Duplicate && last.Finding == Duplicate {
		lead.Doubt += fmt.Sprintf(" It may also repeat #%d.", last.Keep)
		if !slices.Contains(lead.Evidence, last.Evidence[0]) {
			lead.Evidence = slices.Concat(lead.Evidence, last.Evidence)
		}
	}
	return lead
}

// sureness lists the rules, those on the hardest evidence first.
var sureness = []string{
	rule.BacklogRecorded, rule.FixClosesIssue,
	rule.FixGuardsCrash, rule.FixAddsKey, rule.ValueAdded, rule.FixRevertsCause, rule.BacklogDuplicateFixed, rule.FixChangesSchema,
	rule.FixAtErrorLine, rule.FixForAttribute, rule.FixAddsRemedy, rule.FixDescribedAlike,
	rule.BacklogTypeAdded, rule.NameAdded, rule.BacklogNameAdded, rule.RequestExists, rule.BacklogDescribedAdded,
	rule.BacklogTypeRemoved, rule.BacklogArgumentRemoved,
	rule.DuplicateCrash, rule.DuplicateValue, rule.DuplicateAttribute, rule.DuplicateError, rule.DuplicateRequest, rule.DuplicateQuote, rule.DuplicatePartial,
}

func surestFirst(a, b Row) int {
	rank := func(r Row) int {
		if i := slices.Index(sureness, r.Rule); i >= 0 {
			return i
		}
		return len(sureness)
	}
	return cmp.Or(slices.Index(Findings, a.Finding)-slices.Index(Findings, b.Finding), rank(a)-rank(b), a.Number-b.Number)
}
