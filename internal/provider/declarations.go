package provider

import (
	"path"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/provider/static"
	"github.com/tftriage/tftriage/internal/source"
)

type (
	// Declaration is a top-level declaration in its file.
	Declaration = source.Declaration
	// Position is a line of a file.
	Position = source.Position
)

// Declarations lists those of one file.
func (r *Release) Declarations(file string) []Declaration {
	code := r.GoFile(file)
	decls := make([]Declaration, len(code.Decls))
	for i := range code.Decls {
		decls[i] = declarationOf(file, code, i)
	}
	return decls
}

func declarationOf(file string, code *source.File, i int) Declaration {
	return Declaration{Decl: code.Decls[i], Position: Position{File: file, Line: code.Lines[i]}, Imports: code.Imports}
}

// Find returns what a package declares under a name. A method is "Type.Method".
func (r *Release) Find(dir, name string) (Declaration, bool) {
	// A package can have thousands of files, so the likely ones are read first.
	key := dir + " " + name
	if file, ok := r.reader.cache.homes.Get(key); ok {
		if d, ok := r.findIn(file, name); ok {
			return d, true
		}
	}
	lower := strings.ToLower(name)
	for _, likely := range []func(git.Entry) bool{
		func(e git.Entry) bool { return e.Name == "constants.go" || strings.Contains(lower, stem(e.Name)) },
		func(e git.Entry) bool { return !strings.Contains(e.Name, "source") },
		func(e git.Entry) bool { return strings.Contains(e.Name, "source") },
	} {
		for _, e := range r.Dir(dir) {
			if isGoFile(e) && likely(e) && slices.Contains(r.reader.Names(e.Object), name) {
				r.reader.cache.homes.Put(key, path.Join(dir, e.Name), 200)
				return r.findIn(path.Join(dir, e.Name), name)
			}
		}
	}
	return Declaration{}, false
}

var layoutWords = strings.NewReplacer("data_source", "", "resource", "", "arm_", "", "_gen.go", "", ".go", "", "_", "")

// stem is a file's name as it would stand inside an identifier in lower case.
func stem(file string) string { return layoutWords.Replace(file) }

func (r *Release) findIn(file, name string) (Declaration, bool) {
	code := r.GoFile(file)
	for i, d := range code.Decls {
		if slices.Contains(d.Names, name) {
			return declarationOf(file, code, i), true
		}
	}
	return Declaration{}, false
}

// values returns the evaluator of the release's code.
func (r *Release) values() *static.Evaluator {
	if r.evaluator == nil {
		r.evaluator = static.New(followedCode{release: r})
	}
	return r.evaluator
}

// renew starts a new question to the evaluator, and charges the reader for the last.
func (r *Release) renew() {
	spent := r.values().Renew()
	r.steps += spent
	r.reader.spend(spent)
}

// refund gives the reader back the steps that this release has spent.
func (r *Release) refund() {
	r.reader.steps -= r.steps
	r.steps = 0
}

// followedCode is the provider's own code and what it vendors, without Terraform's
// libraries: those are known by the names that a schema uses.
type followedCode struct {
	release *Release
	// withoutServices leaves out the packages in which a large provider keeps its types.
	withoutServices bool
}

func (c followedCode) Find(dir, file, name string) (Declaration, bool) {
	if file != "" {
		if d, ok := c.release.findIn(file, name); ok {
			return d, true
		}
	}
	return c.release.Find(dir, name)
}

func (c followedCode) Follow(imported, name string) (string, bool) {
	if isTerraformLibrary(imported) || strings.HasPrefix(imported, "golang.org/x/") ||
		c.withoutServices && strings.HasPrefix(path.Base(path.Dir(imported)), "service") {
		return "", false
	}
	dir, ok := c.release.ImportDir(imported)
	// A vendored ID validator tells nothing, and finding it means reading a large package.
	return dir, ok && (!strings.HasPrefix(dir, "vendor/") || !strings.HasPrefix(name, "Validate"))
}

func (c followedCode) Err() error { return c.release.reader.Err() }

func isTerraformLibrary(imported string) bool {
	return strings.HasPrefix(imported, "github.com/hashicorp/terraform-plugin-") || strings.HasPrefix(imported, "github.com/hashicorp/terraform/")
}
