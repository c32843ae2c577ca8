package schema

import (
	"go/ast"
	"regexp"
	"strconv"
	"strings"
)

var (
	validName = regexp.MustCompile(`^[a-z0-9][a-z0-9_]{0,99}$`)
	// Words start after a small letter, and after an initialism that is not a plural.
	afterWord       = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	afterInitialism = regexp.MustCompile(`([A-Z])([A-Z][a-z]{2})`)
)

// attributeName reads a map key: "ttl_policy", or a constant such as aws's
// names.AttrTTLPolicy. Names reach comments, so it returns only identifiers.
func attributeName(key ast.Expr) string {
	var name string
	if literal, ok := key.(*ast.BasicLit); ok {
		name, _ = strconv.Unquote(literal.Value)
		if name == "" || strings.Trim(name, "0123456789") == "" {
			return ""
		}
	} else if constant, ok := strings.CutPrefix(nameOf(key), "Attr"); ok {
		name = strings.ToLower(afterInitialism.ReplaceAllString(afterWord.ReplaceAllString(constant, "${1}_${2}"), "${1}_${2}"))
	}
	if !validName.MatchString(name) {
		return ""
	}
	return name
}

func unwrap(expr ast.Expr) ast.Expr {
	if address, ok := expr.(*ast.UnaryExpr); ok {
		return address.X
	}
	return expr
}

// nameOf returns an identifier without its package, pointer or type arguments.
func nameOf(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return nameOf(expr.X)
	case *ast.IndexExpr:
		return nameOf(expr.X)
	}
	return ""
}

func qualifier(expr ast.Expr) string {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		return nameOf(selector.X)
	}
	return ""
}

// summarise spells out code without its layout, comments and qualifiers, so that
// reformatting it or moving a helper to another package is no change.
func summarise(code ast.Node) string {
	var words []string
	var visit func(ast.Node) bool
	visit = func(code ast.Node) bool {
		switch code := code.(type) {
		case *ast.SelectorExpr:
			if _, simple := code.X.(*ast.Ident); !simple {
				ast.Inspect(code.X, visit)
			}
			words = append(words, code.Sel.Name)
			return false
		case *ast.FuncType:
			return false
		case *ast.Ident:
			words = append(words, code.Name)
		case *ast.BasicLit:
			words = append(words, code.Value)
		case *ast.BinaryExpr:
			words = append(words, code.Op.String())
		case *ast.UnaryExpr:
			words = append(words, code.Op.String())
		}
		return true
	}
	ast.Inspect(code, visit)
	return strings.Join(words, " ")
}

// referenced names the function or variable that an expression is, and those
// that it calls or passes on.
func referenced(expr ast.Expr) []string {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		if name := nameOf(expr); name != "" {
			return []string{name}
		}
		return nil
	}
	names := referenced(call.Fun)
	for _, argument := range call.Args {
		names = append(names, referenced(argument)...)
	}
	return names
}
