package similar

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// moment is a time in Unix seconds, a third of the size of a time.Time.
type moment int64

func momentOf(t time.Time) moment { return moment(t.Unix()) }

const day moment = 24 * 60 * 60

// position orders entries by time. Issues of one second go by number.
type position struct {
	at    moment
	issue int
	// comment counts from 1. It is 0 for the issue's own text.
	comment int
}

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.at, other.at), cmp.Compare(p.issue, other.issue), cmp.Compare(p.comment, other.comment))
}

// entry is what the index keeps of one report: an issue, or a comment that pastes an error.
type entry struct {
	position
	traits
	// feature marks a request, and asksForType one for a whole resource or data source.
	feature, asksForType bool
	// class is the best of classes, and resource the best of resources.
	class, resource    term
	classes, resources termSet
	// providers are those whose resources failed. Frameworks give every provider the same errors.
	providers termSet
	// data marks a data source at fault, and managed a resource. Often neither is known.
	data, managed bool
	// attributes holds the last name of each path, since prose seldom gives the whole.
	attributes termSet
	versions   termSet
	// release is the version that the report blames, and lastGood one said to work.
	release, lastGood release
	// usedToWork reports that it blames an upgrade, even if it names no release that worked.
	usedToWork bool
	signatures []signature
	// raised reports that the line which raised the error was found. Only a query knows that.
	raised   bool
	mentions []int
	// duplicateOf is the issue that this one was marked as repeating, at any time, or 0.
	duplicateOf int
	description
}

// traits are those of an entry's class, as triage.Trait describes them.
type traits struct {
	defect, manyCauses, unwantedDiff, missingFeature, describedAlike, releaseWide bool
}

func traitsOf(class triage.Class) traits {
	has := func(trait triage.Trait) bool { return slices.Contains(class.Traits, trait) }
	return traits{
		defect: has(triage.Defect), manyCauses: has(triage.ManyCauses), unwantedDiff: has(triage.UnwantedDiff),
		missingFeature: has(triage.MissingFeature), describedAlike: has(triage.DescribedAlike), releaseWide: has(triage.ReleaseWide),
	}
}

// maxNames bounds each list of resources, attributes or versions.
const maxNames = 6

// issueEntry builds the entry for an issue's title and body.
func (l *lexicon) issueEntry(repo string, reading triage.Reading) *entry {
	facts := withLookup(reading.Facts, reading.Lookup)
	e := l.errorEntry(facts, facts.OwnVersions())
	e.position = position{at: momentOf(reading.Issue.CreatedAt), issue: reading.Issue.Number}
	e.feature, e.raised = facts.Kind == evidence.Feature, reading.Lookup.ErrorSite != nil
	e.usedToWork = facts.UsedToWork(func(version string) bool { return releaseOf(version) == e.release })
	request, asksToAdd := facts.Request()
	if e.data, e.managed = modeOf(facts); reading.Lookup.Data || request.Data {
		e.data, e.managed = true, false
	}
	var classes []term
	for _, class := range reading.Classes {
		classes = append(classes, termOf(class.ID))
	}
	if len(classes) > 0 {
		e.class, e.classes, e.traits = classes[0], setOf(classes...), traitsOf(reading.Classes[0])
	}
	e.mentions = mentionedIssues(repo, reading.Issue.Body, clip(facts.Prose, maxProseBytes))
	e.description = l.describe(facts, e.signatures)
	e.asksForType = asksToAdd && (len(request.Words) == 0 || len(e.topic) == 0)
	return e
}

// withLookup fills in the resource, attributes and crashing function from the provider's source,
// where the text lacks them. Only a query has a Lookup; indexed issues do not.
func withLookup(facts evidence.Facts, lookup triage.Lookup) evidence.Facts {
	if lookup.Resource != "" && !slices.Contains(facts.Resources, lookup.Resource) {
		facts.Resources = slices.Concat([]string{lookup.Resource}, facts.Resources)
	}
	if len(lookup.Attributes) > 0 && (facts.AttributesGuessed || len(facts.Attributes) == 0) {
		facts.Attributes = lookup.Attributes
	}
	if site := lookup.CrashSite; site != nil && len(facts.Panics) > 0 && facts.Panics[0].Frame.Function == "" {
		facts.Panics = slices.Clone(facts.Panics)
		facts.Panics[0].Frame = evidence.Frame{Function: site.Function, File: site.File, Line: site.Line}
	}
	return facts
}

// modeOf tells a data source from the resource of the same name, by the output or else the configuration.
func modeOf(facts evidence.Facts) (data, managed bool) {
	main := cmp.Or(facts.Resources...)
	for _, d := range facts.Diagnostics {
		if d.Resource == main && d.Address != "" && !d.Tolerated {
			isData := strings.Contains("."+d.Address, ".data."+main+".")
			data, managed = data || isData, managed || !isData
		}
	}
	if !data && !managed {
		for _, block := range facts.Config {
			if block.Type == main {
				data, managed = data || block.Mode == "data", managed || block.Mode == "resource"
			}
		}
	}
	return data && !managed, managed && !data
}

// errorEntry keeps the facts that a comment can have too.
func (l *lexicon) errorEntry(facts evidence.Facts, versions []string) *entry {
	var attributes []string
	for _, path := range first(facts.Attributes, maxNames) {
		attributes = append(attributes, attr.Leaf(path))
	}
	return &entry{
		resource:   termOf(cmp.Or(facts.Resources...)),
		resources:  setOfNames(first(facts.Resources, maxNames)),
		providers:  providersOf(facts),
		attributes: setOfNames(attributes),
		versions:   setOfNames(first(versions, maxNames)),
		release:    releaseOf(cmp.Or(versions...)),
		lastGood:   releaseOf(facts.Versions.LastGood),
		signatures: l.signatures(facts),
	}
}

// providersOf goes by the resources that the errors name, then those that the issue
// blames, then those that it configures. With none, the repository's provider is meant.
func providersOf(facts evidence.Facts) termSet {
	var types []string
	for _, d := range facts.Diagnostics {
		if d.Resource != "" && !d.Tolerated {
			types = append(types, d.Resource)
		}
	}
	if len(types) == 0 {
		types = slices.Clone(facts.Resources)
	}
	if len(types) == 0 && len(facts.Diagnostics) > 0 {
		for _, block := range facts.Config {
			if block.Mode == "resource" || block.Mode == "data" {
				types = append(types, block.Type)
			}
		}
	}
	if len(types) == 0 {
		types = []string{strings.ReplaceAll(strings.TrimSuffix(facts.Provider, "-beta"), "-", "")}
	}
	for i, name := range types {
		types[i], _, _ = strings.Cut(name, "_")
	}
	return setOfNames(types)
}

// factKeys are the keys of an entry's facts, as opposed to its words.
func (e *entry) factKeys() termSet {
	keys := []term{e.classKey()}
	for _, version := range e.versions {
		keys = append(keys, releaseKey(version), combine("class release", e.class, version), combine("resource release", e.resource, version))
	}
	for _, attribute := range e.attributes {
		keys = append(keys, attributeKey(e.resource, attribute))
	}
	for i := range e.signatures {
		keys = append(keys, e.signatures[i].keys()...)
	}
	return setOf(keys...)
}

// classKey files the reports of one class on one resource.
func (e *entry) classKey() term {
	return combine("class", e.class, cmp.Or(e.resource, termOf("no resource")))
}

// everyIssue is the key of the list of all issues.
var everyIssue = termOf("every issue")

func resourceKey(resource term) term             { return combine("resource", resource) }
func attributeKey(resource, attribute term) term { return combine("attribute", resource, attribute) }
func releaseKey(version term) term               { return combine("release", version) }

// keys are all the terms under which an entry is filed.
func (e *entry) keys() termSet {
	keys := slices.Concat(e.factKeys(), e.words.terms)
	if e.comment == 0 {
		keys = append(keys, everyIssue, resourceKey(e.resource), duplicateKey(e.duplicateOf))
	}
	for _, number := range e.mentions {
		keys = append(keys, mentionKey(number))
	}
	return setOf(keys...)
}
