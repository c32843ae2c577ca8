package history

import (
	"path"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/source"
)

// scopeWalk follows identifiers outwards from a subject's own files.
type scopeWalk struct {
	*Query
	scope *Scope
	home  string
	parts map[string]*part
	// symbols maps directories to the names declared in them, and those to files.
	symbols map[string]map[string]string
	// schemaFiles define attributes of the subject.
	schemaFiles map[string]bool
	queue       []reached
}

type reached struct {
	file string
	decl *source.Decl
}

func (w *scopeWalk) fileAt(file string) *source.File {
	return w.file(w.blobAt(file, w.scope.position))
}

func (w *scopeWalk) run(ownFiles []string) {
	for _, file := range ownFiles {
		w.part(file).closeness = Own
		for _, d := range w.fileAt(file).Decls {
			w.queue = append(w.queue, reached{file, d})
		}
	}
	w.readType()
	for ; len(w.queue) > 0; w.queue = w.queue[1:] {
		from := w.queue[0]
		imports := w.fileAt(from.file).Imports
		for _, use := range from.decl.Uses() {
			dir := path.Dir(from.file)
			name, selected, _ := strings.Cut(use, ".")
			if imported, ok := imports[name]; ok {
				dir, name = w.dirOf(imported), selected
			}
			if file := w.symbolsIn(dir)[name]; file != "" {
				w.reach(file, name)
			}
		}
	}
}

// readType notes what the schema uses, and starts from operations outside the own files too.
func (w *scopeWalk) readType() {
	t := w.TypeAt(w.scope, w.scope.position)
	if t == nil {
		return
	}
	lines := map[string][]string{}
	for _, a := range t.Attributes {
		if !w.schemaFiles[a.File] {
			content, _ := w.reader.Blob(w.blobAt(a.File, w.scope.position))
			w.schemaFiles[a.File], lines[a.File] = true, strings.Split(string(content), "\n")
		}
		functions := a.Code.Functions
		if file := lines[a.File]; a.Line > 0 && a.Line <= len(file) {
			// In "rule": helpers.RuleSchema(), the function is the attribute's definition.
			if call, _, ok := strings.Cut(file[a.Line-1], "("); ok {
				functions = append(slices.Clone(functions), strings.Clone(call[strings.LastIndexAny(call, ". \t")+1:]))
			}
		}
		for _, function := range functions {
			w.scope.usedBy[function] = append(w.scope.usedBy[function], a.Path)
		}
	}
	for _, operation := range t.Operations {
		w.reach(operation.File, operation.Function)
	}
}

func (w *scopeWalk) reach(file, name string) {
	p := w.parts[file]
	if p != nil && (p.closeness == Own || p.used[name]) || p == nil && len(w.parts) >= maxParts {
		return
	}
	code := w.fileAt(file)
	target := code.Find(name)
	related := w.related(file)
	// Do not follow a shared type, such as the provider's configuration: it refers to nearly
	// everything.
	if target == nil || target.IsType && !related {
		return
	}
	p = w.part(file)
	if related || w.schemaFiles[file] && holdsSchema(target) {
		p.closeness = Helper
	}
	for _, d := range code.Decls {
		if d == target || target.IsType && strings.HasPrefix(d.Name(), name+".") {
			p.used[name], p.used[d.Name()] = true, true
			if p.closeness == Helper {
				w.queue = append(w.queue, reached{file, d})
			}
		}
	}
}

func (w *scopeWalk) part(file string) *part {
	if w.parts[file] == nil {
		w.parts[file] = &part{lineage: w.lineageOf(file, w.scope.position), used: map[string]bool{}}
		w.scope.parts = append(w.scope.parts, w.parts[file])
	}
	return w.parts[file]
}

// related reports whether a file belongs to the subject's service: by directory
// where the provider has one for each service, and otherwise by name.
func (w *scopeWalk) related(file string) bool {
	words := strings.Split(w.scope.Name(), "_")
	if !strings.HasPrefix(file, w.home+"/") && w.home != "." {
		return slices.Equal(pathWords(file), words[:1]) && len(words) > 1
	}
	if strings.HasPrefix(path.Base(path.Dir(w.home)), "service") {
		return path.Base(file) != "client.go"
	}
	return slices.ContainsFunc(pathWords(file), func(word string) bool { return slices.Contains(words, word) })
}

func (w *scopeWalk) symbolsIn(dir string) map[string]string {
	if w.symbols[dir] == nil {
		w.symbols[dir] = map[string]string{}
		for _, file := range w.byDir[dir] {
			for _, name := range w.reader.Names(w.blobAt(file, w.scope.position)) {
				w.symbols[dir][name] = file
			}
		}
		delete(w.symbols[dir], "_")
		delete(w.symbols[dir], "init")
	}
	return w.symbols[dir]
}

// dirOf returns the directory of an import path in this repository, or nothing.
func (x *index) dirOf(imported string) string {
	_, dir, inside := strings.Cut("/"+imported, "/"+x.Name+"/")
	if major, rest, _ := strings.Cut(dir, "/"); x.byDir[dir] == nil && strings.HasPrefix(major, "v") {
		dir = rest
	}
	if !inside {
		return ""
	}
	return dir
}
