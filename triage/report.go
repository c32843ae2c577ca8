package triage

import (
	"time"

	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Report is the result of triaging one issue. Lists are best first.
//
// A Reason, like all other prose in a Report, is Markdown in the bot's own
// words. It holds nothing of a user's but checked identifiers, in code spans.
type Report struct {
	Number      int               `json:"number"`
	Kind        evidence.Kind     `json:"kind"`
	Classes     []Class           `json:"classes"`
	Resources   []string          `json:"resources"`
	Attributes  []string          `json:"attributes"`
	Versions    evidence.Versions `json:"versions"`
	Values      []ctytext.Value   `json:"values"`
	Duplicates  []Match           `json:"duplicates"`
	Related     []Match           `json:"related"`
	Pulls       []Pull            `json:"pulls"`
	Labels      []string          `json:"labels"`
	Workarounds []Workaround      `json:"workarounds"`
	// ThreadWorkaround is what helped in a matching thread.
	ThreadWorkaround *ThreadWorkaround `json:"thread_workaround,omitempty"`
	// Findings are what the provider's schema and docs say of the report.
	Findings []Finding `json:"findings"`
	// Releases fit the paste, when the issue names no exact version.
	Releases *ReleaseRange `json:"releases,omitempty"`
	// Operation is the step that failed, where the provider's code tells.
	Operation string `json:"operation,omitempty"`
	// ErrorSite is the line that raised the pasted error, at the reporter's release.
	ErrorSite *SourceLine `json:"error_site,omitempty"`
	// CrashSite is the panic's top frame at the reporter's release.
	CrashSite *SourceLine `json:"crash_site,omitempty"`
	// LowMinimum is set when a module allows a provider that is too old for it.
	LowMinimum *LowMinimum `json:"low_minimum,omitempty"`
	// Request asks, in one sentence, for all that a bug report lacks.
	Request string `json:"request,omitempty"`
	// Comment is the Markdown to post, or empty when there is nothing to add.
	Comment string `json:"comment"`

	// Facts is the evidence that the rest was drawn from.
	Facts evidence.Facts `json:"-"`
	// Lookup is all that the Source said.
	Lookup Lookup `json:"-"`
	// Withdrawn reports that a maintainer withdrew the analysis.
	Withdrawn bool `json:"-"`
	// Faults are the errors of optional parts, whose findings are missing.
	Faults []error `json:"-"`
}

// Basis says who made a finding. The zero value means the bot's rules.
type Basis string

// Findings that the rules did not make.
const (
	ByMaintainer Basis = "maintainer"
	ByModel      Basis = "model"
)

// Class is a bug class that fits an issue, with its advice filled in.
type Class struct {
	ID string `json:"id"`
	// Reason is a sentence or two of evidence: "The provider planned one string
	// and read back another. They differ only in letter case."
	Reason  string `json:"reason"`
	Variant string `json:"variant,omitempty"`
	Basis   Basis  `json:"basis,omitempty"`

	// Title heads the comment: "Provider produced inconsistent result".
	Title string `json:"-"`
	// Resource and Attribute locate this finding, where its own evidence does.
	Resource, Attribute string `json:"-"`
	// Labels are the catalog's own names.
	Labels      []string     `json:"-"`
	Workarounds []Workaround `json:"-"`
	// Hint is for whoever fixes the provider.
	Hint string `json:"-"`
	// Request asks for the one fact that this class needs and the issue lacks.
	Request string `json:"-"`
	// Needs are the facts that its reports should have: "plan", "stack-trace".
	Needs []string `json:"-"`
	// Traits say how the class's reports behave, and Symptom is how its fixes are
	// described: "a crash", as in "a fix for a crash".
	Traits  []Trait `json:"-"`
	Symptom string  `json:"-"`
	// Custom marks a repository's own class or known issue.
	Custom bool `json:"-"`
	// Inherited marks a class that a maintainer set on a duplicate.
	Inherited bool `json:"-"`
}

// Trait is a property of a class that the search for duplicates and the digest use.
type Trait string

// The traits of a class.
const (
	// Defect is seldom the user's doing, and rare for any one resource.
	Defect Trait = "defect"
	// ManyCauses has errors that come word for word from unrelated causes.
	ManyCauses Trait = "many-causes"
	// UnwantedDiff is a planned change that nobody made. One bug can show as any such class.
	UnwantedDiff Trait = "unwanted-diff"
	// MissingFeature is how a missing feature fails, so a request can be the same issue.
	MissingFeature Trait = "missing-feature"
	// DescribedAlike has reports that read alike whatever the bug.
	DescribedAlike Trait = "described-alike"
	// ReleaseWide hits every user of a release, whatever their resources.
	ReleaseWide Trait = "release-wide"
	// Urgent can least wait for a maintainer.
	Urgent Trait = "urgent"
)

// Workaround is advice from the catalog. Text includes any risk that it carries.
type Workaround struct {
	ID   string `json:"id"`
	Text string `json:"text"`

	// Specific marks advice that is worth a comment by itself: it is proven, its preconditions
	// are known to hold, and it answers a diagnosis from the pasted values, plan or configuration.
	Specific bool `json:"-"`
}

// State is how an issue stood at the time of triage.
type State string

// The states of a matched issue. Closed does not mean fixed.
const (
	Open       State = "open"
	Closed     State = "closed"
	NotPlanned State = "not_planned"
	Stale      State = "stale"
)

// Match is an earlier issue that resembles the one in hand.
type Match struct {
	Number int `json:"number"`
	// Reason is a phrase: "same resource, attribute and kind of change".
	Reason string `json:"reason"`
	State  State  `json:"state,omitempty"`
	Basis  Basis  `json:"basis,omitempty"`
	// Rule names the rule that called it a duplicate.
	Rule string `json:"rule,omitempty"`
	// FixedBy and FixedIn are the pull request and release that fixed it, if known.
	FixedBy int    `json:"fixed_by,omitempty"`
	FixedIn string `json:"fixed_in,omitempty"`
	// Regression marks the same bug, fixed at or before the reporter's version.
	Regression bool `json:"regression,omitempty"`

	// FixBasis is ByMaintainer when FixedBy comes from a verdict.
	FixBasis Basis `json:"-"`
	// Borderline marks a related issue that nothing contradicts and that falls
	// just short of a duplicate.
	Borderline bool `json:"-"`
	// Loose marks a related issue that shares only words, a stock error, a resource, a class or a release.
	// A comment leaves it out.
	Loose bool `json:"-"`
}

// ThreadWorkaround points to a comment, in the same repository, that offers a workaround.
type ThreadWorkaround struct {
	Issue     int       `json:"issue"`
	CommentID int64     `json:"comment_id"`
	Date      time.Time `json:"date"`
	// Reason is a phrase: "written by a maintainer".
	Reason string `json:"reason"`
}

// Relation is what a pull request has to do with an issue.
type Relation string

// The relations of a pull request.
const (
	Fix        Relation = "fix"
	Cause      Relation = "cause"
	Introduced Relation = "introduced"
	OpenPull   Relation = "open"
	Background Relation = "history"
)

// Pull is a pull request that bears on an issue.
type Pull struct {
	Number   int      `json:"number"`
	Relation Relation `json:"relation"`
	// Release is the first release that has it, or empty when there is none yet.
	Release string `json:"release"`
	// Reason continues "#812 ...": "changed how `ttl_policy` is compared".
	Reason string `json:"reason"`
	// Repo is OWNER/NAME for a pull request of an upstream provider.
	Repo  string `json:"repo,omitempty"`
	Basis Basis  `json:"basis,omitempty"`
	// Rule names the rule behind a claim. Background has none.
	Rule string `json:"rule,omitempty"`
	// Hash names the commit of a change that has no pull request, and so the Number 0.
	Hash string `json:"hash,omitempty"`
	// Subject is the merged commit's, in its author's words: escape it before showing it.
	Subject string `json:"subject,omitempty"`
	// Removed marks an Introduced pull request that took the thing away.
	Removed bool `json:"removed,omitempty"`

	// Inherited marks a fix that a maintainer recorded on a duplicate. It may not be merged yet.
	Inherited bool `json:"-"`
	// NoCode marks a merged change to a provider that left its code alone, as one to its docs or tests does.
	NoCode bool `json:"-"`
}

// SourceLine is a line of a provider's code at a release.
type SourceLine struct {
	// Repo is OWNER/NAME for an upstream provider.
	Repo string `json:"repo,omitempty"`
	Tag  string `json:"tag"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Function holds the line: "flattenRules" or "Zone.Read".
	Function string `json:"function,omitempty"`
	// Code is the line itself, in the provider's words, or empty if it is long. Escape it before showing it.
	Code string `json:"code,omitempty"`
	// Trigger is, for an error's line, the call that failed or the "if" that held. It is empty
	// if neither is directly above the line. Escape it before showing it.
	Trigger string `json:"-"`
}

// LowMinimum describes a module whose required_providers allows too old a provider.
type LowMinimum struct {
	Provider string `json:"provider"`
	// Allowed is the module's constraint, and Needed the release that it requires.
	Allowed string `json:"allowed"`
	Needed  string `json:"needed"`
}
