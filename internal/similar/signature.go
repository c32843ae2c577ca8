package similar

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/redact"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// kind is the sort of output that a signature comes from. Only signatures of one kind compare.
type kind uint8

const (
	panicKind kind = iota
	// refusalKind is a validator's error: a value is not in its list or range.
	refusalKind
	// problemKind is an error that names a known problem, such as a value that became null.
	problemKind
	// messageKind is any other error, known by its codes and words.
	messageKind
	planKind
)

// signature is one panic, error or planned change, without what varies between users.
type signature struct {
	kind                         kind
	resource, attribute, problem term
	// assumed marks a resource that the issue names and the output does not.
	assumed bool
	// common marks an attribute that most resources have, such as name.
	common bool

	// changes are the kinds of change that were recognised, such as letter case.
	changes termSet
	// inner are the paths below the attribute at which values differ, or a method's package.
	inner termSet
	// freeForm marks a change somewhere inside a map or a document, and fullPath
	// says where, if the error does.
	freeForm bool
	fullPath term
	// replaces marks a change that forces replacement.
	replaces bool

	// context and cause hold the words of an evidence.Template.
	context, cause, codes termSet
	// phrases keep the order of the cause's words.
	phrases termSet
	// inTitle marks an error that only a title quotes, seldom whole.
	inTitle bool
	// value is the one that a list lacks. literals are its numbers, or the numbers and quoted terms of a message.
	value    term
	literals termSet
	// subjects name what a message complains of, such as a field or a permission.
	subjects termSet

	// frame is the provider's top function. operation marks a whole create, read,
	// update or delete function, which is long enough to hold several bugs.
	frame     term
	line      int32
	operation bool
}

const (
	maxSignatures   = 8
	maxMessageWords = 80
	// maxPlanAttributes is the most that one resource can change with the plan
	// still pointing at a cause.
	maxPlanAttributes = 3
)

// signatures reads the panics, errors and plans of a text.
func (l *lexicon) signatures(facts evidence.Facts) []signature {
	var found []signature
	add := func(s signature) {
		if len(found) < maxSignatures && !slices.ContainsFunc(found, func(seen signature) bool { return reflect.DeepEqual(seen, s) }) {
			found = append(found, s)
		}
	}
	for _, p := range first(facts.Panics, maxSignatures) {
		add(panicSignature(p))
	}
	for _, d := range first(facts.Diagnostics, 4*maxSignatures) {
		if d.Tolerated {
			continue // Any debug log is full of these.
		}
		if s := l.errorSignature(d, facts); s.kind != messageKind || len(s.context)+len(s.cause) > 1 {
			add(s)
		}
	}
	if len(found) > 0 {
		return slices.Clone(found) // A plan beside an error shows what the user meant to do.
	}
	for _, change := range facts.Changes {
		for _, s := range planSignatures(change, cmp.Or(facts.Resources...)) {
			add(s)
		}
	}
	return slices.Clone(found)
}

func located(kind kind, resource, mainResource, attribute string) signature {
	return signature{
		kind: kind, resource: termOf(cmp.Or(resource, mainResource)), assumed: resource == "",
		attribute: termOf(attribute), common: attr.IsCommon(attribute),
	}
}

func panicSignature(p evidence.Panic) signature {
	// An index, a length or a quoted value ends the constant part of the message.
	message := clip(p.Message, 200)
	if end := strings.IndexAny(message, `0123456789["`); end >= 0 {
		message = message[:end]
	}
	// A stack trace writes "(*Zone).Read.func1" where the source has "Zone.Read".
	function, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimLeft(p.Frame.Function, "(*"), ")", ""), ".func")
	s := signature{kind: panicKind, problem: termOf(strings.TrimSpace(message)), frame: termOf(function), line: int32(p.Frame.Line)}
	s.operation = slices.ContainsFunc([]string{"Create", "Read", "Update", "Delete"}, func(name string) bool { return strings.HasSuffix(function, name) })
	// Every resource of some providers has a method of one name, so the package
	// tells them apart. Other names stand alone, since files move.
	if strings.Contains(function, ".") && p.Frame.File != "" {
		s.inner = setOf(termOf(path.Base(path.Dir(p.Frame.File))))
	}
	return s
}

func (l *lexicon) errorSignature(d evidence.Diagnostic, facts evidence.Facts) signature {
	s := located(problemKind, d.Resource, cmp.Or(facts.Resources...), d.Attribute)
	// An API can word its refusal as a validator does, but names no attribute.
	if d.Problem == "" || d.Attribute == "" && len(d.Codes) > 0 {
		template := d.Template()
		s.kind, s.inTitle, s.codes = messageKind, d.InTitle, setOfNames(d.Codes)
		s.context = setOf(l.terms(template.Context, maxMessageWords)...)
		for _, code := range d.Codes {
			template.Cause = strings.ReplaceAll(template.Cause, code, "") // A code counts as one word.
		}
		cause := l.terms(template.Cause, maxMessageWords)
		s.cause, s.phrases = setOf(slices.Concat(cause, s.codes)...), setOf(phrases(cause)...)
		s.literals = setOf(slices.Concat(numbers(template.Cause, evidence.Versions{}), setOfNames(template.Terms))...)
		s.subjects = subjects(d, template, facts)
		return s
	}
	s.problem = termOf(string(d.Problem))
	if d.Attribute == "" {
		s.subjects = subjects(d, d.Template(), facts)
	}
	if d.Problem == evidence.NotOneOf || d.Problem == evidence.OutOfRange {
		// Validators print a path whole or in part, and what they allow changes between releases.
		s.kind, s.attribute = refusalKind, termOf(attr.Leaf(d.Attribute))
		for _, refusal := range (evidence.Facts{Diagnostics: []evidence.Diagnostic{d}}).Refusals() {
			s.value, s.literals = termOf(plainValue(refusal.Value)), numbers(refusal.Value, evidence.Versions{})
		}
		return s
	}

	// The keys of tags and the like are all handled alike.
	fullPath := d.FullPath()
	s.freeForm = redact.IsFreeForm(d.Attribute) || len(fullPath) > len(d.Attribute) && !attr.IsCommon(attr.Leaf(d.Attribute))
	var changes, inner []term
	for _, difference := range d.Differences {
		changes = append(changes, changeTerm(difference.Change))
		inner = append(inner, termOf(difference.Path))
		s.freeForm = s.freeForm || redact.IsFreeForm(difference.Path)
	}
	if s.freeForm && printsSingleValues(d) {
		s.fullPath = termOf(fullPath)
	}
	s.changes, s.inner = setOf(changes...), setOf(inner...)
	return s
}

func printsSingleValues(d evidence.Diagnostic) bool {
	return len(d.Values) > 0 && !slices.ContainsFunc(d.Values, func(v ctytext.Value) bool {
		return !v.Complete || !v.Value.Type().IsPrimitiveType()
	})
}

// planSignatures keeps the attributes that cause a change, not those that follow from it.
func planSignatures(change evidence.PlanChange, mainResource string) []signature {
	if change.Action != "update" && change.Action != "replace" || change.Tainted {
		return nil
	}
	forced := slices.ContainsFunc(change.Attributes, func(a evidence.AttributeChange) bool { return a.ForcesReplacement })
	var found []signature
	for _, a := range change.Attributes {
		if forced && !a.ForcesReplacement || !forced && a.Change == ctytext.UnknownAtPlan || a.Path == "id" {
			continue
		}
		s := located(planKind, change.Resource, mainResource, a.Path)
		s.problem, s.changes, s.replaces = termOf(a.Action), setOf(changeTerm(a.Change)), forced
		s.freeForm = a.Inside && (redact.IsFreeForm(a.Path) || a.Change == ctytext.Different || a.Change == ctytext.ServerDefault)
		if !slices.ContainsFunc(found, func(seen signature) bool { return seen.attribute == s.attribute }) {
			found = append(found, s)
		}
		if len(found) > maxPlanAttributes {
			return nil
		}
	}
	return found
}

// changeTerm is zero for a change of no particular kind.
func changeTerm(change ctytext.Change) term {
	if change == ctytext.Different {
		return 0
	}
	return termOf(string(change))
}

// keys are the terms under which a signature is filed. Each leaves out a part
// that can vary within one bug.
func (s *signature) keys() []term {
	keys := []term{
		combine("frame", s.frame),
		attributeKey(s.resource, s.attribute),
		combine("problem", s.resource, s.problem),
		combine("value", s.attribute, s.value),
		s.anyResourceKey(),
		combine("in resource", s.resource, s.anyResourceKey()),
	}
	for _, code := range s.codes {
		keys = append(keys, combine("code", s.resource, code))
	}
	return keys
}

// anyResourceKey finds the same message, or the same attribute and problem, in any resource.
func (s *signature) anyResourceKey() term {
	if len(s.cause) > 0 {
		return combine("cause", s.cause...)
	}
	return combine("any resource", s.attribute, s.problem)
}
