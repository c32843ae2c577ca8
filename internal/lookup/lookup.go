// Package lookup checks an issue against the provider's own source at the reporter's
// release, and words what it finds there.
package lookup

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Source answers for the issues of one repository from a provider's clone.
type Source struct {
	// Provider is nil for a module whose provider's clone is not at hand.
	Provider *history.Repository
	// Upstream is the provider's OWNER/NAME when the issues are a module's.
	Upstream string
	// Module is that module's own clone, or nil.
	Module *history.Repository
}

// query is the work on one issue. Each step reads what the earlier ones put in result.
type query struct {
	*history.Query
	ctx     context.Context
	source  Source
	reading triage.Reading
	facts   evidence.Facts
	at      time.Time
	// candidates are the releases that the reporter may be on, lowest first: the one that
	// they name, or those that fit the paste, or else all that existed when they wrote.
	candidates []*record.Release
	// placed reports that the issue or its paste narrowed the candidates.
	placed bool
	result triage.Lookup
}

// Lookup is what the provider's source says of an issue, as of a moment.
func (s Source) Lookup(ctx context.Context, reading triage.Reading, at time.Time) (triage.Lookup, error) {
	q := &query{ctx: ctx, source: s, reading: reading, facts: reading.Facts, at: at}
	if s.Provider != nil {
		q.Query = s.Provider.Query(ctx, at)
		q.findSubject()
		if q.findReleases(); len(q.candidates) > 0 {
			q.findSite()
			q.findAttributes()
			q.checkNames()
			q.explain()
		}
		if err := q.Close(); err != nil {
			return triage.Lookup{}, err
		}
	}
	err := q.checkModule()
	return q.result, err
}

// release is the newest release that the reporter may be on.
func (q *query) release() *record.Release { return q.candidates[len(q.candidates)-1] }

// code is the provider at the reporter's release.
func (q *query) code() *provider.Release { return q.ProviderAt(q.release().Commit) }

// typeAt returns the type at fault as a release has it, or nil.
func (q *query) typeAt(r *record.Release) *provider.Type {
	if q.result.Resource == "" {
		return nil
	}
	return q.ProviderAt(r.Commit).Type(q.result.Resource, q.result.Data)
}

// line is a position at a release, as a report gives it.
func (q *query) line(r *record.Release, p provider.Position) triage.SourceLine {
	return triage.SourceLine{Repo: q.source.Upstream, Tag: r.Tag, File: p.File, Line: p.Line}
}

func (q *query) link(text string, r *record.Release, p provider.Position) triage.Link {
	return triage.Link{Text: text, SourceLine: q.line(r, p)}
}

func (q *query) add(finding triage.Finding) { q.result.Findings = append(q.result.Findings, finding) }

// hasClass reports that the first class is one of these.
func (q *query) hasClass(ids ...string) bool {
	return len(q.reading.Classes) > 0 && slices.Contains(ids, q.reading.Classes[0].ID)
}
