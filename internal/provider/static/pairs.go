package static

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/source"
)

// Pair is a string and what code puts beside it: the value under it as a map's key, the
// struct that has it in a field, or the other arguments of a call.
type Pair struct {
	Name   string
	Values []Value
}

// watch collects the pairs in one declaration. The nil watch collects nothing.
type watch struct {
	decl   *source.Decl
	prefix string
	pairs  []Pair
}

// Pairs follows a declaration, and returns the pairs that it makes of the strings with
// a prefix. Those in a branch that is not taken are left out.
func (e *Evaluator) Pairs(decl source.Declaration, prefix string) []Pair {
	w := &watch{decl: decl.Decl, prefix: prefix}
	e.watch = w
	defer func() { e.watch = nil }()
	for _, name := range decl.Names {
		// Not e.global, which may have the value already, and knows only one init.
		f, ok := e.declared(&decl, name).(*Func)
		if ok && f.receiver != nil && len(f.receiver.List) > 0 {
			f.self = e.NewValue(e.typeOf(&scope{decl: &decl}, f.receiver.List[0].Type))
		}
		if !ok {
			continue
		}
		// A provider's constructor often returns the function that builds it.
		if inner, ok := e.Call(f).(*Func); ok && inner.Params() == 0 {
			e.Call(inner)
		}
	}
	return w.pairs
}

func (w *watch) see(s *scope, names, values []Value) {
	if w == nil || s.decl.Decl != w.decl {
		return
	}
	values = slices.Clone(values)
	for _, v := range names {
		if name, ok := v.(String); ok && strings.HasPrefix(string(name), w.prefix) {
			w.pairs = append(w.pairs, Pair{string(name), values})
		}
	}
}

// mustSee reports an expression that holds a watched string, and so cannot be deferred.
func (w *watch) mustSee(s *scope, expr ast.Expr) (found bool) {
	if w == nil || s.decl.Decl != w.decl {
		return false
	}
	ast.Inspect(expr, func(node ast.Node) bool {
		text, ok := node.(*ast.BasicLit)
		found = found || ok && text.Kind == token.STRING && strings.HasPrefix(text.Value[1:], w.prefix)
		return !found
	})
	return found
}
