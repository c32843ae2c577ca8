package similar

import (
	"cmp"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/redact"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// form is the way in which a fault showed itself. Only faults of one form compare.
type form uint8

const (
	crashed form = iota
	// diagnosed is an error that names a known problem, such as a value that became null.
	diagnosed
	// rejected is any other error, known by its codes and words.
	rejected
	// planned is a change in a plan.
	planned
)

// fault is one error, crash or unwanted change, without what varies between users.
type fault struct {
	form                         form
	resource, attribute, problem term
	// anywhere marks an attribute that most resources have, such as name.
	anywhere bool
	// vague marks a place somewhere within the attribute, whose path was cut short.
	vague bool
	// spot is the whole path of such a place, where an error gives it. It is never shown.
	spot term
	// assumed marks a resource that the issue names and the error does not.
	assumed bool
	// fragment marks an error that only a title quotes, seldom whole.
	fragment bool
	// changes are the kinds of change that were recognised, such as letter case.
	changes termSet
	// inner are the paths below the attribute at which values differ.
	inner                    termSet
	codes, message, literals termSet
	// frame is the provider's top function and its file.
	frame term
	line  int32
}

const (
	maxFaults       = 8
	maxMessageWords = 80
	// maxPlanAttributes is the most that one resource can change with the plan
	// still pointing at a cause.
	maxPlanAttributes = 3
)

var (
	// aftermath is what Terraform says of any resource in flight when a provider dies.
	aftermath = regexp.MustCompile(`(?i)plugin did not respond|plugin crashed|request cancell?ed|transport is closing|plugin error|connection is shut down|unexpected EOF`)
	// volatile is what names a user's own things: links, quoted and bracketed names, addresses and IDs.
	volatile = regexp.MustCompile(`https?://\S+|\\?"[^"\s]*"|'[^'\s]*'|\([^()\s]*\)|\((?:[\w ]+:? \\?"[^"]*"[ /,\n]*)+\)|\S+/\S+|\barn:\S+|\S+@\S+|\b\w+(?:-\w+)+\b`)
	// quotedTerm is a quoted word that names a part of the API, not a user's own thing.
	quotedTerm = regexp.MustCompile(`(?i)\b(?:field|parameter|property|argument|attribute|runtime|sku|version|segment|provider|size|tier|engine):? \\?["']([\w.\[\]-]+)\\?["']`)
	listIndex  = regexp.MustCompile(`\[\d*\]`)
	// panicDetail is what varies in a panic's message, such as an index.
	panicDetail = regexp.MustCompile(`\d+|\[.*|".*`)
)

// faults reads the errors, crashes and plans of a text.
func (l *lexicon) faults(facts evidence.Facts) []fault {
	var faults []fault
	add := func(f fault) {
		if len(faults) < maxFaults && !slices.ContainsFunc(faults, func(seen fault) bool { return reflect.DeepEqual(seen, f) }) {
			faults = append(faults, f)
		}
	}
	for _, p := range first(facts.Panics, maxFaults) {
		add(crashFault(p))
	}
	var mainResource string
	if len(facts.Resources) > 0 {
		mainResource = facts.Resources[0]
	}
	for _, d := range first(facts.Diagnostics, 4*maxFaults) {
		if !tellsOfFault(d) {
			continue
		}
		if f := l.errorFault(d, mainResource); f.form == diagnosed || len(f.message) > 1 {
			add(f)
		}
	}
	if len(faults) > 0 {
		return slices.Clone(faults) // A plan beside an error shows what the user meant to do.
	}
	for _, change := range facts.Changes {
		for _, f := range planFaults(change, mainResource) {
			add(f)
		}
	}
	return slices.Clone(faults)
}

// tellsOfFault leaves out the warnings that fill any debug log, the aftermath of
// a crash, and Terraform's own errors when they were cut off before the problem.
func tellsOfFault(d evidence.Diagnostic) bool {
	generic := strings.HasPrefix(d.Summary, "Provider produced") || strings.HasPrefix(d.Summary, "Provider returned") ||
		d.Summary == "Unexpected Identity Change"
	return !d.Tolerated && (d.Problem != "" || !generic && !aftermath.MatchString(clip(d.Summary, 200)))
}

func crashFault(p evidence.Panic) fault {
	f := fault{form: crashed, line: int32(p.Frame.Line)}
	f.problem = termOf(strings.TrimSpace(panicDetail.ReplaceAllString(clip(p.Message, 200), "")))
	f.frame = termOf(p.Frame.Function)
	// Every resource of some providers has a method of one name, so the file
	// tells them apart. Other names stand alone, since files move.
	if strings.HasPrefix(p.Frame.Function, "(") && p.Frame.File != "" {
		f.inner = setOf(termOf(path.Base(path.Dir(p.Frame.File))))
	}
	return f
}

func (l *lexicon) errorFault(d evidence.Diagnostic, mainResource string) fault {
	f := located(rejected, cmp.Or(d.Resource, mainResource), d.Attribute)
	f.assumed = d.Resource == ""
	// An API can word its refusal as a validator does, but names no attribute.
	if d.Problem == "" || d.Attribute == "" && len(d.Codes) > 0 {
		l.readMessage(&f, d)
		return f
	}

	f.form, f.problem = diagnosed, termOf(string(d.Problem))
	below, printed := printedBelow(d)
	// The keys of tags and the like are all handled alike.
	f.vague = redact.IsFreeForm(d.Attribute) || below != "" && !attr.IsCommon(attr.Leaf(d.Attribute))
	var changes, inner []term
	for _, difference := range d.Differences {
		changes = append(changes, changeTerm(difference.Change))
		inner = append(inner, termOf(difference.Path))
		f.vague = f.vague || redact.IsFreeForm(difference.Path)
	}
	if f.vague && printed && printsSingleValues(d) {
		f.spot = termOf(d.Attribute + below)
	}
	f.changes, f.inner = setOf(changes...), setOf(inner...)
	if d.Problem == evidence.NotOneOf {
		// Each value that the provider does not know yet is a request of its own.
		if _, refused, ok := strings.Cut(d.Summary+" "+d.Detail, ", got"); ok {
			f.literals = setOf(termOf(strings.Join(split(firstField(strings.TrimPrefix(refused, ":")), 8), " ")))
		}
	}
	return f
}

func (l *lexicon) readMessage(f *fault, d evidence.Diagnostic) {
	text := d.Summary
	if f.fragment = d.InTitle; !f.fragment {
		// The JSON that some APIs append is much the same for any error.
		text, _, _ = strings.Cut(clip(text, 1000)+" "+clip(d.Detail, 1000), "Details: [")
	}
	text = clip(text, 1000)
	message := volatile.ReplaceAllString(text, " ")
	f.codes = setOfNames(d.Codes)
	f.message = setOf(append(l.terms(message, maxMessageWords), f.codes...)...)
	decisive := literals(message, evidence.Versions{})
	if strings.ContainsAny(text, `"'`) {
		for _, quoted := range quotedTerm.FindAllStringSubmatch(text, maxNames) {
			decisive = append(decisive, termOf(strings.ToLower(listIndex.ReplaceAllString(quoted[1], ""))))
		}
	}
	f.literals = setOf(decisive...)
}

func firstField(text string) string {
	for field := range strings.FieldsSeq(text) {
		return field
	}
	return ""
}

// planFaults keeps the attributes that cause a change, not those that follow from it.
func planFaults(change evidence.PlanChange, mainResource string) []fault {
	if change.Action != "update" && change.Action != "replace" || change.Tainted {
		return nil
	}
	forced := slices.ContainsFunc(change.Attributes, func(a evidence.AttributeChange) bool { return a.ForcesReplacement })
	var faults []fault
	for _, a := range change.Attributes {
		if forced && !a.ForcesReplacement || !forced && a.Change == ctytext.UnknownAtPlan || a.Path == "id" {
			continue
		}
		f := located(planned, cmp.Or(change.Resource, mainResource), a.Path)
		f.problem, f.changes = termOf(a.Action), setOf(changeTerm(a.Change))
		f.vague = a.Inside && (redact.IsFreeForm(a.Path) || a.Change == ctytext.Different)
		if !slices.ContainsFunc(faults, func(seen fault) bool { return seen.attribute == f.attribute }) {
			faults = append(faults, f)
		}
		if len(faults) > maxPlanAttributes {
			return nil
		}
	}
	return faults
}

func located(form form, resource, attribute string) fault {
	return fault{form: form, resource: termOf(resource), attribute: termOf(attribute), anywhere: attr.IsCommon(attribute)}
}

// printedBelow returns what an error's path has after the attribute, without indexes.
func printedBelow(d evidence.Diagnostic) (below string, printed bool) {
	if d.Attribute == "" {
		return "", false
	}
	_, rest, found := strings.Cut(listIndex.ReplaceAllString(clip(d.Detail, 1000), ""), " ."+d.Attribute)
	below, _, ended := strings.Cut(rest, ": ")
	if !found || !ended || strings.IndexAny(below+".", ".[") != 0 {
		return "", false
	}
	return below, true
}

func printsSingleValues(d evidence.Diagnostic) bool {
	return len(d.Values) > 0 && !slices.ContainsFunc(d.Values, func(v ctytext.Value) bool {
		return !v.Complete || !v.Value.Type().IsPrimitiveType()
	})
}

// changeTerm is zero for a change of no particular kind.
func changeTerm(change ctytext.Change) term {
	if change == ctytext.Different {
		return 0
	}
	return termOf(string(change))
}

// signatures are the keys under which a fault is filed. Each leaves out a part
// that can vary within one bug.
func (f fault) signatures() []term {
	keys := []term{
		combine("frame", f.frame),
		combine("attribute", f.resource, f.attribute),
		combine("problem", f.resource, f.problem),
		f.spreadKey(),
	}
	if len(f.message) > 0 {
		keys = append(keys, combine("message", f.message...))
	}
	for _, code := range f.codes {
		keys = append(keys, combine("code", f.resource, code))
	}
	return keys
}

// spreadKey finds the same fault in other resources.
func (f fault) spreadKey() term {
	return combine("spread", f.attribute, f.problem)
}
