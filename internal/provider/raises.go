package provider

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// raise is a place in the code that words an error.
type raise struct {
	in     Declaration
	node   ast.Node
	format errorFormat
	// cause is the statement that gave the error which this one wraps, or nil.
	cause *ast.AssignStmt
}

func (r raise) position() Position {
	return Position{File: r.in.File, Line: r.in.Line + r.in.LinesAbove(r.node.Pos())}
}

// maxWordingDepth bounds the calls, variables and constants that a wording is followed through.
const maxWordingDepth = 6

// raiseReader reads the errors of one declaration.
type raiseReader struct {
	graph *callGraph
	in    Declaration
	// assigned lists the statements that set each local variable. A parameter has none.
	assigned map[string][]*ast.AssignStmt
}

// raisesIn lists the errors that a declaration words.
func (g *callGraph) raisesIn(d Declaration) []raise {
	if !strings.Contains(d.Text, "rror") && !strings.Contains(d.Text, "Summary") || d.Syntax() == nil {
		return nil
	}
	r := g.newRaiseReader(d)
	var found []raise
	ast.Inspect(d.Syntax(), func(node ast.Node) bool {
		text := r.errorText(node)
		if strings.Trim(text, hole+" :") == "" {
			return true
		}
		found = append(found, raise{in: d, node: node, format: newErrorFormat(text), cause: r.causeOf(node)})
		return false
	})
	return found
}

func (g *callGraph) newRaiseReader(d Declaration) raiseReader {
	r := raiseReader{graph: g, in: d, assigned: map[string][]*ast.AssignStmt{}}
	ast.Inspect(d.Syntax(), func(node ast.Node) bool {
		if assignment, ok := node.(*ast.AssignStmt); ok {
			for _, target := range assignment.Lhs {
				if variable, ok := target.(*ast.Ident); ok {
					r.assigned[variable.Name] = append(r.assigned[variable.Name], assignment)
				}
			}
		}
		return true
	})
	return r
}

// errorText returns the text, with holes, of the error that a node makes, or "".
func (r raiseReader) errorText(node ast.Node) string {
	switch node := node.(type) {
	case *ast.CallExpr:
		return r.callText(node, 0)
	case *ast.CompositeLit:
		parts := map[string]string{}
		for _, element := range node.Elts {
			if field, ok := element.(*ast.KeyValueExpr); ok && slices.Contains([]string{"Summary", "Detail"}, lastName(field.Key)) {
				parts[lastName(field.Key)] = r.text(field.Value, 0)
			}
		}
		if parts["Summary"] != "" {
			return diagnosticText(parts["Summary"], parts["Detail"])
		}
	case *ast.ReturnStmt:
		if strings.HasSuffix(r.in.Name(), ".Error") && len(node.Results) == 1 {
			return r.text(node.Results[0], 0)
		}
	}
	return ""
}

// diagnosticText allows for the colon or the source lines that come between the two parts.
func diagnosticText(summary, detail string) string {
	return strings.TrimRight(summary, ".: \n") + hole + strings.TrimSpace(detail)
}

// callText returns the text of the error that a call makes, or "".
func (r raiseReader) callText(call *ast.CallExpr, depth int) string {
	name, args, qualifier := lastName(call.Fun), call.Args, ""
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		qualifier = lastName(selector.X)
	}
	switch {
	case len(args) == 0 || strings.HasPrefix(strings.ToLower(qualifier), "log"):
	case qualifier == "create" && len(args) >= 5 && slices.Contains([]string{"ProblemStandardMessage", "Error", "DiagError", "AppendDiagError", "AddError"}, name):
		// aws passes the service, the action, the type, an ID and the cause.
		args = args[len(args)-5:]
		return r.text(args[1], depth) + " " + hole + " " + r.text(args[2], depth) + " (" + hole + "): " + r.text(args[4], depth)
	case name == "New" && qualifier == "errors":
		return r.text(args[0], depth)
	case name == "Wrapf" && qualifier == "errwrap":
		return strings.ReplaceAll(r.text(args[0], depth), "{{err}}", hole)
	case (name == "Wrap" || name == "Wrapf") && len(args) > 1:
		return r.printed(args[1:], depth) + ": " + hole
	case name == "Errorf" && qualifier != "status":
		return r.printed(args, depth)
	case strings.HasSuffix(name, "Errorf") && len(args) > 1: // the diagnostics, a path or a code come first
		return r.printed(args[1:], depth)
	case len(args) >= 2 && slices.Contains([]string{"AddError", "AddAttributeError", "NewErrorDiagnostic", "NewAttributeErrorDiagnostic"}, name):
		return diagnosticText(r.text(args[len(args)-2], depth), r.text(args[len(args)-1], depth))
	case strings.Contains(name, "Error") && name != "Error" && qualifier != "tflog":
		// The provider's own helper, as in apiError(err, "creating the zone"), puts those words first.
		for _, arg := range args {
			if text := r.text(arg, depth); countWords(text) >= distinctWords-1 {
				return text + hole
			}
		}
	}
	return ""
}

// printed returns the text of a format and its arguments.
func (r raiseReader) printed(args []ast.Expr, depth int) string {
	return fillVerbs(r.text(args[0], depth), func(i int) string {
		if i+1 >= len(args) {
			return hole
		}
		return r.text(args[i+1], depth)
	})
}

// text returns what is constant of a string or an error.
func (r raiseReader) text(expr ast.Expr, depth int) string {
	if depth++; depth > maxWordingDepth {
		return hole
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(expr.Value); err == nil {
			return text
		}
	case *ast.BinaryExpr:
		if expr.Op == token.ADD {
			return r.text(expr.X, depth-1) + r.text(expr.Y, depth)
		}
	case *ast.CallExpr:
		if lastName(expr.Fun) == "Sprintf" && len(expr.Args) > 0 {
			return r.printed(expr.Args, depth)
		}
		if text := r.callText(expr, depth); text != "" {
			return text
		}
	case *ast.Ident:
		if set := r.assigned[expr.Name]; len(set) == 1 && set[0].Tok == token.DEFINE && len(set[0].Lhs) == 1 {
			return r.text(set[0].Rhs[0], depth)
		} else if len(set) == 0 {
			return r.constantText(expr, depth)
		}
	case *ast.SelectorExpr:
		return r.constantText(expr, depth)
	}
	return hole
}

// constantText returns the text of a constant in one of the provider's packages.
func (r raiseReader) constantText(expr ast.Expr, depth int) string {
	dir, name := r.graph.named(r.in, expr)
	if dir == "" {
		return hole
	}
	for _, d := range r.graph.find(dir, name) {
		group, ok := d.Syntax().(*ast.GenDecl)
		if !ok || group.Tok != token.CONST {
			continue
		}
		for _, spec := range group.Specs {
			value := spec.(*ast.ValueSpec)
			if i := slices.IndexFunc(value.Names, func(n *ast.Ident) bool { return n.Name == name }); i >= 0 && i < len(value.Values) {
				return raiseReader{graph: r.graph, in: d}.text(value.Values[i], depth)
			}
		}
	}
	return hole
}

// causeOf returns the last statement above a node that set an error variable which the node uses.
func (r raiseReader) causeOf(node ast.Node) *ast.AssignStmt {
	var cause *ast.AssignStmt
	ast.Inspect(node, func(part ast.Node) bool {
		if variable, ok := part.(*ast.Ident); ok && strings.Contains(strings.ToLower(variable.Name), "err") {
			for _, assignment := range r.assigned[variable.Name] {
				if assignment.End() <= node.Pos() && (cause == nil || assignment.End() > cause.End()) {
					cause = assignment
				}
			}
		}
		return true
	})
	return cause
}

// lastName returns Name for Name and for x.Name, and "" for anything else.
func lastName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	}
	return ""
}
