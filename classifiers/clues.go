package classifiers

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// How much of a rule's weight counts, by where its evidence stands.
const (
	trustOutput = 1.0
	// trustLoose is for output that was not recognised as a diagnostic.
	trustLoose = 0.88
	// trustProse is for a rule's words below the title.
	trustProse = 0.9
	// trustTitled is for an error that was recognised in the title.
	trustTitled = 0.9
	// trustQuoted is for an error's words in the title, or in a sentence that tells of a failure.
	trustQuoted = 0.72
	// trustPassing is for those in any other sentence, such as "I have already created it".
	trustPassing = 0.52
	// trustContext is for a plan beside an error, which is mostly pasted as its context.
	trustContext = 0.55
	// trustTolerated names a class only by its surest rule: most debug logs have such lines.
	trustTolerated = 0.52
)

// clue is one thing that a rule can point to: an error, a panic, a resource in a
// plan, a line of other output, a sentence, or an overlap in the configuration.
type clue struct {
	shows []string
	hits  hits
	trust float64
	// proseOnly marks a clue that shows no failure, but at most tells of one.
	proseOnly bool
	// inProvider marks an error in a provider block.
	inProvider bool

	address, resource, attribute string
	// keyed is the address with [KEY] for each instance key, if it had any.
	keyed     string
	changes   []ctytext.Change
	problem   evidence.Problem
	status    int
	errorCode string
	blanks    ctytext.Blanks
	frame     evidence.Frame
	// rival is the other resource type of an overlap, and rivalAddress its block's address.
	rival, rivalAddress string
	// forcing holds the attributes that a plan marks as forcing replacement.
	forcing []string
	// rewritten marks a plan that removes and adds whole elements, with no one field to blame.
	rewritten bool
	// diagnostic is the error that the clue was made from, if any.
	diagnostic *evidence.Diagnostic
}

// isBare reports a clue that says nothing of where or how, such as a summary alone.
func (c *clue) isBare() bool {
	return c.resource == "" && c.attribute == "" && c.problem == "" && c.frame == evidence.Frame{}
}

func diagnosticClue(search *searcher, diagnostic evidence.Diagnostic) *clue {
	// The words inside printed values are the user's data, not the error's.
	detail, _, _ := strings.Cut(diagnostic.Detail, " cty.")
	c := &clue{
		shows:      []string{showsError},
		hits:       search.inOutput(diagnostic.Summary + " " + detail),
		trust:      trustOutput,
		address:    diagnostic.Address,
		keyed:      diagnostic.KeyedAddress,
		resource:   diagnostic.Resource,
		attribute:  diagnostic.Attribute,
		problem:    diagnostic.Problem,
		status:     diagnostic.Status,
		errorCode:  cmp.Or(diagnostic.Codes...),
		inProvider: diagnostic.InProviderBlock,
		diagnostic: &diagnostic,
	}
	switch {
	case diagnostic.Tolerated:
		c.shows, c.trust, c.proseOnly = []string{showsTolerated}, trustTolerated, true
	case diagnostic.InTitle:
		c.trust, c.proseOnly = trustTitled, true
	}
	// The codes of an RPC error come from the plugin protocol, not from the API.
	if diagnostic.Status >= 400 || c.errorCode != "" && c.errorCode != "Unavailable" && c.errorCode != "Canceled" {
		c.shows = append(c.shows, showsResponse)
	}
	for _, difference := range diagnostic.Differences {
		if !slices.Contains(c.changes, difference.Change) {
			c.changes = append(c.changes, difference.Change)
		}
	}
	switch values := diagnostic.Values; {
	case diagnostic.Problem == evidence.SetElement && len(values) > 0:
		if c.blanks = ctytext.FindBlanks(values[0].Value); len(c.blanks.Unknown) > 0 {
			c.changes = append(c.changes, ctytext.UnknownAtPlan)
		}
	case len(values) == 2 && slices.Contains(c.changes, ctytext.Different) && isTime(values[0]) && isTime(values[1]):
		c.changes = []ctytext.Change{otherTime}
	}
	return c
}

func isTime(printed ctytext.Value) bool {
	value, _ := printed.Value.Unmark()
	if value.Type() != cty.String || !value.IsKnown() || value.IsNull() {
		return false
	}
	_, err := time.Parse(time.RFC3339, value.AsString())
	return err == nil
}

// planClue describes a planned change by the attribute that best explains it.
func planClue(change evidence.PlanChange, atFault []string) *clue {
	c := &clue{shows: []string{change.Action}, trust: trustOutput, address: change.Address, keyed: change.KeyedAddress, resource: change.Resource}
	if len(change.Attributes) == 0 {
		return c
	}
	for _, attribute := range change.Attributes {
		if attribute.ForcesReplacement {
			c.forcing = append(c.forcing, attribute.Path)
		}
	}
	interest := func(attribute evidence.AttributeChange) (points int) {
		for i, telling := range []bool{
			attribute.Change != ctytext.Different && attribute.Change != "",
			len(atFault) > 0 && attribute.Path == atFault[0],
			attribute.Change != ctytext.UnknownAtPlan,
			attribute.ForcesReplacement,
		} {
			if telling {
				points += 1 << i
			}
		}
		return points
	}
	best := slices.MaxFunc(change.Attributes, func(a, b evidence.AttributeChange) int { return interest(a) - interest(b) })
	if change.Action == showsReplace && !best.ForcesReplacement {
		// The excerpt does not show what forces it.
		return c
	}
	c.attribute, c.rewritten = best.Path, best.Rewritten
	switch {
	case best.Sensitive:
		c.changes = []ctytext.Change{hiddenChange}
	case best.Block && best.Change == ctytext.ServerDefault:
		c.changes = []ctytext.Change{defaultBlock}
	default:
		c.changes = []ctytext.Change{best.Change}
	}
	return c
}
