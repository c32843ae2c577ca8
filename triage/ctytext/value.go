// Package ctytext reads the values that Terraform prints in Go syntax, such as
// cty.StringVal("a"), and says how two of them differ.
//
// Reporters cut these values off and edit them by hand, so the parser never gives
// up: it leaves out what it cannot read and marks the result incomplete. A capsule
// becomes an opaque value, and a mark becomes its printed text. To keep the cost
// linear, a set of over 64 elements, or one that holds many more sets, becomes a list.
package ctytext

import "github.com/zclconf/go-cty/cty"

// Value is one top-level expression found in a text.
type Value struct {
	// Text is the expression as it was printed, on one line.
	Text string `json:"go"`
	// Complete is false for a cut-off or hand-edited expression.
	Complete bool `json:"complete"`
	// Value holds what could be read, which is cty.NilVal if nothing could.
	Value cty.Value `json:"-"`
	// Start and End are the expression's byte offsets in the text.
	Start, End int `json:"-"`
}

// Change is the way in which two values differ.
type Change string

// The kinds of change. Classes and duplicate matching refer to these names.
const (
	LetterCase     Change = "letter-case"
	WhiteSpace     Change = "white-space"
	NullVsEmpty    Change = "null-vs-empty"
	Order          Change = "order"
	EquivalentJSON Change = "equivalent-json"
	NumberFormat   Change = "number-format"
	TimeFormat     Change = "time-format"
	UnknownAtPlan  Change = "unknown-at-plan"
	ServerDefault  Change = "server-default"
	Different      Change = "different"
)

// Difference is one place where two values differ.
type Difference struct {
	// Path holds attribute names below the compared value, joined by dots, with
	// no indexes or map keys. It is empty for the value itself.
	Path   string
	Change Change
}
