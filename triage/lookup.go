package triage

import (
	"context"
	"time"
)

// Source knows what a provider is at each of its releases.
type Source interface {
	// Lookup checks an issue against the schema, docs and code of the reporter's release.
	Lookup(ctx context.Context, reading Reading, at time.Time) (Lookup, error)
}

// Lookup is a Source's answer. The zero value says nothing.
type Lookup struct {
	// Releases are those that fit the paste, when the issue names no exact version.
	Releases *ReleaseRange
	// Resource is the type at fault, and Data marks a data source. The raising line can
	// name it when the paste does not.
	Resource string
	Data     bool
	// Operation is the step that failed, where the code tells: "create", "read", "update",
	// "delete", "import", "plan", "upgrade" or "configure".
	Operation string
	// Attributes are the paths in Resource's schema that the issue is about, best first.
	Attributes []string
	// Schema is nil if Resource's could not be read.
	Schema *Schema

	// ErrorSite is the line that raised the pasted error, and CrashSite the one that panicked.
	ErrorSite, CrashSite *SourceLine
	// OwnError reports that the code at ErrorSite is a validator that the report disputes.
	OwnError bool
	// Missing reports that the issue is about something which the reporter's release lacks.
	Missing  bool
	Findings []Finding
	// Pulls added or removed what the issue misses.
	Pulls      []Pull
	LowMinimum *LowMinimum
}

// ReleaseRange is a run of releases, both ends included.
type ReleaseRange struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Reason is a phrase: "the keys of the pasted object".
	Reason string `json:"reason"`
}

// Schema is what advice must know of a type at the reporter's release. Each field is set
// only where the source leaves no doubt.
type Schema struct {
	// Removed marks a type that this release no longer has.
	Removed                 bool
	Importer, NoImporter    bool
	Timeouts, NoTimeouts    bool
	ComputedOnly, ForcesNew []string
	// SingleBlocks are the lists of at most one block, which a path enters with "[0]".
	SingleBlocks []string
}

// Finding is a fact from the provider's schema or docs that bears on an issue.
type Finding struct {
	Rule string `json:"rule"`
	// Claim is shown in bold, and Detail continues its sentence: "`use_tls` was renamed",
	// "in `acme_queue` 4.0.0: use `tls_enabled`".
	Claim  string `json:"claim"`
	Detail string `json:"detail"`
	// Links follow the detail.
	Links []Link `json:"links"`
	// Effect is empty for a finding that explains the report.
	Effect Effect `json:"effect,omitempty"`
}

// Effect is what a finding means for the rest of a report.
type Effect string

// The effects of a finding.
const (
	// Answers marks a finding that tells the reporter what to change. The provider works
	// as designed, so the class's advice and its bug labels do not apply.
	Answers Effect = "answers"
	// Context marks a finding for whoever fixes the bug, which alone is worth no comment.
	Context Effect = "context"
)

// Link is a place in a repository that shows a finding.
type Link struct {
	// Text names what is there: "schema", "docs", "upgrade guide".
	Text string `json:"text"`
	SourceLine
}

// lookUp adds the Source's answer to a reading and its report.
func (a Analyzer) lookUp(ctx context.Context, report *Report, reading *Reading, at time.Time) {
	if a.Source == nil {
		return
	}
	lookup, err := a.Source.Lookup(ctx, *reading, at)
	if !report.succeeded("source", err) {
		return
	}
	reading.Lookup, report.Lookup = lookup, lookup
	report.Findings, report.Releases, report.Operation = lookup.Findings, lookup.Releases, lookup.Operation
	report.ErrorSite, report.CrashSite, report.LowMinimum = lookup.ErrorSite, lookup.CrashSite, lookup.LowMinimum
	report.Pulls = lookup.Pulls
	if len(report.Resources) == 0 && lookup.Resource != "" {
		report.Resources = []string{lookup.Resource}
	}
}
