// Package labels suggests which of a repository's labels fit an issue.
//
// Names come from the repository's settings, from the bug class, and from a
// Model of how people labelled earlier issues. The Model is a count of votes: a
// label is learned when nearly all recent issues of one resource, class, kind or
// major version carry it, and other issues seldom do. In doubt it says nothing,
// since a wrong service label can keep a provider's own automation from setting
// the right one.
package labels

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Suggester is a triage.Labeler. Its zero value suggests the catalog's names.
type Suggester struct {
	// Model is optional.
	Model *Model
	// Existing are the repository's labels. Empty means unknown.
	Existing []string
	// ByClass names the labels of a class, in place of the catalog's and of
	// learned ones.
	ByClass map[string][]string
	// ByResource names the labels of the resources that match a glob, such as
	// "acme_dns_*", in place of learned ones.
	ByResource map[string][]string
}

// Suggest returns labels that the issue lacks, in the repository's spelling.
func (s Suggester) Suggest(reading triage.Reading, at time.Time) []string {
	var learned [aspects][]string
	if s.Model != nil {
		learned = s.Model.learned(reading, at)
	}

	var configured, fromCatalog []string
	if worksAsDesigned(reading) {
		learned[byClass] = nil
		// These may still be bugs: Terraform's own, or in an example that the reporter followed.
		if !slices.ContainsFunc(reading.Lookup.Findings, func(f triage.Finding) bool { return f.Rule == rule.BackendFailed || f.Rule == rule.NameAbsent }) {
			fromCatalog = []string{"question"}
		}
	} else if len(reading.Classes) > 0 {
		class := reading.Classes[0]
		if names, ok := s.ByClass[class.ID]; ok {
			configured, learned[byClass] = slices.Clone(names), nil
		} else if blamesProvider(reading) && !slices.Contains(class.Labels, "bug") {
			learned[byClass] = nil // the class blames the user, so neither is sure
		} else {
			fromCatalog = slices.DeleteFunc(slices.Clone(class.Labels), isWorkflow)
		}
	}
	if names, ok := s.configuredFor(reading.Facts.Resources); ok {
		configured, learned[byResource] = append(configured, names...), nil
	}

	// Labels from the settings come first, and a label that a person set rules out its rivals.
	chosen := s.spell(configured, nil)
	inUse := slices.Concat(learned[:]...)
	guessed := s.spell(fromCatalog, inUse)
	for _, label := range inUse {
		if existing, ok := s.find(label, strings.EqualFold); ok {
			guessed = append(guessed, existing)
		}
	}
	decided := slices.Concat(reading.Issue.Labels, chosen)
	for _, label := range guessed {
		if !slices.ContainsFunc(decided, func(other string) bool { return rivals(label, other) }) {
			chosen = append(chosen, label)
			if namesKind(label) {
				decided = append(decided, label)
			}
		}
	}
	return without(chosen, reading.Issue.Labels)
}

// worksAsDesigned reports a bug report or a question that a finding answers. A class that
// the repository defined, or that a maintainer set, keeps its labels.
func worksAsDesigned(reading triage.Reading) bool {
	if len(reading.Classes) > 0 && (reading.Classes[0].Custom || reading.Classes[0].Basis == triage.ByMaintainer) {
		return false
	}
	return (len(reading.Classes) > 0 || reading.Facts.Kind == evidence.Bug || reading.Facts.Kind == evidence.Question) &&
		slices.ContainsFunc(reading.Lookup.Findings, func(f triage.Finding) bool { return f.Effect == triage.Answers })
}

// blamesProvider reports a built-in class on an issue that a change of the provider's, or its docs, may have caused.
func blamesProvider(reading triage.Reading) bool {
	class, found := reading.Classes[0], reading.Lookup
	return !class.Custom && class.Basis != triage.ByMaintainer &&
		(slices.ContainsFunc(found.Pulls, func(p triage.Pull) bool { return p.Relation == triage.Cause }) ||
			slices.ContainsFunc(found.Findings, func(f triage.Finding) bool { return f.Rule == rule.DocsDiffer }))
}

// configuredFor looks at the main resource only.
func (s Suggester) configuredFor(resources []string) (names []string, found bool) {
	if len(resources) == 0 {
		return nil, false
	}
	for _, glob := range slices.Sorted(maps.Keys(s.ByResource)) {
		// A malformed glob matches nothing; the settings' check reports it.
		if ok, _ := path.Match(glob, resources[0]); ok {
			names, found = append(names, s.ByResource[glob]...), true
		}
	}
	return names, found
}

// spell maps names to the repository's own labels, and drops those that it lacks. Of two
// labels with one meaning it prefers the one in use.
func (s Suggester) spell(names, inUse []string) []string {
	sameMeaning := func(a, b string) bool { return meaning(a) != "" && meaning(a) == meaning(b) }
	var spelled []string
	for _, name := range names {
		if i := slices.IndexFunc(inUse, func(label string) bool { return sameMeaning(label, name) }); i >= 0 {
			name = inUse[i]
		}
		label, ok := s.find(name, strings.EqualFold)
		if !ok {
			label, ok = s.find(name, sameMeaning)
		}
		if ok {
			spelled = append(spelled, label)
		}
	}
	return spelled
}

func (s Suggester) find(name string, same func(a, b string) bool) (string, bool) {
	for _, label := range s.Existing {
		if same(label, name) {
			return label, true
		}
	}
	return name, len(s.Existing) == 0
}

// without drops repeats too. GitHub ignores letter case in label names.
func without(labels, present []string) []string {
	var rest []string
	for _, label := range labels {
		same := func(other string) bool { return strings.EqualFold(label, other) }
		if !slices.ContainsFunc(present, same) && !slices.ContainsFunc(rest, same) {
			rest = append(rest, label)
		}
	}
	return rest
}
