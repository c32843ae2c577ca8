package schema

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// Outline is what one declaration contributes to a schema.
type Outline struct {
	// root holds the attributes that the declaration lists, and the calls that
	// may add more.
	root node
	// definition is set when the declaration builds one attribute for its caller.
	definition *node
}

// node is an attribute as written, before helpers are followed.
type node struct {
	// path is one name, or several for an assignment into a nested block.
	path     string
	traits   [traitCount]string
	mentions [traitCount][]string
	children []*node
	// helpers name the declarations that may supply the definition or children.
	helpers []string
	// defined is false when a helper supplies the traits. amends marks an
	// assignment to one trait of an existing attribute, and deletes its removal.
	defined, amends, deletes bool
	majors                   majors
}

// majors limits a node to the major versions from <= v < until. Zero is no limit.
type majors struct{ from, until int }

func (m majors) include(major int) bool {
	return major >= m.from && (m.until == 0 || major < m.until)
}

// Parse outlines the source of one top-level declaration. It returns nil for one
// that does not parse.
func Parse(declaration string) *Outline {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+declaration, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	outline := &Outline{}
	for _, decl := range file.Decls {
		outline.scan(decl, majors{})
	}
	return outline
}

// Lists reports whether the declaration names attributes, at the top level or in a block.
func (o *Outline) Lists() bool {
	return o != nil && (len(o.root.children) > 0 || o.definition != nil && len(o.definition.children) > 0)
}

func (o *Outline) defines() bool {
	return o != nil && (len(o.root.children) > 0 || o.definition != nil)
}

func (o *Outline) scan(code ast.Node, limit majors) {
	add := func(n *node) {
		n.majors = limit
		o.root.children = append(o.root.children, n)
	}
	ast.Inspect(code, func(code ast.Node) bool {
		switch code := code.(type) {
		case *ast.FuncType:
			return false
		case *ast.IfStmt:
			then, otherwise, flagged := majorFlag(code.Cond)
			if flagged {
				o.scan(code.Body, then)
				if code.Else != nil {
					o.scan(code.Else, otherwise)
				}
			}
			return !flagged
		case *ast.AssignStmt:
			if n := parseAssignment(code); n != nil {
				add(n)
				return false
			}
		case *ast.CallExpr:
			if nameOf(code.Fun) == "delete" && len(code.Args) == 2 {
				if name := attributeName(code.Args[1]); name != "" && limit != (majors{}) {
					add(&node{path: join(indexPath(code.Args[0]), name), deletes: true})
				}
			}
		case *ast.KeyValueExpr:
			// These hold schemas and functions that are not the resource's schema.
			return !slices.Contains([]string{"StateUpgraders", "Identity", "ResourceIdentity", "PriorSchema", "Importer"}, nameOf(code.Key))
		case *ast.CompositeLit:
			if isAttributeMap(code) {
				for _, n := range parseAttributes(code) {
					add(n)
				}
				return false
			}
			if isDefinition(code) {
				if o.definition == nil || limit.until > 0 {
					o.definition = parseAttribute("", code)
				}
				return false
			}
		case *ast.Ident:
			if !slices.Contains(o.root.helpers, code.Name) && mayNameSchema(code.Name) {
				o.root.helpers = append(o.root.helpers, code.Name)
			}
		}
		return true
	})
}

var schemaName = regexp.MustCompile(`(?i)schema|fields|attributes|arguments|^resource|resource$`)

func mayNameSchema(name string) bool { return schemaName.MatchString(name) }

// majorFlag understands conditions such as !features.FivePointOh(), with which a
// provider keeps the next major version's schema beside the current one.
func majorFlag(condition ast.Expr) (then, otherwise majors, ok bool) {
	if not, negated := condition.(*ast.UnaryExpr); negated && not.Op == token.NOT {
		otherwise, then, ok = majorFlag(not.X)
		return then, otherwise, ok
	}
	call, isCall := condition.(*ast.CallExpr)
	if !isCall {
		return then, otherwise, false
	}
	word, _, found := strings.Cut(nameOf(call.Fun), "PointOh")
	major := slices.Index([]string{"One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"}, word) + 1
	return majors{from: major}, majors{until: major}, found && major > 0
}

// parseAssignment reads s["a"] = &Schema{...} and s["a"].ForceNew = true.
func parseAssignment(assign *ast.AssignStmt) *node {
	if len(assign.Lhs) != 1 || len(assign.Rhs) != 1 {
		return nil
	}
	path, value := indexPath(assign.Lhs[0]), assign.Rhs[0]
	if path == "" {
		return nil
	}
	switch target := assign.Lhs[0].(type) {
	case *ast.IndexExpr:
		literal, _ := unwrap(value).(*ast.CompositeLit)
		call, _ := value.(*ast.CallExpr)
		if literal != nil && isDefinition(literal) ||
			call != nil && strings.Contains(strings.ToLower(nameOf(target.X)+summarise(call.Fun)+qualifier(call.Fun)), "schema") &&
				!strings.HasPrefix(strings.ToLower(nameOf(call.Fun)), "flatten") && nameOf(call.Fun) != "NewSet" {
			return parseAttribute(path, value)
		}
	case *ast.SelectorExpr:
		if _, known := traitFields[target.Sel.Name]; known {
			n := &node{path: path, amends: true}
			n.setField(target.Sel.Name, value)
			return n
		}
	}
	return nil
}

// indexPath gathers the keys in s["a"].Elem.(*Resource).Schema["b"].
func indexPath(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.IndexExpr:
		if name := attributeName(expr.Index); name != "" {
			return join(indexPath(expr.X), name)
		}
	case *ast.SelectorExpr:
		return indexPath(expr.X)
	case *ast.TypeAssertExpr:
		return indexPath(expr.X)
	}
	return ""
}

func join(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}
