package provider

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// risk is an expression that can panic.
type risk struct {
	in   Declaration
	node ast.Node
	// key is the attribute whose value is asserted, or empty.
	key string
	// found marks a value that was looked up with ", ok", and so is known to be there.
	found bool
}

// onlyPanic returns the one line in some code that can panic with a failure's message.
func (c *typeCode) onlyPanic(code reached, f Failure) (Site, bool) {
	actual, asserted, isAssertion := failedAssertion(f.Message)
	var risks []risk
	for _, d := range code {
		if d.Syntax() == nil {
			continue
		}
		if isAssertion {
			risks = append(risks, uncheckedAssertions(d, asserted)...)
		} else if strings.Contains(f.Message, "assignment to entry in nil map") {
			risks = append(risks, nilMapWrites(d)...)
		}
	}
	if len(risks) > 1 {
		running := c.during(f.Operation)
		risks = keepIfAny(risks, func(r risk) bool { return running.has(r.in) })
	}
	if actual == "nil" {
		risks = keepIfAny(risks, func(r risk) bool { return !r.found })
	}
	if len(risks) > 1 && isAssertion && c.typ != nil {
		risks = keepIfAny(risks, func(r risk) bool { return r.key != "" && c.typ.yields(r.key, actual) })
	}
	position := func(r risk) Position {
		return Position{File: r.in.File, Line: r.in.Line + r.in.LinesAbove(r.node.Pos())}
	}
	if len(risks) == 0 || slices.ContainsFunc(risks, func(r risk) bool { return position(r) != position(risks[0]) }) {
		return Site{}, false
	}
	return Site{Position: position(risks[0]), Function: risks[0].in.Name(), Type: c.typ, Operation: c.operationOf(risks[0].in, f.Operation)}, true
}

// kindsByGoType gives the kind of attribute for each Go type in which the SDK hands out values.
var kindsByGoType = map[string]string{
	"string": "string", "bool": "bool", "int": "number", "float64": "number", "*Set": "set", "[]any": "list", "map[string]any": "map",
}

// yields reports whether the SDK gives a value of a Go type for an attribute's name.
// It fills in what is not configured, so only a name that the schema lacks gives nil.
func (t *Type) yields(name, goType string) bool {
	attributes := t.Ending(name)
	if goType == "nil" {
		return t.Complete && len(attributes) == 0
	}
	return slices.ContainsFunc(attributes, func(a Attribute) bool { return a.Kind != "" && a.Kind == kindsByGoType[goType] })
}

var (
	conversionPanic = regexp.MustCompile(`interface conversion: .+? is (.+?), not ((?:interface \{\}|[^\s` + "`" + `"])+)`)
	packageName     = regexp.MustCompile(`\w+\.`)
)

// failedAssertion reads the two types in the message of a failed type assertion.
func failedAssertion(message string) (actual, asserted string, ok bool) {
	match := conversionPanic.FindStringSubmatch(message[:min(len(message), maxErrorText)])
	if match == nil {
		return "", "", false
	}
	return plainType(match[1]), plainType(strings.TrimRight(match[2], ".,")), true
}

// plainType spells a type without its packages, which the code may know by other names.
func plainType(text string) string {
	return packageName.ReplaceAllString(strings.ReplaceAll(strings.ReplaceAll(text, " ", ""), "interface{}", "any"), "")
}

// assertsType reports whether a line of code asserts a type, or the start of one if the message was cut.
func assertsType(code, asserted string) bool {
	return strings.Contains(plainType(strings.ReplaceAll(code, ".(", "|(")), "|("+strings.TrimSuffix(asserted, "interface"))
}

// uncheckedAssertions lists the assertions of a type that have no ", ok".
func uncheckedAssertions(d Declaration, asserted string) []risk {
	var found []risk
	checked, lookedUp := map[ast.Expr]bool{}, map[string]bool{}
	ast.Inspect(d.Syntax(), func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			checked[node.Rhs[0]] = len(node.Lhs) == 2 && len(node.Rhs) == 1
			lookedUp[lastName(node.Lhs[0])] = len(node.Lhs) == 2 && lastName(node.Lhs[1]) == "ok"
		case *ast.TypeAssertExpr:
			if node.Type != nil && !checked[node] && plainType(d.TextOf(node.Type)) == asserted {
				found = append(found, risk{d, node.Type, attributeKey(node.X), lastName(node.X) != "" && lookedUp[lastName(node.X)]})
			}
		}
		return true
	})
	return found
}

// attributeKey returns the last name in m["name"] or d.Get("block.0.name"), or "".
func attributeKey(expr ast.Expr) string {
	var key ast.Expr
	if index, ok := expr.(*ast.IndexExpr); ok {
		key = index.Index
	} else if call, ok := expr.(*ast.CallExpr); ok && lastName(call.Fun) == "Get" && len(call.Args) == 1 {
		key = call.Args[0]
	}
	literal, ok := key.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value)
	return text[strings.LastIndexByte(text, '.')+1:]
}

// nilMapWrites lists the first write to each map that a function has not made by then.
// The later writes to it cannot be the ones that panic, unless they are in other branches.
func nilMapWrites(d Declaration) []risk {
	var found []risk
	made := map[string]bool{}
	ast.Inspect(d.Syntax(), func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ValueSpec:
			for _, name := range node.Names {
				made[name.Name] = len(node.Values) > 0
			}
		case *ast.BlockStmt:
			// Writes in one block follow each other, so only its first to each map counts.
			first := map[string]bool{}
			for _, statement := range node.List {
				if target := writtenMap(d, statement); target != "" && first[target] {
					made[d.TextOf(statement)] = true
				} else {
					first[target] = true
				}
			}
		case *ast.AssignStmt:
			if target := writtenMap(d, node); target != "" && !made[target] && !made[d.TextOf(node)] {
				found = append(found, risk{in: d, node: node})
			}
			for i, target := range node.Lhs {
				if i < len(node.Rhs) && makesCollection(node.Rhs[i]) {
					made[d.TextOf(target)] = true
				}
			}
		}
		return true
	})
	return found
}

// writtenMap returns m for m[key] = value, unless the key looks like a slice's index.
func writtenMap(d Declaration, statement ast.Stmt) string {
	if assignment, ok := statement.(*ast.AssignStmt); ok {
		if index, ok := assignment.Lhs[0].(*ast.IndexExpr); ok && !sliceIndex.MatchString(d.TextOf(index.Index)) {
			return d.TextOf(index.X)
		}
	}
	return ""
}

var sliceIndex = regexp.MustCompile(`^(?:\d+|[ijn]|idx|index)$`)

func makesCollection(expr ast.Expr) bool {
	call, isCall := expr.(*ast.CallExpr)
	_, isLiteral := expr.(*ast.CompositeLit)
	return isLiteral || isCall && lastName(call.Fun) == "make"
}
