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
	// Type is the name of GitHub's issue type, such as "Bug", or empty. A name that
	// tells the kind of issue decides it.
	Type string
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
	// OfModule reports that the repository holds a module, and not a provider.
	OfModule bool
	// Resources are the resource or data source types at fault.
	Resources []string
	// Attributes are dotted paths without indexes or map keys.
	Attributes []string
	// AttributesGuessed reports that Attributes come from the reporter's words,
	// since no error or plan names one.
	AttributesGuessed bool
	Versions          Versions

	// Diagnostics, Changes, Panics and Config are in the order of the text.
	// An error that was pasted twice is listed once.
	Diagnostics []Diagnostic
	Changes     []PlanChange
	Panics      []Panic
	Config      []Block
	// Values are the body's top-level cty expressions, repeats included (pasted).
	// Their offsets count from the start of the unwrapped passage.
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

// OwnVersions returns the reported versions of the repository's own product: its
// provider's or its module's.
func (f Facts) OwnVersions() []string {
	if f.OfModule {
		return f.Versions.Module
	}
	return f.Versions.Provider
}

// Versions are exact versions, without a leading "v".
type Versions struct {
	Core     []string `json:"core"`
	Provider []string `json:"provider"`
	Module   []string `json:"module"`
	// Constraint is what the issue requires of the provider's version, such as "~> 4.84.0" or
	// ">= 2.0, < 3.0". It is valid and safe to repeat. An exact pin counts as a version instead.
	Constraint string `json:"-"`
	// LastGood is the newest provider or module version said to work.
	LastGood string `json:"last_good"`
	// LastGoodIsModule reports that LastGood is the module's, and not the provider's.
	LastGoodIsModule bool `json:"-"`
	// Tool is "Terraform", "OpenTofu", or empty when the text does not tell.
	Tool string `json:"-"`
}

// Diagnostic is one error or tolerated warning, with one problem.
type Diagnostic struct {
	// Summary and Detail are unwrapped, each onto one line (pasted). Where only a
	// well-known detail was pasted, Summary is the one that Terraform prints above it.
	Summary, Detail string
	// Tolerated marks a log line about a fault that did not stop the run.
	Tolerated bool
	// InTitle marks a diagnostic that only the title quotes.
	InTitle bool
	// InProviderBlock marks an error in a provider's own configuration.
	InProviderBlock bool
	// Address is the resource's address without instance keys. It is empty if the
	// text gives none, or if a name in it looks like a key or an ID.
	Address string
	// KeyedAddress is Address with [KEY] where each instance key or index stood. It is
	// empty if there was none.
	KeyedAddress string
	Resource     string
	Provider     string
	Attribute    string
	Problem      Problem
	// Values are those that the problem prints, in order (pasted).
	Values []ctytext.Value
	// Differences compares Values when both sides were printed.
	Differences []ctytext.Difference
	// Codes are the remote API's error codes, and Status its HTTP status or 0.
	Codes  []string
	Status int
}

// PlanChange is one resource in a pasted plan.
type PlanChange struct {
	// Address and KeyedAddress are as in a Diagnostic. Resource is empty for a fragment of a diff.
	Address      string
	KeyedAddress string
	Resource     string
	// Action is "create", "update", "replace", "delete" or "read".
	Action     string
	Attributes []AttributeChange
	// Tainted marks a replacement that an earlier failure or the user asked for.
	Tainted bool
	// Drift marks a change that Terraform reports as made outside of it.
	Drift bool
}

// AttributeChange is one changed attribute or block in a plan.
type AttributeChange struct {
	Path string
	// Action is "add", "remove" or "update", as the plan would do it.
	Action string
	// Change is ServerDefault for what only the remote object has, and
	// UnknownAtPlan for "(known after apply)".
	Change            ctytext.Change
	ForcesReplacement bool
	// Edited marks a change from one known value to an unlike one, as when a user edits the
	// configuration. It is not set where either side is null, empty, hidden or known after
	// apply, nor where the two differ only in form, such as letter case.
	Edited bool
	// Set is the path of the set in which the plan removes an element and adds one that differs
	// only in Path. It is empty for any other change. ignore_changes cannot reach into a set.
	Set string
	// Rewritten marks a set whose elements the plan removes and adds whole, when they differ in
	// several fields or in none that it shows.
	Rewritten bool
	// Block marks a nested block that is added or removed whole.
	Block bool
	// Inside marks a change at some place, not recorded, within a map, an object or a document.
	Inside bool
	// Sensitive marks a change whose values the plan hides.
	Sensitive bool
}

// Panic is a Go panic with its stack trace, if one was pasted.
type Panic struct {
	// Message follows "panic: " (pasted).
	Message string
	// Frame is the topmost frame in the provider's own code, or the zero Frame.
	Frame Frame
	// Callers are the provider's own frames below Frame, innermost first. Nil if there are none.
	Callers *Stack
}

// Stack is a run of calls. A Panic holds it by pointer, so that panics stay comparable.
type Stack struct {
	Frames []Frame
}

// Frame is one call in a stack trace.
type Frame struct {
	// Function has no package path: "flattenRules" or "(*ZoneResource).Read". Where the
	// trace was cut inside the name, it is the name's beginning, and File is empty.
	Function string
	// File is relative to the provider's repository where the trace tells.
	File string
	Line int
}

// Block is a top-level block of pasted configuration (pasted).
type Block struct {
	// Mode is "resource", "data", "module" or "provider". The last two have no Type.
	Mode       string
	Type, Name string
	// Arguments include those of nested blocks, under dotted paths.
	Arguments []Argument
	// Blocks are the dotted paths of the nested blocks, dynamic ones included.
	Blocks []string
}

// Argument is one assignment in a Block.
type Argument struct {
	Path string
	// Expression is the right-hand side as written (pasted).
	Expression string
}
