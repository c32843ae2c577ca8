package similar

import (
	"slices"
	"strings"
)

// stockPhrases are what Terraform prints, or people write, for every bug of a
// class. The class already counts, and as words they would make two crashes with
// one generic title look like one bug. Each is under its first word.
var stockPhrases = indexPhrases(
	"produced inconsistent result after apply", "produced inconsistent final plan", "produced invalid plan",
	"inconsistent result after apply", "inconsistent result", "inconsistent final plan", "invalid plan",
	"returned invalid result object after apply", "value conversion error",
	"produced an unexpected new value", "produced an invalid new value", "planned an invalid value",
	"root resource was present", "root object was present", "but now absent",
	"when applying changes to", "when expanding the plan for", "to include new values learned so far during apply",
	"should be reported in the provider s own issue tracker", "should be reported to the provider developer",
	"registry terraform io", "registry opentofu org",
	"plugin did not respond", "plugin crashed", "plugin error", "request cancelled", "request canceled",
	"plugin encountered an error and failed to respond to the plugin", "plugin logs may contain more details",
	"rpc error code unavailable desc", "transport is closing", "connection is shut down", "stack trace from the",
	"runtime error", "invalid memory address", "nil pointer dereference", "signal sigsegv segmentation violation",
	"x4 exe", "x5 exe", "x4", "x5",
	"perpetual diff", "permanent diff", "perma diff", "perma diffs", "permadiff",
	"forces new resource", "forces replacement", "must be replaced", "will be updated in place",
	"terraform apply", "terraform plan",
)

func indexPhrases(phrases ...string) map[string][][]string {
	index := map[string][][]string{}
	for _, phrase := range phrases {
		words := strings.Fields(phrase)
		index[words[0]] = append(index[words[0]], words)
	}
	return index
}

// blankStockPhrases empties their words, in place.
func blankStockPhrases(words []string) {
	for i, word := range words {
		for _, phrase := range stockPhrases[word] {
			if run := first(words[i:], len(phrase)); slices.Equal(run, phrase) {
				clear(run)
				break
			}
		}
	}
}
