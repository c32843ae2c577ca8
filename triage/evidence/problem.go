package evidence

import "strings"

// Problem is the kind of fault that a diagnostic's detail describes, such as a
// set element that does not correlate. It is empty for any other error.
type Problem string

// The problems that Terraform's own checks report. The class catalog refers to these names.
const (
	// Between plan and apply.
	ValueChanged      Problem = "value-changed"       // was V, but now V
	BecameNull        Problem = "became-null"         // was V, but now null
	WasNull           Problem = "was-null"            // was null, but now V
	BecameUnknown     Problem = "became-unknown"      // was known, but now unknown
	SetElement        Problem = "set-element"         // set element V does not correlate
	ElementAppeared   Problem = "element-appeared"    // new element K has appeared
	ElementVanished   Problem = "element-vanished"    // element K has vanished
	BlockCount        Problem = "block-count"         // block count changed, or disagrees with the configuration
	LengthChanged     Problem = "length-changed"      // length changed from N to N
	SensitiveValue    Problem = "sensitive-value"     // the values are hidden
	RootAbsent        Problem = "root-absent"         // was present, but now absent
	RootPresent       Problem = "root-present"        // was absent, but now present
	ActionChanged     Problem = "action-changed"      // changed the planned action
	WrongType         Problem = "wrong-type"          // wrong final value type
	UnknownAfterApply Problem = "unknown-after-apply" // still indicated an unknown value
	DiffMismatch      Problem = "diff-mismatch"       // 0.11: diffs didn't match during apply

	// Between state and a later read.
	IdentityChanged Problem = "identity-changed" // returned a different identity
	IdentityUnset   Problem = "identity-unset"   // the same, where the stored one is all null

	// Between configuration and plan.
	NonComputed      Problem = "non-computed"      // planned value V for a non-computed attribute
	ConfigMismatch   Problem = "config-mismatch"   // planned value V does not match config value V
	PlannedExistence Problem = "planned-existence" // planned for existence but config wants absence
	PlannedAbsence   Problem = "planned-absence"   // planned for absence but config wants existence
	MissingPath      Problem = "missing-path"      // "requires replacement" for a non-existent attribute path
	WriteOnly        Problem = "write-only"        // a write-only attribute has a value

	// Inside the provider.
	ReceivedNull    Problem = "received-null"    // the target type cannot handle null values
	ReceivedUnknown Problem = "received-unknown" // the target type cannot handle unknown values
	InvalidAddress  Problem = "invalid-address"  // Invalid address to set

	// Between configuration and schema.
	UnsupportedArgument  Problem = "unsupported-argument"
	UnsupportedBlock     Problem = "unsupported-block"
	UnsupportedAttribute Problem = "unsupported-attribute"
	UnsupportedResource  Problem = "unsupported-resource"
	UnsupportedInput     Problem = "unsupported-input" // an argument of a module block
	MissingArgument      Problem = "missing-argument"
	NotOneOf             Problem = "not-one-of"   // expected A to be one of
	OutOfRange           Problem = "out-of-range" // expected A to be in the range
)

// wording ties a phrase to the problem that it states.
type wording struct {
	phrase  string
	problem Problem
}

// consistencyWordings are the ends of Terraform's consistency errors. The first match wins.
var consistencyWordings = []wording{
	{"set element", SetElement},
	{"does not correlate", SetElement},
	{"changed the planned action", ActionChanged},
	{"still indicated an unknown value", UnknownAfterApply},
	{"non-existent attribute path", MissingPath},
	{"was present, but now absent", RootAbsent},
	{"was absent, but now present", RootPresent},
	{"was known, but now unknown", BecameUnknown},
	{"inconsistent values for sensitive", SensitiveValue},
	{"was null, but now", WasNull},
	{"but now null", BecameNull},
	{"but now", ValueChanged},
	{"has appeared", ElementAppeared},
	{"has vanished", ElementVanished},
	{"block count", BlockCount},
	{"block set length changed", BlockCount},
	{"disagrees with count in config", BlockCount},
	{"length changed from", LengthChanged},
	{"wrong final value type", WrongType},
	{"does not conform to planning placeholder", WrongType},
	{"null block value after apply", BecameNull},
	{"write-only attribute", WriteOnly},
	{"non-computed", NonComputed},
	{"does not match config value", ConfigMismatch},
	{"planned unknown", ConfigMismatch},
	{"for unknown dynamic block", ConfigMismatch},
	{"must be empty", ConfigMismatch},
	{"must not be unknown itself", ConfigMismatch},
	{"planned for existence", PlannedExistence},
	{"from plan is not present in config", PlannedExistence},
	{"planned for absence", PlannedAbsence},
	{"from config is not present in plan", PlannedAbsence},
	{": was ", ValueChanged}, // cut off before "but now"
}

// otherWordings are the problems of every other error.
var otherWordings = []wording{
	{"diffs didn't match during apply", DiffMismatch},
	{"Received null value", ReceivedNull},
	{"Received unknown value", ReceivedUnknown},
	{"Invalid address to set", InvalidAddress},
	{"Unsupported argument", UnsupportedArgument},
	{"invalid or unknown key", UnsupportedArgument},
	{"Unsupported block type", UnsupportedBlock},
	{"Unsupported attribute", UnsupportedAttribute},
	{"Invalid resource type", UnsupportedResource},
	{"Invalid data source", UnsupportedResource},
	{"doesn't support resource", UnsupportedResource},
	{"Missing required argument", MissingArgument},
	{"required field is not set", MissingArgument},
	{"to be one of", NotOneOf},
	{"value must be one of", NotOneOf},
	{"to be in the range", OutOfRange},
	{"to be at least", OutOfRange},
	{"to be at most", OutOfRange},
	{"must be between", OutOfRange},
}

// identityProblem reads the two identities that an error prints, if it does.
func identityProblem(detail string) Problem {
	stored, _, found := strings.Cut(after(head(detail, maxMessage), "Current Identity:"), "New Identity:")
	switch {
	case !found:
		return ""
	case containsAny(stored, "cty.NullVal(", "<null>") && !containsAny(stored, "cty.StringVal(", `<"`):
		return IdentityUnset
	}
	return IdentityChanged
}

func problemIn(text string, wordings []wording) Problem {
	for _, w := range wordings {
		if strings.Contains(text, w.phrase) {
			return w.problem
		}
	}
	return ""
}
