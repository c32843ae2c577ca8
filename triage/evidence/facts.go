// Package evidence turns the text of an issue into facts: diagnostics, plan
// diffs, panics, versions and configuration. It judges nothing and does no I/O.
package evidence

import "github.com/tftriage/tftriage/triage/ctytext"

// Source is the text to read.
type Source struct {
	// Repo is OWNER/NAME, or empty. It says which provider or module is the subject.
	Repo  string
	Title string
	Body  string
	// Replies are the reporter's own later comments, which can supply missing facts.
	Replies []string
}

// Kind is what an issue asks of the maintainers.
type Kind string

// The kinds of issue.
const (
	Bug      Kind = "bug"
	Feature  Kind = "feature"
	Question Kind = "question"
	Docs     Kind = "docs"
)

// Facts is all that a Source says. Lists are best first unless noted. Resources,
// attributes, versions, error codes and frames are checked identifiers, safe to
// repeat. Fields marked "pasted" can hold secrets and never reach a comment.
type Facts struct {
	Kind Kind
	// Provider is the short name of the provider at issue, such as "acme".
	Provider string
	// Resources are the resource or data source types at fault.
	Resources []string
	// Attributes are dotted paths without indexes or map keys.
	Attributes []string
	Versions   Versions

	// Diagnostics, Changes, Panics and Config are in the order of the text.
	Diagnostics []Diagnostic
	Changes     []PlanChange
	Panics      []Panic
	Config      []Block
	// Values are the body's top-level cty expressions, repeats included (pasted).
	Values []ctytext.Value

	// Title is the repaired title (pasted).
	Title string
	// Prose is the reporter's own words, without the issue form's boilerplate (pasted).
	Prose string
	// Output is tool output after repair, recognised or not (pasted).
	Output string
	// LinksOutput reports a screenshot, attachment or gist, which is never fetched.
	LinksOutput bool
	// Credentials names each kind of credential that seems live, never its text.
	Credentials []string
}

// Versions are exact versions, without a leading "v".
type Versions struct {
	Core     []string `json:"core"`
	Provider []string `json:"provider"`
	Module   []string `json:"module"`
	// LastGood is the newest provider or module version said to work.
	LastGood string `json:"last_good"`
	// Tool is "Terraform", "OpenTofu", or empty when the text does not tell.
	Tool string `json:"-"`
}

// Diagnostic is one error or tolerated warning, with one problem.
type Diagnostic struct {
	// Summary and Detail are unwrapped (pasted).
	Summary, Detail string
	// Tolerated marks a log line about a fault that did not stop the run.
	Tolerated bool
	// Address is the resource's address without instance keys.
	Address   string
	Resource  string
	Provider  string
	Attribute string
	Problem   Problem
	// Values are those that the problem prints, in order (pasted).
	Values []ctytext.Value
	// Differences compares Values when both sides were printed.
	Differences []ctytext.Difference
	// Codes are the remote API's error codes, and Status its HTTP status or 0.
	Codes  []string
	Status int
}

// Problem is the kind of fault that a diagnostic's detail describes, such as a
// set element that does not correlate.
type Problem string

// PlanChange is one resource in a pasted plan.
type PlanChange struct {
	Address  string
	Resource string
	// Action is "create", "update", "replace", "delete" or "read".
	Action     string
	Attributes []AttributeChange
}

// AttributeChange is one changed attribute or block in a plan.
type AttributeChange struct {
	Path              string
	Change            ctytext.Change
	ForcesReplacement bool
}

// Panic is a Go panic with its stack trace, if one was pasted.
type Panic struct {
	// Message follows "panic: " (pasted).
	Message string
	// Frame is the topmost frame in the provider's own code, or the zero Frame.
	Frame Frame
}

// Frame is one call in a stack trace.
type Frame struct {
	// Function has no package path: "flattenRules" or "(*ZoneResource).Read".
	Function string
	// File is relative to the provider's repository where the trace tells.
	File string
	Line int
}

// Block is a top-level block of pasted configuration.
type Block struct {
	// Mode is "resource", "data" or "module".
	Mode       string
	Type, Name string
	// Arguments include those of nested blocks, under dotted paths.
	Arguments []Argument
}

// Argument is one assignment in a Block.
type Argument struct {
	Path string
	// Expression is the right-hand side as written (pasted).
	Expression string
}
