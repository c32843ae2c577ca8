package classifiers

import (
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Definition is a bug class or a known issue, as written in YAML. Its sentences are
// Markdown, and may hold placeholders such as {attribute}.
type Definition struct {
	ID string `yaml:"id"`
	// Title heads the comment.
	Title   string   `yaml:"title"`
	Meaning string   `yaml:"meaning,omitempty"`
	Labels  []string `yaml:"labels,omitempty"`
	// Rules recognise the class. The weights of those that hold add up.
	Rules []Rule `yaml:"rules"`
	// Reason stands when no rule or variant gives a better one, as for prose alone.
	Reason string `yaml:"reason,omitempty"`
	// Variants adapt the advice. The first that holds is used.
	Variants    []Variant    `yaml:"variants,omitempty"`
	Workarounds []Workaround `yaml:"workarounds,omitempty"`
	// Hint is for whoever fixes the provider.
	Hint string `yaml:"hint,omitempty"`
	// Needs lists the facts to ask for. Only the first that is missing is asked for.
	Needs []string `yaml:"needs,omitempty"`
	// Traits guide the search for duplicates, and Symptom the search for fixes.
	Traits  []triage.Trait `yaml:"traits,omitempty" doc:"How its reports behave, for finding duplicates: defect, many-causes, unwanted-diff, missing-feature, described-alike, release-wide, urgent."`
	Symptom *Symptom       `yaml:"symptom,omitempty" doc:"How commits name the failure, for finding fixes."`
}

// Symptom is how commits and titles name a class's failure. One with only a name refers
// to the symptom that a built-in class defines under that name.
type Symptom struct {
	// Name continues "a fix for".
	Name string `yaml:"name" doc:"The name of a built-in class's symptom."`
	// Pattern is a regular expression for lower-case text. Only built-in classes have one.
	Pattern string `yaml:"pattern,omitempty" doc:"In built-in classes only: a regular expression for the symptom's words."`
	// CodeFix is a regular expression for the Go code that usually ends it.
	CodeFix string `yaml:"code_fix,omitempty" doc:"In built-in classes only: a regular expression for the code that usually ends it."`
	// SchemaFixes are the changes to an attribute's schema that usually end it.
	SchemaFixes []string `yaml:"schema_fixes,omitempty" doc:"In built-in classes only: the schema changes that usually end it."`
}

// Rule is one way to recognise a class.
type Rule struct {
	When Condition `yaml:"when"`
	// Weight is how sure this rule makes the class, from 1 to 100. A class needs
	// 50. Zero means 100, which outranks every built-in class.
	Weight int    `yaml:"weight,omitempty"`
	Reason string `yaml:"reason,omitempty"`
}

// Variant is a form of a class with advice of its own. What it leaves out comes
// from the class.
type Variant struct {
	ID string `yaml:"id"`
	// When lists alternatives: one of them must hold.
	When        []Condition  `yaml:"when"`
	Reason      string       `yaml:"reason,omitempty"`
	Workarounds []Workaround `yaml:"workarounds,omitempty"`
	Hint        string       `yaml:"hint,omitempty"`
}

// Workaround is an instruction that follows "Workaround:". One with only an ID
// refers to the workaround that is defined under that ID elsewhere.
type Workaround struct {
	ID   string `yaml:"id"`
	Text string `yaml:"text,omitempty"`
	// Proven marks advice that the lab carries out with real Terraform.
	Proven bool `yaml:"proven,omitempty"`
	// When says where the advice applies, and Then adds a sentence that applies more narrowly.
	When *Preconditions `yaml:"when,omitempty" doc:"Where the advice applies."`
	Then *FollowUp      `yaml:"then,omitempty" doc:"A further sentence, for when its own facts allow it."`
}

// Preconditions name facts such as "importable", which README.md lists.
type Preconditions struct {
	// Known facts must be shown to hold. Advice that can destroy something needs those.
	Known []string `yaml:"known,omitempty" doc:"Facts that the issue or the schema must show, such as importable."`
	// Assumed facts hold unless the issue or the schema shows otherwise.
	Assumed []string `yaml:"assumed,omitempty" doc:"Facts that the issue and the schema must not contradict."`
	// Unless holds phrases by which a reporter shows that they know this advice already.
	Unless []string `yaml:"unless,omitempty" doc:"Phrases, of which none is in the title or the reporter's own words."`
	// CoreVersion is a range. It holds when the issue names no version.
	CoreVersion string `yaml:"core_version,omitempty" doc:"The range of Terraform versions that have the command."`
}

// FollowUp is a workaround's last sentence.
type FollowUp struct {
	Text    string   `yaml:"text" doc:"A whole sentence."`
	Assumed []string `yaml:"assumed,omitempty" doc:"Facts that the issue and the schema must not contradict."`
}

// Condition holds when every field that is set holds. A list holds when any of its
// entries does.
type Condition struct {
	// Error, With and Without are phrases, all matched against one error.
	Error   []string           `yaml:"error,omitempty"`
	With    []string           `yaml:"with,omitempty"`
	Without []string           `yaml:"without,omitempty"`
	Problem []evidence.Problem `yaml:"problem,omitempty"`
	// Status is the HTTP status in that error.
	Status []int `yaml:"status,omitempty"`
	// Shows is the kind of evidence that was pasted.
	Shows []string `yaml:"shows,omitempty"`
	// Change is how the values of that error or plan differ.
	Change []ctytext.Change `yaml:"change,omitempty"`

	// Words and Unless are phrases, looked for in the title and the reporter's prose.
	Words  []string `yaml:"words,omitempty"`
	Unless []string `yaml:"unless,omitempty"`
	// Title holds phrases that count only in the title, where a word weighs more.
	Title []string `yaml:"title,omitempty"`

	// Resource and Attribute are globs. An attribute covers those nested in it.
	Resource  []string `yaml:"resource,omitempty"`
	Attribute []string `yaml:"attribute,omitempty"`
	// ProviderVersion and ModuleVersion are ranges such as ">= 2.4, < 2.6".
	ProviderVersion string `yaml:"provider_version,omitempty"`
	ModuleVersion   string `yaml:"module_version,omitempty"`
	// Class names built-in classes. One must fit, and this class then goes before it.
	Class []string `yaml:"class,omitempty"`

	// Overlap looks in the pasted configuration for two owners of one remote object.
	Overlap *Overlap `yaml:"overlap,omitempty"`
}

// Overlap describes how two resources can manage the same remote object.
type Overlap struct {
	// Inline maps TYPE.BLOCK to the resource types that manage the same thing. An
	// entry without a block is a resource that owns the whole list.
	Inline map[string][]string `yaml:"inline,omitempty"`
	// Identity holds globs for the arguments that name an object, and Scope for those
	// that say where it is. Two resources of one type overlap when they share an
	// Identity argument and can agree on all of both.
	Identity []string `yaml:"identity,omitempty"`
	Scope    []string `yaml:"scope,omitempty"`
}

// The kinds of pasted evidence.
const (
	showsError     = "error"
	showsResponse  = "api-response"
	showsTolerated = "tolerated"
	showsObeyed    = "obeyed-rule"
	showsInModule  = "in-module"
	showsPanic     = "panic"
	showsWait      = "wait"
	showsCreate    = "create"
	showsUpdate    = "update"
	showsReplace   = "replace"
	showsDelete    = "delete"
)

// The facts that a class may need for a diagnosis.
const (
	needsVersions      = "versions"
	needsError         = "error"
	needsPlan          = "plan"
	needsStackTrace    = "stack-trace"
	needsConfiguration = "configuration"
)

// Kinds of change that only the catalog tells apart.
const (
	// otherTime is two different moments, as timestamp() gives.
	otherTime ctytext.Change = "other-time"
	// defaultBlock is a whole block that only the remote object has.
	defaultBlock ctytext.Change = "default-block"
	// hiddenChange is a sensitive value.
	hiddenChange ctytext.Change = "hidden"
)
