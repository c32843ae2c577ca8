package history

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/source"
)

// TypeAt reads a scope's type at a position. It returns nil if that cannot be done.
func (q *Query) TypeAt(s *Scope, position int) *provider.Type {
	if position < 0 || s.Type == "" {
		return nil
	}
	return remember(q, q.answers.types, changeKey{s, position}, func() (*provider.Type, int) {
		var files []string
		for _, p := range s.parts {
			if rev := p.lineage.at(position); p.closeness == Own && rev.blob != "" {
				files = append(files, rev.path)
			}
		}
		if len(files) == 0 {
			return nil, 1
		}
		commit := q.Commits[position].Hash
		defer q.reader.Forget(commit)
		t := q.ProviderAt(commit).TypeIn(files, s.Type, s.Data)
		if t == nil {
			return nil, 1
		}
		return t, 10 + len(t.Attributes)
	})
}

// SchemaChanges returns what a commit did to a type's schema, the most significant change
// first.
func (q *Query) SchemaChanges(s *Scope, position int) []schema.Change {
	return remember(q, q.answers.schemaChanges, changeKey{s, position}, func() ([]schema.Change, int) {
		change := q.Change(s, position)
		if change.Closeness < Helper || position <= s.born() || !slices.ContainsFunc(slices.Concat(change.Before, change.After), s.shapesSchema) {
			return nil, 1
		}
		changes := schema.Compare(q.TypeAt(s, position-1), q.TypeAt(s, position))
		if change.Mechanical {
			changes = slices.DeleteFunc(changes, schema.Change.OnlyCode) // as a linter rewrites it
		}
		return changes, 1 + len(changes)
	})
}

// AttributeChanges returns what a commit did to an attribute's schema, and to all inside it.
// The attribute is a dotted path, or the end of one.
func (q *Query) AttributeChanges(s *Scope, position int, attribute string) []schema.Change {
	all := q.SchemaChanges(s, position)
	if len(all) == 0 {
		return nil
	}
	var changes []schema.Change
	meant := slices.Concat(find(q.TypeAt(s, position), attribute), find(q.TypeAt(s, position-1), attribute))
	for _, change := range all {
		for _, a := range meant {
			if strings.HasPrefix(a.Path, change.Path+".") && (change.Kind == schema.Added || change.Kind == schema.Removed) {
				change.Path = a.Path // it came or went with its block
			}
			if strings.HasPrefix(change.Path+".", a.Path+".") {
				changes = append(changes, change)
				break
			}
		}
	}
	return changes
}

// find is Type.Find for a type that may be nil.
func find(t *provider.Type, attribute string) []provider.Attribute {
	if t == nil {
		return nil
	}
	return t.Find(attribute)
}

// shapesSchema reports a declaration whose change makes it worth reading the schema: part
// of one, a constant, a validator, or another function that an attribute uses.
func (s *Scope) shapesSchema(d *source.Decl) bool {
	return holdsSchema(d) || !d.IsType && !strings.HasPrefix(d.Text, "func ") || strings.Contains(d.Text, "[]error") || d.Name() != "" && len(s.usedBy[d.Name()]) > 0
}

func holdsSchema(d *source.Decl) bool {
	header, _, _ := strings.Cut(d.Text, "\n")
	return strings.Contains(header, "Schema") || strings.Contains(d.Text, "Schema{") || strings.Contains(d.Text, "Attribute{") || strings.Contains(d.Text, ".Resource{")
}
