package classifiers

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// workaround is a Workaround that is ready to apply.
type workaround struct {
	Workaround
	unless    *phraseList
	coreRange version.Constraints
	// custom marks a repository's own.
	custom bool
}

// Advise is the one place where a report's advice is chosen, once the provider's schema, the
// findings and the history are known. It returns the classes with their workarounds and hints
// fitted to those, and the workarounds to give.
func (c *Catalog) Advise(report triage.Report) ([]triage.Class, []triage.Workaround) {
	classes := slices.Clone(report.Classes)
	if len(classes) == 0 {
		return classes, nil
	}
	d := newMatchContext(report.Facts, c.indexes)
	named := c.choose(d)
	for i, given := range classes {
		var found *finding
		if j := slices.IndexFunc(named, func(f *finding) bool { return f.class.ID == given.ID }); j >= 0 {
			found = named[j]
		} else if class := c.class(given.ID); class != nil {
			found = weigh(d, class)
		} else {
			continue
		}
		advised := found.describe(d, &report)
		classes[i].Workarounds, classes[i].Hint = advised.Workarounds, advised.Hint
	}
	// A repository's own class may have no advice, and the built-in one after it does.
	for _, class := range classes {
		if len(class.Workarounds) > 0 || !class.Custom {
			return classes, slices.Clone(class.Workarounds)
		}
	}
	return classes, nil
}

// isOffTopic reports an attribute that a pasted plan changes, but that the issue is not about.
func isOffTopic(attribute string, report *triage.Report) bool {
	about := report.Lookup.Attributes
	return attribute != "" && len(about) > 0 && len(report.Facts.Changes) > 0 && len(report.Facts.Diagnostics) == 0 &&
		!slices.ContainsFunc(about, func(path string) bool { return attr.Related(path, attribute) })
}

// describe returns a class with its sentences filled in from its best clue. The report holds what is known beyond the text.
func (f *finding) describe(d *matchContext, report *triage.Report) triage.Class {
	class, lead := f.class, &clue{proseOnly: true}
	if len(f.clues) > 0 {
		lead = f.clues[0]
	}
	s := newSituation(d, lead, report)
	variant, byValues := class.variantFor(d, lead)
	described := triage.Class{
		ID:        class.ID,
		Title:     class.Title,
		Reason:    f.reason(s),
		Variant:   variant.ID,
		Resource:  checked(lead.resource),
		Attribute: checked(lead.attribute),
		Labels:    slices.Clone(class.Labels),
		Request:   request(class.Needs, d.Facts),
		Needs:     slices.Clone(class.Needs),
		Traits:    slices.Clone(class.Traits),
		Custom:    class.custom,
	}
	if class.Symptom != nil {
		described.Symptom = class.Symptom.Name
	}
	// A finding says more than the catalog can. What a repository wrote itself stands.
	if class.custom || len(report.Findings) == 0 {
		described.Hint, _ = s.fill(cmp.Or(variant.Hint, class.Hint))
	}
	if class.custom || !slices.ContainsFunc(report.Findings, func(f triage.Finding) bool { return f.Effect == triage.Answers }) {
		candidates := class.workarounds
		// A built-in variant lists none, with "workarounds: []", where the class's would be wrong.
		if len(variant.workarounds) > 0 || variant.Workarounds != nil && !class.custom {
			candidates = variant.workarounds
		}
		// A diagnosis rests on the pasted values, plan or configuration, and not on wording alone.
		diagnosed := lead.rival != "" || byValues && !lead.proseOnly && !f.hidesValues() || lead.problem != "" && slices.Contains(lead.shows, showsTolerated)
		described.Workarounds = s.workarounds(candidates, diagnosed && !isOffTopic(described.Attribute, report))
	}
	return described
}

// hidesValues reports that the errors are all about sensitive values, which Terraform does not print.
func (f *finding) hidesValues() bool {
	return len(f.clues) > 0 && f.clues[0].problem == evidence.SensitiveValue &&
		!slices.ContainsFunc(f.clues, func(c *clue) bool { return c.problem != "" && c.problem != evidence.SensitiveValue })
}

// workarounds fills in those of the candidates that apply.
func (s *situation) workarounds(candidates []*workaround, diagnosed bool) (applying []triage.Workaround) {
	keyExplained := false
	for _, candidate := range candidates {
		fits := candidate.fits(s)
		if fits == no {
			continue
		}
		template := candidate.template(s)
		if s.managed() == no {
			template = withoutManagedSteps(template)
		}
		text, applies := s.fill(template)
		if !applies || text == "" {
			continue
		}
		if then := candidate.Then; then != nil && s.all(then.Assumed) != no {
			if more, applies := s.fill(then.Text); applies {
				text += " " + more
			}
		}
		if !keyExplained && strings.Contains(text, "[KEY]") {
			text, keyExplained = text+" KEY is a stand-in: copy the full address from your output.", true
		}
		specific := diagnosed && candidate.Proven && !candidate.custom && fits == yes
		applying = append(applying, triage.Workaround{ID: candidate.ID, Text: text, Specific: specific})
	}
	return applying
}

// fits is yes when every precondition is known to hold, and unknown when some are only assumed.
func (w *workaround) fits(s *situation) truth {
	switch {
	case w.When == nil:
		return yes
	case w.unless != nil && (s.title.has(w.unless) || s.prose.has(w.unless)),
		len(s.Versions.Core) > 0 && !inRange(w.coreRange, s.Versions.Core),
		s.all(w.When.Known) != yes:
		return no
	}
	return s.all(w.When.Assumed)
}

// managedStep is one that only a managed resource can take.
var managedStep = regexp.MustCompile(`\{tool\} (?:import|untaint|state rm) |-replace=|ignore_changes|tainted`)

// withoutManagedSteps ends a workaround before the first sentence that needs a managed
// resource. It guards advice that does not declare this precondition, such as a repository's own.
func withoutManagedSteps(template string) string {
	step := managedStep.FindStringIndex(template)
	if step == nil {
		return template
	}
	return template[:strings.LastIndex(template[:step[0]], ". ")+1]
}
