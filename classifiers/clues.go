package classifiers

import (
	"cmp"
	"iter"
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
	// trustQuoted is for an error's words in any sentence.
	trustQuoted = 0.72
	// trustContext is for a plan beside an error, which is mostly pasted as its context.
	trustContext = 0.55
	// trustTolerated names a class only by its surest rule: most debug logs have such lines.
	trustTolerated = 0.52
)

// clue is one thing that a rule can point to: an error, a panic, a resource in a
// plan, a line of other output, a sentence, or an overlap in the configuration.
type clue struct {
	shows []Exhibit
	hits  hits
	trust float64
	// hearsay marks a clue that shows no failure, but at most tells of one.
	hearsay bool

	resource, attribute string
	changes             []ctytext.Change
	diagnostic          evidence.Diagnostic
	blanks              ctytext.Blanks
	frame               evidence.Frame
	// rival is the other resource type of an overlap.
	rival string
}

// dossier is an issue's facts, searched once for every phrase of the catalog.
type dossier struct {
	evidence.Facts
	clues        []*clue
	title, prose hits
	// fitting holds the classes found so far, for rules that build on one.
	fitting map[string]*finding
}

func newDossier(facts evidence.Facts, indexes []*phraseIndex) *dossier {
	d := &dossier{Facts: facts, fitting: map[string]*finding{}}
	search := &searcher{indexes: indexes}
	d.addErrors(search)
	for _, crash := range facts.Panics {
		d.clues = append(d.clues, &clue{
			shows: []Exhibit{showsPanic}, hits: search.inOutput(crash.Message), trust: trustOutput, frame: crash.Frame,
		})
	}
	failed := showsFailure(facts)
	for _, change := range facts.Changes {
		if !change.Tainted && !change.Drift {
			planned := planClue(change, facts.Attributes)
			if failed {
				planned.trust = trustContext
			}
			d.clues = append(d.clues, planned)
		}
	}
	// Among equal clues the first wins, so those about the resource at fault lead.
	slices.SortStableFunc(d.clues, func(a, b *clue) int { return cmp.Compare(d.distance(a), d.distance(b)) })

	d.title = d.addSentence(search, facts.Title)
	for sentence := range sentences(facts.Prose) {
		d.prose = d.prose.plus(d.addSentence(search, sentence)...)
	}
	return d
}

func (d *dossier) distance(c *clue) int {
	if c.resource == "" || len(d.Resources) == 0 || c.resource == d.Resources[0] {
		return 0
	}
	return 1
}

// addErrors reads the diagnostics. Only when none stopped the run does it read
// the rest of the output, since debug logs are full of harmless errors.
func (d *dossier) addErrors(search *searcher) {
	failed := showsFailure(d.Facts)
	for _, diagnostic := range d.Diagnostics {
		if !failed || !diagnostic.Tolerated {
			d.clues = append(d.clues, diagnosticClue(search, diagnostic))
		}
	}
	if failed {
		return
	}
	for line := range strings.Lines(d.Output) {
		line = strings.TrimSpace(line)
		if line == "" || strings.IndexByte("+-~#", line[0]) >= 0 || strings.Contains(line, "[WARN]") {
			continue
		}
		if found := search.inOutput(line); len(found) > 0 {
			d.clues = append(d.clues, &clue{hits: found, trust: trustLoose})
		}
	}
}

func showsFailure(facts evidence.Facts) bool {
	return len(facts.Panics) > 0 || slices.ContainsFunc(facts.Diagnostics, func(d evidence.Diagnostic) bool {
		return !d.Tolerated && !d.InTitle
	})
}

func (d *dossier) addSentence(search *searcher, sentence string) hits {
	found := search.inSentence(sentence)
	if len(found) > 0 {
		d.clues = append(d.clues, &clue{hits: found, trust: trustQuoted, hearsay: true})
	}
	return found
}

// sentences splits prose at sentence ends, and at line breaks that are not mere wraps.
func sentences(prose string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 1; i < len(prose); i++ {
			before, c := prose[i-1], prose[i]
			ended := c == ' ' && (before == '.' || before == '!' || before == '?') || before == '\n' && !isLower(c)
			if ended {
				if !yield(prose[start:i]) {
					return
				}
				start = i
			}
		}
		yield(prose[start:])
	}
}

func diagnosticClue(search *searcher, diagnostic evidence.Diagnostic) *clue {
	// The words inside printed values are the user's data, not the error's.
	detail, _, _ := strings.Cut(diagnostic.Detail, " cty.")
	c := &clue{
		shows:      []Exhibit{showsError},
		hits:       search.inOutput(diagnostic.Summary + " " + detail),
		trust:      trustOutput,
		resource:   diagnostic.Resource,
		attribute:  diagnostic.Attribute,
		diagnostic: diagnostic,
	}
	switch {
	case diagnostic.Tolerated:
		c.shows, c.trust, c.hearsay = []Exhibit{showsTolerated}, trustTolerated, true
	case diagnostic.InTitle:
		c.trust, c.hearsay = trustTitled, true
	}
	if diagnostic.Status >= 400 || len(diagnostic.Codes) > 0 {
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
	c := &clue{shows: []Exhibit{Exhibit(change.Action)}, trust: trustOutput, resource: change.Resource}
	if len(change.Attributes) == 0 {
		return c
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
	if change.Action == string(showsReplace) && !best.ForcesReplacement {
		// The excerpt does not show what forces it.
		return c
	}
	c.attribute = best.Path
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
