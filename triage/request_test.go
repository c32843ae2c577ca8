package triage_test

import (
	"context"
	"testing"
	"time"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/triage"
)

// fixedLookup is a Source with one answer.
type fixedLookup triage.Lookup

func (l fixedLookup) Lookup(context.Context, triage.Reading, time.Time) (triage.Lookup, error) {
	return triage.Lookup(l), nil
}

func TestTheRequestForWhatIsMissing(t *testing.T) {
	const (
		version    = "Provider version: 2.4.0\n\n"
		refusal    = "```\nError: creating the queue: unexpected status 400\n```"
		crash      = "```\nError: The terraform-provider-acme_v2.4.0 plugin crashed!\n```"
		queue      = "```hcl\nresource \"acme_queue\" \"a\" {\n  ttl = 0\n}\n```\n"
		askVersion = "Please add the provider's version (`terraform version` lists it)"
		askRest    = "the output of the run and the smallest configuration that shows this, without secrets."
	)
	reporter := triage.User{Login: "ada"}
	catalog, err := classifiers.New(classifiers.Definition{
		ID: "slow-queue", Title: "Slow queue", Needs: []string{"plan"},
		Rules: []classifiers.Rule{{When: classifiers.Condition{Words: []string{"sluggish"}}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		issue  triage.Issue
		lookup triage.Lookup
		want   string
	}{
		"nothing given":     {issue: triage.Issue{Body: "My queue does not work."}, want: askVersion + ", " + askRest},
		"only a version":    {issue: triage.Issue{Body: version + "My queue does not work."}, want: "Please add " + askRest},
		"only an error":     {issue: triage.Issue{Body: refusal}, want: askVersion + "."},
		"a crash, no trace": {issue: triage.Issue{Body: crash}, want: "Please add the stack trace (from the `panic:` line on)."},
		"a cut trace": {
			issue: triage.Issue{Body: version + "```\npanic: assignment to entry in nil map\n```"},
			want:  "Please add the stack trace (all that follows the `panic:` line).",
		},
		"the repository's class": {
			issue: triage.Issue{Body: "It is sluggish.\n\n" + refusal},
			want:  askVersion + " and this resource's part of `terraform plan`.",
		},
		"an error only in the title": {
			issue: triage.Issue{Title: "Error: Provider produced inconsistent result after apply", Body: version},
			want:  "Please add the output of the run.",
		},
		"an error that is not shown": {issue: triage.Issue{Body: queue + "It errors out."}, want: askVersion + " and the output of the run."},
		"a diff that is not shown": {
			issue: triage.Issue{Title: "Perpetual diff in acme_queue", Body: queue},
			want:  askVersion + " and this resource's part of `terraform plan`.",
		},

		"an error in the title, and a log": {
			issue: triage.Issue{Title: "Error: Provider produced inconsistent result after apply", Body: version + "```\nInitializing provider plugins...\n```"},
		},
		"all but a version":            {issue: triage.Issue{Body: queue + refusal}},
		"an error of the language":     {issue: triage.Issue{Body: "```\nError: Unsupported block type\n\nBlocks of type \"backend\" are not expected here.\n```"}},
		"a failing test":               {issue: triage.Issue{Title: "Failing test: TestAccQueue", Body: refusal}},
		"a ticket for work":            {issue: triage.Issue{Title: "Update IDs to match the import formats", Body: "Importing an ID should be possible."}},
		"a remark on behaviour":        {issue: triage.Issue{Body: queue + "Zero means forever. I expected an error."}},
		"a setting of the schema":      {issue: triage.Issue{Body: "It is a bug that `ttl` is ForceNew."}},
		"a fault of design":            {issue: triage.Issue{Body: "Queues need a mutex.\n\n" + refusal}},
		"a validator's limit":          {issue: triage.Issue{Body: "```\nError: expected ttl to be in the range (1 - 60), got 90\n```"}},
		"a reporter who read the code": {issue: triage.Issue{Body: "See queue.go.\n\n" + refusal}},
		"a version and the argument":   {issue: triage.Issue{Body: version + "My queue does not work."}, lookup: triage.Lookup{Attributes: []string{"ttl"}}},
		"the argument, and no class":   {issue: triage.Issue{Body: "My queue does not work."}, lookup: triage.Lookup{Attributes: []string{"ttl"}}},
		"how it ought to work":         {issue: triage.Issue{Title: "A rename should not fail", Body: version}},
		"the docs' example":            {issue: triage.Issue{Body: version + "The example from the docs does not work."}},
		"a trace linked in the form":   {issue: triage.Issue{Body: crash + "\n\n### Panic Output\n\nThe trace: https://example.com/1"}},
		"a finding that explains it":   {issue: triage.Issue{Body: refusal}, lookup: triage.Lookup{Findings: []triage.Finding{{}}}},
		"enough":                       {issue: triage.Issue{Body: version + refusal}},
		"an error in prose":            {issue: triage.Issue{Body: version + "It fails with `the queue is not ready`."}},
		"a linked trace":               {issue: triage.Issue{Body: crash + "\nhttps://gist.github.com/ada/1"}},
		"a version in a reply":         {issue: triage.Issue{Body: refusal, Comments: []triage.Comment{{Author: reporter, Body: version}}}},
		"a range that fits":            {issue: triage.Issue{Body: refusal}, lookup: triage.Lookup{Releases: &triage.ReleaseRange{}}},
		"an answer":                    {issue: triage.Issue{Body: refusal}, lookup: triage.Lookup{Findings: []triage.Finding{{Effect: triage.Answers}}}},
		"a possible fix":               {issue: triage.Issue{Body: crash}, lookup: triage.Lookup{Pulls: []triage.Pull{{Number: 7, Relation: triage.Fix}}}},
		"a known duplicate":            {issue: triage.Issue{Body: refusal, Verdicts: triage.Verdicts{DuplicateOf: 2}}},
		"a feature":                    {issue: triage.Issue{Body: "My queue does not work.", Type: "Feature"}},
		"no failure":                   {issue: triage.Issue{Body: "Thank you for a fine year."}},
		"a maintainer's note":          {issue: triage.Issue{Body: refusal, Author: triage.User{Maintainer: true}}},
	} {
		test.issue.Author.Login = reporter.Login
		analyzer := triage.Analyzer{Repo: "acme/terraform-provider-acme", Classifier: catalog, Source: fixedLookup(test.lookup)}
		if got := analyzer.Triage(t.Context(), analyzer.Read(test.issue, time.Time{}), time.Time{}).Request; got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
