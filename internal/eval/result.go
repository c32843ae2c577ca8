package eval

// format marks a Result's JSON, and changes if an older one can no longer be compared.
const format = "tftriage-eval/1"

// Result is one run. Its JSON can be the baseline of a later one.
type Result struct {
	Format string     `json:"format"`
	Repo   string     `json:"repo"`
	Truth  TruthCount `json:"truth"`
	// Notes say what could not be measured, and why.
	Notes []string `json:"notes"`
	// Kinds has a total for each kind of claim, and Rules a row for each rule and kind with a claim.
	Kinds []Score `json:"kinds"`
	Rules []Score `json:"rules"`
	// Filings has the claims of fixes and requests, by how the issue was filed.
	Filings []FilingScore `json:"filings"`
	// Unused are the rules that made no claim, and Off those that the settings silence.
	Unused []string `json:"unused"`
	Off    []string `json:"off"`
	// Comparison is nil without a baseline.
	Comparison *Comparison `json:"comparison,omitempty"`
	Cases      []Case      `json:"cases"`
}

// TruthCount says for how many issues the repository records each thing.
type TruthCount struct {
	Issues int `json:"issues"`
	// Ignored issues are those that the bot would leave alone. They are in no other count.
	Ignored    int `json:"ignored"`
	Duplicates int `json:"duplicates"`
	Labelled   int `json:"labelled"`
	Fixed      int `json:"fixed"`
	Caused     int `json:"caused"`
}

// Filing is how an issue is presented to the analyzer: as it was opened, or filed again at
// another time or version.
type Filing string

// The filings. All but the first are of fixed issues.
const (
	Opened       Filing = "opened"
	BeforeFix    Filing = "before-fix"
	AfterRelease Filing = "after-release"
	HasFix       Filing = "has-fix"
)

var filings = []Filing{Opened, BeforeFix, AfterRelease, HasFix}

// Kind is what a claim is about.
type Kind string

// The kinds of claim. A Request is to a feature request what a Fix is to a bug.
const (
	Duplicate Kind = "duplicate"
	Fix       Kind = "fix"
	Request   Kind = "request"
	Cause     Kind = "cause"
	Finding   Kind = "finding"
	Label     Kind = "label"
)

var kinds = []Kind{Duplicate, Fix, Request, Cause, Finding, Label}

// Verdict is what the truth says of a claim.
type Verdict string

// The verdicts.
const (
	Right    Verdict = "right"
	Wrong    Verdict = "wrong"
	Unjudged Verdict = "unjudged"
)

// Case is one filing of one issue.
type Case struct {
	Issue  int    `json:"issue"`
	Filing Filing `json:"filing"`
	// Answers holds what the bot could have found, where the repository records it.
	Answers map[Kind]string `json:"answers,omitempty"`
	Claims  []Claim         `json:"claims,omitempty"`
}

// Claim is one thing that the bot said.
type Claim struct {
	Kind Kind   `json:"kind"`
	Rule string `json:"rule"`
	// Target is "#812", a commit's short hash or a label. A finding has none.
	Target  string  `json:"target,omitempty"`
	Verdict Verdict `json:"verdict"`
	// Why is the evidence for the verdict.
	Why string `json:"why,omitempty"`
}
