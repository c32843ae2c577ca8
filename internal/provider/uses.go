package provider

import (
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
)

// Use is a line that names an attribute.
type Use struct {
	Position
	// Function holds the line.
	Function string
	// Assigned reports that the line fills in a field of a struct literal, outside any
	// condition or loop of its function.
	Assigned bool
	// HasElse reports that the line is the head of an if statement with an else branch.
	HasElse bool
}

// OperationCode is the provider's own code that runs in one operation of a type.
type OperationCode struct {
	// Operation is where it starts.
	Operation
	// models is the text of the files that can declare the type's model structs.
	models       string
	declarations []Declaration
}

// OperationCode returns the code of an operation such as "create", without the read that
// it may end with. A read includes the importer. It returns false unless it followed
// all of that code, and for the plugin framework, whose models are copied whole.
func (r *Release) OperationCode(t *Type, operation string) (OperationCode, bool) {
	key := operationKey{t, operation}
	code, known := r.operations[key]
	if !known {
		code = r.followOperation(t, operation)
		r.operations[key] = code
	}
	return code, len(code.declarations) > 0 && len(code.declarations) < maxReached
}

type operationKey struct {
	typ       *Type
	operation string
}

func (r *Release) followOperation(t *Type, operation string) OperationCode {
	c := r.newCallGraph().codeOf(t)
	roots, barriers := c.operations[operation], reached{}
	if t.Framework || len(roots) == 0 {
		return OperationCode{}
	}
	if operation == "read" {
		roots = slices.Concat(roots, c.operations["import"])
	} else {
		for _, read := range c.operations["read"] {
			barriers[read.Position] = read
		}
	}
	code := OperationCode{Operation: Operation{operation, roots[0].Name(), roots[0].Position}}
	files := slices.Clone(c.files)
	for _, a := range t.Attributes {
		if !slices.Contains(files, a.File) {
			files = append(files, a.File)
		}
	}
	for _, file := range files {
		text, _ := r.Read(file)
		if strings.Contains(text, `tfschema:"`) {
			code.models += text
		}
	}
	for _, d := range c.reach(roots, barriers) {
		if d.Syntax() == nil {
			return OperationCode{}
		}
		code.declarations = append(code.declarations, d)
	}
	slices.SortFunc(code.declarations, func(a, b Declaration) int { return strings.Compare(a.Name(), b.Name()) })
	return code
}

// fields returns the names of the model's fields that hold an attribute.
func (c OperationCode) fields(attribute string) (fields []string) {
	tag := regexp.MustCompile(`(\w+)\s+\S+\s+.tfschema:"` + regexp.QuoteMeta(attr.Leaf(attribute)) + `[",]`)
	for _, match := range tag.FindAllStringSubmatch(c.models, -1) {
		fields = append(fields, match[1])
	}
	return fields
}

// Omits reports that the code surely never names an attribute. A method may use a model
// that is declared out of sight, under any field name, so its model must have been found.
func (c OperationCode) Omits(attribute string) bool {
	isMethod := strings.Contains(c.Function, ".")
	return len(c.Uses(attribute)) == 0 && (!isMethod || len(c.fields(attribute)) > 0)
}

// Matches reports that a pattern is found in the code's text.
func (c OperationCode) Matches(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(c.declarations, func(d Declaration) bool { return pattern.MatchString(d.Text) })
}

// Uses lists the lines that name an attribute: in a string, or as the field of a model.
// It goes by the path's last name, so it can list lines about another block's attribute.
func (c OperationCode) Uses(attribute string) []Use {
	name, fields := attr.Leaf(attribute), c.fields(attribute)
	key := regexp.MustCompile("[`\"<{.%]" + regexp.QuoteMeta(name) + "[`\"}>.]")
	var uses []Use
	for _, d := range c.declarations {
		if !strings.Contains(d.Text, name) && !slices.ContainsFunc(fields, func(field string) bool { return strings.Contains(d.Text, field) }) {
			continue
		}
		ast.PreorderStack(d.Syntax(), nil, func(node ast.Node, around []ast.Node) bool {
			literal, _ := node.(*ast.BasicLit)
			ident, _ := node.(*ast.Ident)
			if literal != nil && literal.Kind == token.STRING && key.MatchString(literal.Value) ||
				ident != nil && slices.Contains(fields, ident.Name) {
				uses = append(uses, Use{Position: d.PositionOf(node.Pos()), Function: d.Name(), Assigned: isAssigned(around), HasElse: hasElse(around)})
			}
			return true
		})
	}
	return slices.CompactFunc(uses, func(a, b Use) bool { return a.Position == b.Position })
}

func isAssigned(around []ast.Node) (inLiteral bool) {
	for _, node := range around {
		switch node.(type) {
		case *ast.IfStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.ForStmt, *ast.RangeStmt:
			return false
		case *ast.KeyValueExpr:
			inLiteral = true
		}
	}
	return inLiteral
}

func hasElse(around []ast.Node) bool {
	for i, node := range around[:max(len(around)-1, 0)] {
		if statement, ok := node.(*ast.IfStmt); ok && statement.Else != nil && around[i+1] == statement.Init {
			return true
		}
	}
	return false
}

// FindUsed returns the provider's own declaration that a file means by "name" or "package.Name".
func (r *Release) FindUsed(file, name string) (Declaration, bool) {
	dir := path.Dir(file)
	if qualifier, member, qualified := strings.Cut(name, "."); qualified {
		if dir, name = r.newCallGraph().ownPackage(r.GoFile(file).Imports[qualifier]), member; dir == "" {
			return Declaration{}, false
		}
	}
	return r.Find(dir, name)
}
