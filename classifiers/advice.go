package classifiers

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxCluesCompared is how many errors of one class a reason takes into account.
const maxCluesCompared = 20

const (
	pinLastGood = "pin-last-good"
	// pinLastGoodModule replaces that workaround's text, whose risk is a provider's.
	pinLastGoodModule = "go back to version {last_good} of the module, which is reported to work: pin it and run `{tool} init -upgrade`. " +
		"Read the next plan with care: an older module can destroy what a newer one added or moved."
)

// advise fills a class in for the clue that it rests on.
func (c *Catalog) advise(d *dossier, found *finding) triage.Class {
	class, lead := found.class, &clue{hearsay: true}
	if len(found.clues) > 0 {
		lead = found.clues[0]
	}
	variant, byValues := class.variantFor(d, lead)
	advice := triage.Class{
		ID:        class.ID,
		Title:     class.Title,
		Reason:    found.reason(d, lead),
		Variant:   variant.ID,
		Resource:  checked(lead.resource),
		Attribute: checked(lead.attribute),
		Labels:    slices.Clone(class.Labels),
		Request:   request(class.Needs, d.Facts),
		Traits:    slices.Clone(class.Traits),
		Diagnosed: !lead.hearsay && (byValues || found.rule != nil && found.rule.Overlap != nil),
		Custom:    class.custom,
	}
	if class.Symptom != nil {
		advice.Symptom = class.Symptom.Name
	}
	advice.Hint, _ = fill(cmp.Or(variant.Hint, class.Hint), d, lead)
	workarounds := variant.Workarounds
	if len(workarounds) == 0 {
		workarounds = class.Workarounds
	}
	keyExplained, unmanaged := false, d.isUnmanaged(lead)
	for _, workaround := range workarounds {
		template := c.workarounds[workaround.ID].Text
		if workaround.ID == pinLastGood && d.Versions.LastGoodIsModule {
			template = pinLastGoodModule
		}
		if unmanaged {
			template = withoutManagedSteps(template)
		}
		if text, applies := fill(template, d, lead); applies && text != "" {
			if !keyExplained && strings.Contains(text, "[KEY]") {
				text, keyExplained = text+" KEY is a stand-in: copy the full address from your output.", true
			}
			advice.Workarounds = append(advice.Workarounds, triage.Workaround{
				ID: workaround.ID, Text: text, Proven: c.workarounds[workaround.ID].Proven, Checked: !strings.Contains(text, "ADDRESS"),
			})
		}
	}
	return advice
}

var (
	unmanagedAddress = regexp.MustCompile(`^(?:module\.[^.]+\.)*(?:data|ephemeral)\.`)
	// managedStep is one that only a managed resource can take.
	managedStep = regexp.MustCompile(`\{tool\} (?:import|untaint|state rm) |-replace=|ignore_changes|tainted`)
)

// isUnmanaged reports a clue about a provider block or a data source. Without an address,
// the configuration must have the type only as a data source.
func (d *dossier) isUnmanaged(c *clue) bool {
	if c.inProvider || c.address != "" {
		return c.inProvider || unmanagedAddress.MatchString(c.address)
	}
	resource := cmp.Or(c.resource, cmp.Or(d.Resources...))
	configuredAs := func(mode string) bool {
		return slices.ContainsFunc(d.Config, func(b evidence.Block) bool { return b.Mode == mode && b.Type == resource })
	}
	return configuredAs("data") && !configuredAs("resource")
}

// withoutManagedSteps ends a workaround before the first sentence that needs a managed resource.
func withoutManagedSteps(template string) string {
	step := managedStep.FindStringIndex(template)
	if step == nil {
		return template
	}
	return template[:strings.LastIndex(template[:step[0]], ". ")+1]
}

// variantFor returns the first variant that holds, or the zero Variant. Its reason
// describes pasted evidence, so one that holds by words alone comes without it.
// byValues reports that it holds by the clue's values or their problem.
func (c *class) variantFor(d *dossier, clue *clue) (_ Variant, byValues bool) {
	for _, variant := range c.variants {
		for _, when := range variant.when {
			if when.holdsInIssue(d) && when.holdsFor(d, clue) {
				if when.words != nil && !when.pointsToClue() {
					variant.Reason = ""
				}
				return variant.Variant, len(when.Change)+len(when.Problem) > 0
			}
		}
	}
	return Variant{}, false
}

// reason states the evidence. Two errors that differ in kind get a sentence each,
// and those that differ only in their attribute are listed.
func (f *finding) reason(d *dossier, lead *clue) string {
	template := f.template(d, lead)
	sentence, _ := fill(template, d, lead)
	var others []string
	for _, other := range f.clues[min(1, len(f.clues)):min(len(f.clues), maxCluesCompared)] {
		name := code(other.attribute)
		if name == "" || code(lead.attribute) == "" || other.resource != lead.resource || !slices.Contains(other.shows, showsError) {
			continue
		}
		if own := f.template(d, other); firstSentence(own) != firstSentence(template) {
			second, _ := fill(own, d, other)
			return "In " + code(lead.attribute) + ", " + lowerFirst(sentence) + " In " + name + ", " + lowerFirst(second)
		}
		if other.attribute != lead.attribute && !slices.Contains(others, name) {
			others = append(others, name)
		}
	}
	if len(others) > 0 {
		return sentence + " The same error is shown for " + enumerate(others) + "."
	}
	return sentence
}

// template is the unfilled reason for one clue. Only the class's own is worded for prose.
func (f *finding) template(d *dossier, clue *clue) string {
	var particular string
	if f.rule != nil && (!clue.hearsay || f.decided || slices.Contains(clue.shows, showsTolerated)) {
		variant, _ := f.class.variantFor(d, clue)
		particular = cmp.Or(variant.Reason, f.rule.reason)
	}
	return cmp.Or(particular, f.class.Reason, f.class.Meaning)
}

func firstSentence(text string) string {
	sentence, _, _ := strings.Cut(text, ". ")
	return strings.TrimSuffix(sentence, ".")
}

// lowerFirst continues a sentence, and leaves a name such as Terraform alone.
func lowerFirst(sentence string) string {
	switch word, rest, _ := strings.Cut(sentence, " "); word {
	case "A", "An", "The", "This", "It", "One", "Two":
		return strings.ToLower(word) + " " + rest
	}
	return sentence
}
