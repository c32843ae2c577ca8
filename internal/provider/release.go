// Package provider says what a provider is at one release: its types and their
// schemas, its docs, and the lines that raise its errors. It reads git, and builds
// and runs nothing.
package provider

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/provider/static"
	"github.com/tftriage/tftriage/internal/source"
)

// Release is a provider at one commit. It reads what a question needs and no more,
// and is valid until its Reader is closed.
type Release struct {
	reader *Reader
	commit string
	// module is the path in go.mod, once it has been read.
	module *string
	dirs   map[string][]git.Entry
	// evaluator, prefix and the lists of types are made when they are first needed.
	evaluator  *static.Evaluator
	prefix     *string
	registered map[*source.Decl][]registration
	types      map[typeKey]*Type
	operations map[operationKey]OperationCode
	// steps is what the evaluator has spent.
	steps int
}

// At returns the provider at a commit.
func (r *Reader) At(commit string) *Release {
	if r.releases[commit] == nil {
		r.releases[commit] = &Release{
			reader: r, commit: commit, dirs: map[string][]git.Entry{},
			registered: map[*source.Decl][]registration{}, types: map[typeKey]*Type{}, operations: map[operationKey]OperationCode{},
		}
	}
	return r.releases[commit]
}

// Dir lists a directory by name. The top one is ".".
func (r *Release) Dir(dir string) []git.Entry {
	entries, known := r.dirs[dir]
	if known {
		return entries
	}
	if dir == "." {
		entries = r.reader.tree(r.commit)
	} else if entry := r.entry(dir); entry.Dir {
		entries = r.reader.tree(entry.Object)
	}
	r.dirs[dir] = entries
	return entries
}

func (r *Release) entry(file string) git.Entry {
	if path.IsAbs(file) {
		return git.Entry{}
	}
	entries := r.Dir(path.Dir(file))
	if i, found := slices.BinarySearchFunc(entries, path.Base(file), func(e git.Entry, name string) int { return strings.Compare(e.Name, name) }); found {
		return entries[i]
	}
	return git.Entry{}
}

// Blob names a file's content, or is empty if there is no such file.
func (r *Release) Blob(file string) string {
	if entry := r.entry(file); !entry.Dir {
		return entry.Object
	}
	return ""
}

// Read returns a file's text, or false if there is no such file or the clone lacks it.
func (r *Release) Read(file string) (string, bool) {
	blob := r.Blob(file)
	content, ok := r.reader.Blob(blob)
	return string(content), ok && blob != ""
}

// GoFile returns a file's declarations. A file that does not exist has none.
func (r *Release) GoFile(file string) *source.File { return r.reader.GoFile(r.Blob(file)) }

// maxEntries bounds a walk over a release. A few trees that hold each other many times can make billions of paths.
const maxEntries = 500_000

// GoFiles lists the provider's own Go files, without tests, tools and vendored code.
func (r *Release) GoFiles() []string {
	var files []string
	seen := 0
	var walk func(dir string)
	walk = func(dir string) {
		for _, e := range r.Dir(dir) {
			if seen++; seen > maxEntries {
				r.reader.fail(errTooManyFiles)
				return
			}
			if e.Dir && !slices.Contains(foreignDirs, e.Name) && !strings.HasPrefix(e.Name, ".") {
				walk(path.Join(dir, e.Name))
			} else if isGoFile(e) {
				files = append(files, path.Join(dir, e.Name))
			}
		}
	}
	walk(".")
	return files
}

// foreignDirs hold no code that runs in the provider.
var foreignDirs = []string{"vendor", "docs", "website", "examples", "testdata", "test-fixtures", "tools", "scripts", "templates"}

func isGoFile(e git.Entry) bool {
	return !e.Dir && strings.HasSuffix(e.Name, ".go") && !strings.HasSuffix(e.Name, "_test.go")
}

var moduleLine = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)

// modulePath is that in go.mod, or empty.
func (r *Release) modulePath() string {
	if r.module == nil {
		r.module = new(string)
		text, _ := r.Read("go.mod")
		if match := moduleLine.FindStringSubmatch(text); match != nil {
			*r.module = match[1]
		}
	}
	return *r.module
}

// ImportDir returns the directory of an imported package, the provider's own or a
// vendored one. It returns false for a package that the repository does not hold.
func (r *Release) ImportDir(imported string) (string, bool) {
	module := r.modulePath()
	dir := path.Join("vendor", imported)
	if inside, ok := strings.CutPrefix(imported+"/", module+"/"); ok && module != "" {
		dir = path.Clean(inside)
	} else if _, name, ok := strings.Cut(imported, "/terraform-provider-"); ok && module == "" && len(r.Dir(dir)) == 0 {
		// Before Go modules, only the repository's name marks its own packages.
		_, inside, _ := strings.Cut(name, "/")
		dir = path.Clean(inside)
	}
	return dir, len(r.Dir(dir)) > 0
}
