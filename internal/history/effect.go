package history

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/memo"
	"github.com/tftriage/tftriage/internal/source"
)

// effect is what one commit did to the code in a scope.
type effect struct {
	// closeness is that of the closest file whose code changed.
	closeness closeness
	// gone and come are the old and new versions of the declarations that changed.
	gone, come []*source.Decl
	lines      source.Difference
	// moved holds the lines that only changed places.
	moved  []string
	schema []schema.Change
	// mechanical marks a sweep, a move, or a change of names alone.
	mechanical bool
	// used remembers the answers of uses.
	used *memo.Cache[string, bool]
}

type effectKey struct {
	scope           *scope
	position, major int
}

// born is the position at which the subject's first file appeared.
func (s *scope) born() int {
	born := s.position
	for _, p := range s.parts {
		if p.closeness == own {
			born = min(born, p.lineage[0].position)
		}
	}
	return born
}

// touched lists, in order, the positions after another that changed files at least so close.
func (s *scope) touched(least closeness, after int) []int {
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

func (q *Query) effectOf(s *scope, position int) *effect {
	return remember(q, q.answers.effects, effectKey{s, position, q.majorAt(position)}, func() (*effect, int) {
		e := &effect{used: memo.New[string, bool](maxAttributes * 4)}
		for _, p := range s.parts {
			rev := p.lineage.at(position)
			if rev.position != position || rev.path == "" {
				continue
			}
			before, after := q.file(p.lineage.at(position-1).blob), q.file(rev.blob)
			if before == unreadable || after == unreadable {
				continue
			}
			gone, come := source.Changed(before, after)
			gone, come = p.decls(gone), p.decls(come)
			if lines := source.Subtract(source.Code(gone...), source.Code(come...)); lines.Size() > 0 {
				e.closeness = max(e.closeness, p.closeness)
				e.gone, e.come = append(e.gone, gone...), append(e.come, come...)
				e.lines.Added, e.lines.Removed = append(e.lines.Added, lines.Added...), append(e.lines.Removed, lines.Removed...)
			} else if len(gone) == 1 && len(come) == 1 && !gone[0].Outline().Lists() {
				// Statements that moved within a function, as into a condition.
				if moved := source.Reordered(source.Code(gone...), source.Code(come...)); len(moved) > 0 {
					e.closeness, e.moved = max(e.closeness, p.closeness), append(e.moved, moved...)
					e.gone, e.come = append(e.gone, gone...), append(e.come, come...)
				}
			}
		}
		e.lines = source.Subtract(e.lines.Removed, e.lines.Added) // code that moved between files
		e.mechanical = q.isMechanical(s, position) || onlyRenames(e.lines) && len(e.moved) == 0
		if e.closeness >= kin && position > s.born() && slices.ContainsFunc(e.lines.Lines(), schemaLine.MatchString) {
			e.schema = compareKnown(q.schemasAround(s, position))
		}
		return e, 1
	})
}

// schemaLine matches the lines whose change makes it worth parsing schemas: fields
// of a literal, elements of a list and assignments into a map.
var schemaLine = regexp.MustCompile(`^(?:"\w+"|[\w.]*Attr\w+): |^[\w."]+(?:\(.*\))?,$|\["\w+"\]\S* = |^delete\(|^(?:Type|Required|Optional|Computed|ForceNew|Sensitive|Deprecat|Default|Valid|DiffSupp|StateFunc|Set|M..Items|Conflicts|ExactlyOne|Elem|Schema|CustomType|PlanMod)\w*:|^(?:if|return) `)

func (q *Query) schemasAround(s *scope, position int) (before, after schema.Schema) {
	major := q.majorAt(position)
	return q.schemaAt(s, position-1, major), q.schemaAt(s, position, major)
}

// compareKnown says nothing if either schema could not be read.
func compareKnown(before, after schema.Schema) []schema.Change {
	if len(before) == 0 || len(after) == 0 {
		return nil
	}
	return schema.Compare(before, after)
}

// isMechanical reports a sweep, or a commit that moved the subject's own file.
func (q *Query) isMechanical(s *scope, position int) bool {
	return q.Commits[position].IsSweep() || slices.ContainsFunc(s.parts, func(p *part) bool {
		was := p.lineage.at(position - 1)
		return p.closeness == own && was.path != "" && was.path != p.lineage.at(position).path
	})
}

var packageName = regexp.MustCompile(`&?\b[a-z]\w*\.`)

// onlyRenames reports a difference that vanishes once package names and letter
// case outside strings are ignored.
func onlyRenames(d source.Difference) bool {
	bare := func(lines []string) []string {
		out := make([]string, len(lines))
		for i, line := range lines {
			pieces := strings.Split(line, `"`)
			for j := 0; j < len(pieces); j += 2 {
				pieces[j] = strings.ToLower(packageName.ReplaceAllString(pieces[j], ""))
			}
			out[i] = strings.Join(pieces, `"`)
		}
		return out
	}
	return len(d.Added) == len(d.Removed) && source.Subtract(bare(d.Removed), bare(d.Added)).Size() == 0
}

// uses reports a change to the code that deals with an attribute.
func (e *effect) uses(attribute string) bool {
	uses, known := e.used.Get(attribute)
	if !known {
		mention := source.MentionOf(attribute)
		var before, after []string
		for _, d := range e.gone {
			before = append(before, mention.Excerpt(d)...)
		}
		for _, d := range e.come {
			after = append(after, mention.Excerpt(d)...)
		}
		uses = !onlyRenames(source.Subtract(before, after)) || slices.ContainsFunc(e.moved, mention.In)
		e.used.Put(attribute, uses, 1)
	}
	return uses
}

// describe says what changed when nothing more telling is known.
func (e *effect) describe(s *scope) string {
	if len(e.schema) > 0 {
		return schema.Describe(e.schema)
	}
	var names []string
	for _, d := range e.come {
		if name := d.Name(); isDeclName(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 1 {
		return fmt.Sprintf("changed `%s`", names[0])
	}
	return fmt.Sprintf("changed the code of `%s`", s.typ)
}

// isDeclName accepts a name that is safe in a code span: "flatten" or "Zone.Read".
func isDeclName(name string) bool {
	receiver, method, isMethod := strings.Cut(name, ".")
	return len(name) <= 120 && token.IsIdentifier(receiver) && (!isMethod || token.IsIdentifier(method))
}
