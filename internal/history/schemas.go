package history

import (
	"strings"

	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/source"
)

// declarations is the code in a scope at one position, by name.
type declarations map[string]*source.Decl

func (d declarations) Outline(name string) *schema.Outline {
	if decl := d[name]; decl != nil {
		return decl.Outline()
	}
	return nil
}

func (d declarations) Digest(name string) string {
	if decl := d[name]; decl != nil {
		return decl.Digest()
	}
	return ""
}

// schemaAt reads the subject's schema at a position, as one major version has it.
// It returns nil if the clone lacks one of the files.
func (q *Query) schemaAt(s *scope, position, major int) schema.Schema {
	// It is the same from one change to the next.
	changed := -1
	for _, p := range s.parts {
		if rev := p.lineage.at(position); rev.path != "" && p.closeness >= kin {
			changed = max(changed, rev.position)
		}
	}
	return remember(q, q.answers.schemas, effectKey{s, changed, major}, func() (schema.Schema, int) {
		resolved := q.readSchema(s, changed, major)
		return resolved, 10 + len(resolved)
	})
}

func (q *Query) readSchema(s *scope, position, major int) schema.Schema {
	code := declarations{}
	var roots []string
	for _, p := range s.parts {
		// Shared helpers stay opaque, or each change to one would be in every resource's story.
		if p.closeness == shared {
			continue
		}
		file := q.file(p.lineage.at(position).blob)
		if file == unreadable {
			return nil
		}
		for _, d := range file.Decls {
			for _, name := range d.Names {
				if code[name] == nil {
					code[name] = d
				}
			}
			if p.closeness == own {
				roots = append(roots, d.Name())
				if _, method, ok := strings.Cut(d.Name(), "."); ok && code[method] == nil && !strings.EqualFold(method, "schema") {
					code[method] = d
				}
			}
		}
	}
	return schema.Resolve(code, roots, major)
}
