package lookup

import (
	"slices"

	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// behaviour explains what a type did from its schema and docs at the reporter's release.
type behaviour struct {
	*query
	schema *provider.Type
	// page is nil if the type has no docs.
	page *provider.Page
}

// explain adds the findings on a type that exists, and what advice must know of it.
func (q *query) explain() {
	schema := q.typeAt(q.release())
	if q.result.Schema = q.summarise(schema); q.result.Missing || q.facts.Kind == evidence.Docs {
		return
	}
	b := behaviour{query: q, schema: schema}
	if schema != nil {
		b.page = q.code().Page(schema.Name, schema.Data)
		b.explainImport()
		b.explainCode()
		b.explainNewDefault()
		b.explainDefault()
		b.explainValidator()
		b.explainReplacement()
		b.explainDifference()
		b.explainIgnoredRemoval()
		b.explainAbsence()
		b.explainKeptObject()
		b.explainInvalidAddress()
		b.explainTimeout()
	}
	b.findSetting()
	// One quotation is enough for a short comment.
	if schema != nil && !slices.ContainsFunc(q.result.Findings, func(f triage.Finding) bool { return f.Effect == triage.Answers }) {
		b.findNote()
		b.explainDeprecation()
	}
}

func (q *query) summarise(t *provider.Type) *triage.Schema {
	if t == nil {
		if q.result.Resource != "" && slices.ContainsFunc(q.result.Pulls, func(p triage.Pull) bool { return p.Removed }) {
			return &triage.Schema{Removed: true}
		}
		return nil
	}
	// Types gain importers and timeouts over time, so the oldest release that fits must have them too.
	oldest := t
	if q.placed {
		if oldest = q.typeAt(q.candidates[0]); oldest == nil {
			oldest = &provider.Type{}
		}
	}
	s := &triage.Schema{
		Importer: t.Importer == provider.Yes && oldest.Importer == provider.Yes, NoImporter: t.Importer == provider.No,
		Timeouts: t.Timeouts == provider.Yes && oldest.Timeouts == provider.Yes, NoTimeouts: t.Timeouts == provider.No,
	}
	for _, a := range t.Attributes {
		if a.Computed && !a.Settable() {
			s.ComputedOnly = append(s.ComputedOnly, a.Path)
		}
		if a.Block && a.Kind == "list" && a.MaxItems == 1 {
			s.SingleBlocks = append(s.SingleBlocks, a.Path)
		}
		if a.ForceNew {
			s.ForcesNew = append(s.ForcesNew, a.Path)
		}
	}
	return s
}

// isExplained reports that a finding so far is worth a comment.
func (q *query) isExplained() bool {
	return slices.ContainsFunc(q.result.Findings, func(f triage.Finding) bool { return f.Effect != triage.Context })
}

// inRelease words the type and its release: "in `acme_queue` 2.4.0", or "as of 2.4.0" if the reporter may be on another.
func (b behaviour) inRelease() string {
	owner := target{typeName: b.schema.Name, data: b.schema.Data}.owner()
	if len(b.candidates) > 1 {
		owner += " as of"
	}
	return "in " + owner + " " + b.release().Version
}

// inRange is inRelease for a fact that was checked at both ends of the releases that fit the paste.
func (b behaviour) inRange() string {
	if !b.placed || len(b.candidates) == 1 {
		return b.inRelease()
	}
	return "in " + target{typeName: b.schema.Name, data: b.schema.Data}.owner() + " " + b.candidates[0].Version + " to " + b.release().Version
}

func (b behaviour) linkTo(text string, p provider.Position) triage.Link {
	return b.link(text, b.release(), p)
}

// find returns the one attribute that a path from a paste can mean.
func (b behaviour) find(path string) (provider.Attribute, bool) {
	return b.schema.Attribute(b.resolve(b.schema, path, ""))
}

// plannedChanges lists what the pasted plan would change in the type at fault.
func (b behaviour) plannedChanges() []evidence.AttributeChange {
	var changes []evidence.AttributeChange
	for _, change := range b.facts.Changes {
		if (change.Resource == b.schema.Name || change.Resource == "") && !change.Drift && change.Action != "create" && change.Action != "delete" {
			changes = append(changes, change.Attributes...)
		}
	}
	return changes
}

// errors lists the diagnostics that can be about the type at fault.
func (q *query) errors() []evidence.Diagnostic {
	return slices.DeleteFunc(slices.Clone(q.facts.Diagnostics), func(d evidence.Diagnostic) bool {
		return d.Resource != "" && d.Resource != q.result.Resource
	})
}

// answers is the effect of a finding that tells the reporter what to change. In a module's
// repository the change is the module's to make, so the report may still be of a bug.
func (q *query) answers() triage.Effect {
	if q.source.Upstream != "" {
		return ""
	}
	return triage.Answers
}
