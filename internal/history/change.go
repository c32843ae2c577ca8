package history

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/source"
)

// Change is what one commit did to the code in a scope. It is immutable.
type Change struct {
	// Closeness is that of the closest file whose code changed.
	Closeness Closeness
	// Before and After are the old and new versions of the declarations that changed.
	Before, After []*source.Decl
	Lines         source.Difference
	// Moved holds the lines that only changed places.
	Moved []string
	// RenamesOnly marks a change of names and messages alone. Mechanical also marks a bulk
	// commit, and the move of a file.
	RenamesOnly, Mechanical bool

	scope *Scope
}

type changeKey struct {
	scope    *Scope
	position int
}

// Change compares a scope's code before and after the commit at a position.
func (q *Query) Change(s *Scope, position int) *Change {
	return remember(q, q.answers.changes, changeKey{s, position}, func() (*Change, int) {
		c := &Change{scope: s}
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
			c.add(p.closeness, p.decls(gone), p.decls(come))
		}
		c.Lines = source.Subtract(c.Lines.Removed, c.Lines.Added) // code that moved between files
		c.RenamesOnly = onlyRenames(c.Lines) && len(c.Moved) == 0
		c.Mechanical = c.RenamesOnly || q.isMechanical(s, position)
		return c, 1
	})
}

// add takes in the changed declarations of one file.
func (c *Change) add(closeness Closeness, gone, come []*source.Decl) {
	before, after := source.Code(gone...), source.Code(come...)
	lines := source.Subtract(before, after)
	var moved []string
	if lines.Size() == 0 && len(gone) == 1 && len(come) == 1 && !holdsSchema(gone[0]) {
		moved = source.Reordered(before, after) // statements that moved within a function, as into a condition
	}
	if lines.Size()+len(moved) > 0 {
		c.Closeness, c.Moved = max(c.Closeness, closeness), append(c.Moved, moved...)
		c.Before, c.After = append(c.Before, gone...), append(c.After, come...)
		c.Lines.Added, c.Lines.Removed = append(c.Lines.Added, lines.Added...), append(c.Lines.Removed, lines.Removed...)
	}
}

// Size counts the lines that were added, removed or moved.
func (c *Change) Size() int { return c.Lines.Size() + len(c.Moved) }

// Touches reports a change to the code that deals with an attribute, or to a function
// that its schema uses.
func (c *Change) Touches(attribute string) bool {
	excerpt := c.scope.excerpter(attribute)
	return !onlyRenames(source.Subtract(excerpt(c.Before), excerpt(c.After))) || slices.ContainsFunc(c.Moved, source.MentionOf(attribute).In)
}

// excerpter returns a function that picks an attribute's code out of declarations.
func (s *Scope) excerpter(attribute string) func([]*source.Decl) []string {
	mention, excerpts := source.MentionOf(attribute), map[*source.Decl][]string{}
	return func(decls []*source.Decl) []string {
		var lines []string
		for _, d := range decls {
			if _, known := excerpts[d]; !known && slices.ContainsFunc(s.usedBy[d.Name()], func(path string) bool { return schema.Within(path, attribute) }) {
				excerpts[d] = source.Code(d)
			} else if !known {
				excerpts[d] = mention.Excerpt(d)
			}
			lines = append(lines, excerpts[d]...)
		}
		return lines
	}
}

// Place says where the change was, for a change with no better description.
func (c *Change) Place() string {
	var names []string
	for _, d := range c.After {
		if name := d.Name(); isDeclName(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 1 {
		return fmt.Sprintf("changed `%s`", names[0])
	}
	return fmt.Sprintf("changed the code of `%s`", c.scope.Type)
}

// isMechanical reports a bulk commit, or one that moved the subject's own file.
func (q *Query) isMechanical(s *Scope, position int) bool {
	return q.Commits[position].IsBulk() || slices.ContainsFunc(s.parts, func(p *part) bool {
		was := p.lineage.at(position - 1)
		return p.closeness == Own && was.path != "" && was.path != p.lineage.at(position).path
	})
}

var (
	packageName = regexp.MustCompile(`&?\b[a-z]\w*\.`)
	message     = regexp.MustCompile(`(\b(?:Errorf|errors\.New|log\.Print\w*)\()"(?:[^"\\]|\\.)*"`)
)

// onlyRenames reports a difference that vanishes once package names, letter case
// outside strings, and the wording of errors and logs are ignored.
func onlyRenames(d source.Difference) bool {
	bare := func(lines []string) []string {
		out := make([]string, len(lines))
		for i, line := range lines {
			pieces := strings.Split(message.ReplaceAllString(line, "$1"), `"`)
			for j := 0; j < len(pieces); j += 2 {
				pieces[j] = strings.ToLower(packageName.ReplaceAllString(pieces[j], ""))
			}
			out[i] = strings.Join(pieces, `"`)
		}
		return out
	}
	return len(d.Added) == len(d.Removed) && source.Subtract(bare(d.Removed), bare(d.Added)).Size() == 0
}

// isDeclName accepts a name that is safe in a code span: "flatten" or "Zone.Read".
func isDeclName(name string) bool {
	receiver, method, isMethod := strings.Cut(name, ".")
	return len(name) <= 120 && token.IsIdentifier(receiver) && (!isMethod || token.IsIdentifier(method))
}
