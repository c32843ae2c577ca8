package history

import (
	"path"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/source"
)

// maxParts bounds the files in one scope.
const maxParts = 60

// Scope is the files that make up one subject at one position, with their history.
type Scope struct {
	Subject
	position int
	parts    []*part
	// usedBy maps functions, such as validators, to the attributes whose schemas use them.
	usedBy map[string][]string
}

// Closeness says how much a file has to do with a subject.
type Closeness int

const (
	// Shared code serves the whole provider.
	Shared Closeness = iota
	// Helper files belong to the subject's service, or hold part of its schema.
	Helper
	// Own files define the subject.
	Own
)

// Touched lists, in order, the positions after a given one that changed a file of at least the
// given closeness.
func (s *Scope) Touched(least Closeness, after int) []int {
	var positions []int
	for _, p := range s.parts {
		if p.closeness >= least {
			for _, rev := range p.lineage[len(p.lineage.upTo(after)):] {
				positions = append(positions, rev.position)
			}
		}
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

// HasFile reports a path that is now one of the subject's own files, or a helper.
func (s *Scope) HasFile(path string) bool {
	return slices.ContainsFunc(s.parts, func(p *part) bool { return p.closeness >= Helper && p.lineage.at(s.position).path == path })
}

// born is the position at which the subject's first file appeared.
func (s *Scope) born() int {
	born := s.position
	for _, p := range s.parts {
		if p.closeness == Own {
			born = min(born, p.lineage[0].position)
		}
	}
	return born
}

// part is a file in a scope.
type part struct {
	closeness Closeness
	lineage   lineage
	// used names the declarations that the subject reaches, unless the file is its own.
	used map[string]bool
}

// decls returns the declarations of one version of the file that are in the scope.
func (p *part) decls(all []*source.Decl) []*source.Decl {
	if p.closeness == Own {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(d *source.Decl) bool {
		return !slices.ContainsFunc(d.Names, func(name string) bool { return p.used[name] })
	})
}

type scopeKey struct {
	Subject
	position      int
	resourceFiles string
}

// scopeAt returns nil if the subject has no files at that position.
func (q *Query) scopeAt(s Subject, position int) *Scope {
	if position < 0 || !typeName.MatchString(s.Type) {
		return nil
	}
	key := scopeKey{s, position, strings.Join(q.resourceFiles, "\n")}
	return remember(q, q.answers.scopes, key, func() (*Scope, int) {
		files := q.locate(s, position)
		if len(files) == 0 {
			return nil, 1
		}
		w := scopeWalk{Query: q, scope: &Scope{Subject: s, position: position, usedBy: map[string][]string{}}, home: path.Dir(files[0]),
			parts: map[string]*part{}, symbols: map[string]map[string]string{}, schemaFiles: map[string]bool{}}
		w.run(files[:min(len(files), maxParts)])
		return w.scope, 1
	})
}

// ScopeOf finds a subject's code now, or just before its files were deleted. It may return nil.
func (q *Query) ScopeOf(s Subject) *Scope {
	if found := q.scopeAt(s, q.tip); found != nil {
		return found
	}
	deleted := 0
	for _, file := range q.namedFor(s) {
		deleted = max(deleted, lineage(q.revisions[file]).at(q.tip).position)
	}
	return q.scopeAt(s, deleted-1)
}
