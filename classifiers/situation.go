package classifiers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// situation is all that is known about the one failure that a class rests on.
type situation struct {
	*matchContext
	clue   *clue
	report *triage.Report
	run    evidence.Run
	// resource and attribute are the clue's, or else the issue's.
	resource, attribute string
	// message is the clue's error in lower case, and step the operation that failed.
	message, step string
	// lookup and schema are empty unless they are about this resource.
	lookup triage.Lookup
	schema triage.Schema
}

func newSituation(d *matchContext, lead *clue, report *triage.Report) *situation {
	s := &situation{matchContext: d, clue: lead, report: report}
	s.resource, s.attribute = d.place(lead)
	if lookup := report.Lookup; s.resource == "" || s.resource == lookup.Resource {
		s.resource, s.lookup = lookup.Resource, lookup
		if lookup.Schema != nil {
			s.schema = *lookup.Schema
		}
	}
	failure := evidence.Diagnostic{Address: lead.address, KeyedAddress: lead.keyed}
	if lead.diagnostic != nil {
		failure = *lead.diagnostic
	}
	s.message = strings.ToLower(failure.Summary + " " + failure.Detail)
	failure.Resource, failure.Attribute = s.resource, s.attribute
	s.run = d.Run(failure)
	// The provider's code outranks the text, but a create that fails in its closing read is a create.
	if s.step = cmp.Or(s.lookup.Operation, s.run.Step); s.step == "read" && s.run.Step != "" && s.run.Step != "plan" {
		s.step = s.run.Step
	}
	return s
}

// blocks are the pasted ones of the resource's type.
func (s *situation) blocks() []evidence.Block {
	return slices.DeleteFunc(slices.Clone(s.Config), func(b evidence.Block) bool { return b.Type == "" || b.Type != s.resource })
}

// place gives a clue's resource and attribute. The issue's own names stand in only when
// they are about the same resource.
func (d *matchContext) place(c *clue) (resource, attribute string) {
	if len(d.Resources) == 0 || c.resource == "" || c.resource == d.Resources[0] {
		return cmp.Or(c.resource, cmp.Or(d.Resources...)), cmp.Or(c.attribute, soundAttribute(d.Facts))
	}
	return c.resource, c.attribute
}

// soundAttribute is the attribute, unless it is a guess that the title does not bear out.
func soundAttribute(facts evidence.Facts) string {
	attribute := cmp.Or(facts.Attributes...)
	if facts.AttributesGuessed && (len(facts.Attributes) > 1 || !strings.Contains(facts.Title, attr.Leaf(attribute))) {
		return ""
	}
	return attribute
}
