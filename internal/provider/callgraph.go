package provider

import (
	"go/ast"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	// maxReached bounds the declarations that one walk of the call graph visits.
	maxReached = 600
	// maxSameMethods is how many methods of one name a call may stand for. Without
	// types, a name that more methods share says nothing about which is called.
	maxSameMethods = 2
)

// callGraph finds the provider's own declarations that a piece of code can run. It goes
// by names and not by types, so it can both miss a call and see one too many.
type callGraph struct {
	release  *Release
	packages map[string]*packageIndex
	used     map[Position][]Declaration
}

// packageIndex says where a package declares what.
type packageIndex struct {
	fileOf map[string]string
	// byMethod and byReceiver list "Type.Method" under each of its halves.
	byMethod, byReceiver map[string][]string
}

func (r *Release) newCallGraph() *callGraph {
	return &callGraph{release: r, packages: map[string]*packageIndex{}, used: map[Position][]Declaration{}}
}

func (g *callGraph) index(dir string) *packageIndex {
	if g.packages[dir] != nil {
		return g.packages[dir]
	}
	x := &packageIndex{map[string]string{}, map[string][]string{}, map[string][]string{}}
	for _, e := range g.release.Dir(dir) {
		if !isGoFile(e) {
			continue
		}
		file := path.Join(dir, e.Name)
		for _, name := range g.release.reader.Names(e.Object) {
			if name == "_" || name == "init" {
				continue // nothing can name these
			}
			x.fileOf[name] = file
			if receiver, method, ok := strings.Cut(name, "."); ok {
				x.byMethod[method], x.byReceiver[receiver] = append(x.byMethod[method], name), append(x.byReceiver[receiver], name)
			}
		}
	}
	g.packages[dir] = x
	return x
}

// find returns those of the names that a package declares.
func (g *callGraph) find(dir string, names ...string) []Declaration {
	var found []Declaration
	for _, name := range names {
		if file := g.index(dir).fileOf[name]; file != "" {
			if d, ok := g.release.findIn(file, name); ok {
				found = append(found, d)
			}
		}
	}
	return found
}

// ownPackage returns the directory of an import that is the provider's own, or "".
func (g *callGraph) ownPackage(imported string) string {
	if !strings.Contains(imported, ".") {
		return "" // the standard library's, or no import
	}
	if dir, ok := g.release.ImportDir(imported); ok && !strings.HasPrefix(dir, "vendor/") {
		return dir
	}
	return ""
}

// named returns the package and the name that an identifier stands for, qualified or not.
func (g *callGraph) named(in Declaration, expr ast.Node) (dir, name string) {
	switch expr := expr.(type) {
	case *ast.Ident:
		return path.Dir(in.File), expr.Name
	case *ast.SelectorExpr:
		if qualifier, ok := expr.X.(*ast.Ident); ok {
			return g.ownPackage(in.Imports[qualifier.Name]), expr.Sel.Name
		}
	}
	return "", ""
}

// usedIn lists the declarations that a part of a declaration names or calls.
func (g *callGraph) usedIn(in Declaration, part ast.Node) []Declaration {
	var found []Declaration
	seen := map[[2]string]bool{}
	add := func(dir string, names ...string) {
		for _, name := range names {
			if key := [2]string{dir, name}; dir != "" && !seen[key] {
				seen[key] = true
				found = append(found, g.find(dir, name)...)
			}
		}
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CompositeLit:
			// Whoever is handed an error, a validator or a poller calls its methods.
			if dir, name := g.named(in, node.Type); dir != "" {
				add(dir, g.index(dir).byReceiver[name]...)
			}
		case *ast.KeyValueExpr:
			// A function cannot be a key, so this is a field of the same name, such as Provider.
			if key, ok := node.Key.(*ast.Ident); ok && slices.ContainsFunc(g.find(path.Dir(in.File), key.Name), isFunction) {
				ast.Inspect(node.Value, visit)
				return false
			}
		case *ast.CallExpr:
			if method, ok := node.Fun.(*ast.SelectorExpr); ok {
				g.methodsCalled(in, method, add)
			}
		case *ast.SelectorExpr:
			add(g.named(in, node))
			ast.Inspect(node.X, visit)
			return false
		case *ast.Ident:
			add(g.named(in, node))
		}
		return true
	}
	ast.Inspect(part, visit)
	return slices.DeleteFunc(found, func(d Declaration) bool { return d.IsType })
}

func isFunction(d Declaration) bool { return strings.HasPrefix(d.Text, "func ") }

// methodsCalled passes on the methods that x.Name(...) can mean.
func (g *callGraph) methodsCalled(in Declaration, call *ast.SelectorExpr, add func(dir string, names ...string)) {
	dir, name := path.Dir(in.File), call.Sel.Name
	if x, ok := call.X.(*ast.Ident); ok {
		if receiver, _, isMethod := strings.Cut(in.Name(), "."); isMethod && strings.HasPrefix(in.Text, "func ("+x.Name+" ") {
			add(dir, receiver+"."+name)
			return
		} else if in.Imports[x.Name] != "" {
			return
		}
	}
	if slices.Contains(libraryMethods, name) {
		return
	}
	dirs := []string{dir}
	if ast.IsExported(name) {
		for _, imported := range slices.Sorted(maps.Values(in.Imports)) {
			dirs = append(dirs, g.ownPackage(imported))
		}
	}
	for _, dir := range dirs {
		if dir != "" && len(g.index(dir).byMethod[name]) <= maxSameMethods {
			add(dir, g.index(dir).byMethod[name]...)
		}
	}
}

// libraryMethods are nearly always called on a value of the SDK or of an API's client.
var libraryMethods = []string{"Get", "Set", "Create", "Read", "Update", "Delete", "List", "Error", "String", "ID", "Id", "Do"}

// usedBy lists the declarations that a whole declaration names or calls.
func (g *callGraph) usedBy(d Declaration) []Declaration {
	used, known := g.used[d.Position]
	if !known {
		switch syntax := d.Syntax().(type) {
		case *ast.FuncDecl:
			if syntax.Body != nil {
				used = g.usedIn(d, syntax.Body)
			}
		case *ast.GenDecl:
			used = g.usedIn(d, syntax)
		}
		g.used[d.Position] = used
	}
	return used
}

// reached is a set of declarations, by where they start.
type reached map[Position]Declaration

func (r reached) has(d Declaration) bool { return r[d.Position].Decl != nil }

// reach returns the roots and all that they can run, without passing through the barriers.
func (g *callGraph) reach(roots []Declaration, barriers reached) reached {
	found, queue := reached{}, slices.Clone(roots)
	for _, d := range roots {
		found[d.Position] = d
	}
	for ; len(queue) > 0 && len(found) < len(roots)+maxReached; queue = queue[1:] {
		for _, d := range g.usedBy(queue[0]) {
			if !found.has(d) && !barriers.has(d) {
				found[d.Position], queue = d, append(queue, d)
			}
		}
	}
	return found
}
