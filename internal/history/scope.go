package history

import (
	"path"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/source"
)

// maxParts bounds the files in one scope.
const maxParts = 60

// scope is the code of one subject, as found at one position, with its past.
type scope struct {
	subject
	position int
	parts    []*part
}

// closeness says how much a file has to do with a subject.
type closeness int

const (
	// shared code serves the whole provider.
	shared closeness = iota
	// kin is a helper of the subject's service, or one that holds part of its schema.
	kin
	// own files are named for the subject or declare it.
	own
)

// part is a file in a scope.
type part struct {
	closeness closeness
	lineage   lineage
	// used names the declarations that the subject reaches, unless the file is its own.
	used map[string]bool
}

// decls returns the declarations of one version of the file that are in the scope.
func (p *part) decls(all []*source.Decl) []*source.Decl {
	if p.closeness == own {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(d *source.Decl) bool {
		return !slices.ContainsFunc(d.Names, func(name string) bool { return p.used[name] })
	})
}

type scopeKey struct {
	subject
	position      int
	resourceFiles string
}

// scopeAt returns nil if the subject has no files at that position.
func (q *Query) scopeAt(s subject, position int) *scope {
	if position < 0 || !typeName.MatchString(s.typ) {
		return nil
	}
	key := scopeKey{s, position, strings.Join(q.resourceFiles, "\n")}
	return remember(q, q.answers.scopes, key, func() (*scope, int) {
		files := q.locate(s, position)
		if len(files) == 0 {
			return nil, 1
		}
		w := scopeWalk{Query: q, scope: &scope{subject: s, position: position}, home: path.Dir(files[0]),
			parts: map[string]*part{}, symbols: map[string]map[string]string{}}
		w.run(files[:min(len(files), maxParts)])
		return w.scope, 1
	})
}

// lastScope is the subject's scope now, or just before its files were deleted.
func (q *Query) lastScope(s subject) *scope {
	if found := q.scopeAt(s, q.tip); found != nil {
		return found
	}
	deleted := 0
	for _, file := range q.namedFor(s) {
		deleted = max(deleted, lineage(q.revisions[file]).at(q.tip).position)
	}
	return q.scopeAt(s, deleted-1)
}

// scopeWalk follows identifiers outwards from a subject's own files.
type scopeWalk struct {
	*Query
	scope *scope
	home  string
	parts map[string]*part
	// symbols maps directories to the names declared in them, and those to files.
	symbols map[string]map[string]string
	queue   []reached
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
		w.part(file).closeness = own
		for _, d := range w.fileAt(file).Decls {
			w.queue = append(w.queue, reached{file, d})
		}
	}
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

func (w *scopeWalk) reach(file, name string) {
	p := w.parts[file]
	if p != nil && (p.closeness == own || p.used[name]) || p == nil && len(w.parts) >= maxParts {
		return
	}
	code := w.fileAt(file)
	target := code.Find(name)
	related := w.related(file)
	// A shared type, such as the provider's configuration, leads everywhere.
	if target == nil || target.IsType && !related {
		return
	}
	p = w.part(file)
	if related || target.Outline().Lists() {
		p.closeness = kin
	}
	for _, d := range code.Decls {
		if d == target || target.IsType && strings.HasPrefix(d.Name(), name+".") {
			p.used[name], p.used[d.Name()] = true, true
			if p.closeness == kin {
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
	if !strings.HasPrefix(file, w.home+"/") && w.home != "." {
		return false
	}
	if strings.HasPrefix(path.Base(path.Dir(w.home)), "service") {
		return path.Base(file) != "client.go"
	}
	words := strings.Split(w.scope.name(), "_")
	return slices.ContainsFunc(pathWords(file), func(word string) bool { return slices.Contains(words, word) })
}

func (w *scopeWalk) symbolsIn(dir string) map[string]string {
	if w.symbols[dir] == nil {
		w.symbols[dir] = map[string]string{}
		for _, file := range w.byDir[dir] {
			for _, name := range w.summary(w.blobAt(file, w.scope.position)).Names {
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

func (x *index) importedDirs(file *source.File) []string {
	var dirs []string
	for _, imported := range file.Imports {
		if dir := x.dirOf(imported); dir != "" {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	return dirs
}
