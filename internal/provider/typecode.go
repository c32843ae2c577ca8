package provider

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Site is a line that raised an error or panicked.
type Site struct {
	Position
	// Function holds the line: "flattenRules" or "Zone.Read".
	Function string
	// Type is the one whose code ran, or nil if the line is shared.
	Type *Type
	// Operation is the step that failed, or empty if the code does not tell.
	Operation string
}

// typeCode is the code that runs for one type.
type typeCode struct {
	*callGraph
	typ *Type
	// files hold the type's definition and its operations.
	files []string
	// operations holds the functions of each operation, and entries all of them.
	operations map[string][]Declaration
	entries    reached
}

// codeOf takes nil for a type that is not known, which has no code.
func (g *callGraph) codeOf(t *Type) *typeCode {
	c := &typeCode{callGraph: g, typ: t, operations: map[string][]Declaration{}, entries: reached{}}
	if t == nil {
		return c
	}
	c.files = filesOfType(t)
	for _, op := range t.Operations {
		if d, ok := g.release.findIn(op.File, op.Function); ok {
			c.operations[op.Name], c.entries[d.Position] = append(c.operations[op.Name], d), d
		}
	}
	return c
}

func filesOfType(t *Type) []string {
	files := []string{t.File}
	for _, op := range t.Operations {
		// Many types share an importer, and its file is not theirs.
		if !slices.Contains(files, op.File) && path.Dir(op.File) == path.Dir(t.File) && op.Name != "import" && op.Name != "plan" {
			files = append(files, op.File)
		}
	}
	return files
}

// all returns the declarations in the type's files, and those that they can run.
func (c *typeCode) all() reached {
	var roots []Declaration
	for _, file := range c.files {
		roots = append(roots, c.release.Declarations(file)...)
	}
	if c.typ != nil {
		// A schema in a file of its own leads to the validators.
		for _, a := range c.typ.Attributes {
			if d, ok := c.release.declarationAt(a.Position); ok && !slices.ContainsFunc(roots, func(root Declaration) bool { return root.Decl == d.Decl }) {
				roots = append(roots, d)
			}
		}
		for _, op := range c.typ.Operations {
			roots = append(roots, c.operations[op.Name]...)
		}
	}
	return c.reach(roots, nil)
}

// during returns the code that can run in an operation. An import reads too.
func (c *typeCode) during(operation string) reached {
	roots := c.operations[operation]
	if operation == "import" {
		roots = slices.Concat(roots, c.operations["read"])
	}
	return c.reach(roots, nil)
}

// operationOf returns the only operation that runs a declaration, or the likely one if
// that is among several. A read that ends a create counts as a read.
func (c *typeCode) operationOf(d Declaration, likely string) string {
	var running []string
	for name, roots := range c.operations {
		if c.reach(roots, c.entries).has(d) {
			running = append(running, name)
		}
	}
	if len(running) == 1 {
		return running[0]
	}
	if slices.Contains(running, likely) {
		return likely
	}
	return ""
}

// declarationAt returns the declaration that holds a line.
func (r *Release) declarationAt(p Position) (Declaration, bool) {
	code := r.GoFile(p.File)
	next, _ := slices.BinarySearch(code.Lines, p.Line+1)
	if next == 0 {
		return Declaration{}, false
	}
	return Declaration{Decl: code.Decls[next-1], Position: Position{File: p.File, Line: code.Lines[next-1]}, Imports: code.Imports}, true
}

// maxTypesTried bounds the schemas that are read to learn whose file one is.
const maxTypesTried = 4

// typeDefinedIn returns the type that a file defines, or nil if it is shared or defines none.
// It tries the types whose names the path spells, the longest first.
func (r *Release) typeDefinedIn(file string) *Type {
	squeeze := strings.NewReplacer("_", "", "/", "").Replace
	spelled := squeeze(path.Base(path.Dir(file)) + strings.TrimPrefix(path.Base(file), "resource_"))
	type named struct {
		name string
		data bool
	}
	var likely []named
	for _, data := range []bool{false, true} {
		for _, name := range r.TypeNames(data) {
			if _, short, _ := strings.Cut(name, "_"); short != "" && strings.Contains(spelled, squeeze(short)) {
				likely = append(likely, named{name, data})
			}
		}
	}
	slices.SortStableFunc(likely, func(a, b named) int { return cmp.Compare(len(b.name), len(a.name)) })
	for _, n := range likely[:min(len(likely), maxTypesTried)] {
		if t := r.Type(n.name, n.data); t != nil && slices.Contains(filesOfType(t), file) {
			return t
		}
	}
	return nil
}

// keepIfAny narrows a list to the members that pass a test, unless none does.
func keepIfAny[T any](all []T, test func(T) bool) []T {
	if kept := slices.DeleteFunc(slices.Clone(all), func(member T) bool { return !test(member) }); len(kept) > 0 {
		return kept
	}
	return all
}
