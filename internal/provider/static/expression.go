package static

import (
	"go/ast"
	"go/types"
	"path"
	"strconv"
)

// eval returns an expression's value, which is not deferred.
func (e *Evaluator) eval(s *scope, expr ast.Expr) Value {
	if !e.Spend(1) {
		return Unknown
	}
	e.nesting++
	value := e.compute(s, expr)
	e.nesting--
	if text, ok := value.(String); ok {
		e.SpendOn(string(text))
	}
	return value
}

func (e *Evaluator) compute(s *scope, expr ast.Expr) Value {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		return literal(expr)
	case *ast.Ident:
		return e.identifier(s, expr.Name)
	case *ast.ParenExpr:
		return e.eval(s, expr.X)
	case *ast.CompositeLit:
		return e.composite(s, expr, Type{})
	case *ast.FuncLit:
		return &Func{Decl: s.decl, syntax: expr.Type, body: expr.Body, outer: s}
	case *ast.SelectorExpr:
		return e.selector(s, expr)
	case *ast.IndexExpr:
		value, _ := e.index(s, expr)
		return Force(value)
	case *ast.SliceExpr:
		return e.slice(s, expr)
	case *ast.IndexListExpr:
		return e.eval(s, expr.X)
	case *ast.TypeAssertExpr:
		return e.eval(s, expr.X)
	case *ast.StarExpr:
		value := e.eval(s, expr.X)
		if target, ok := value.(*Struct); ok {
			return e.copyOf(target)
		}
		return value
	case *ast.UnaryExpr:
		return unary(expr.Op, e.eval(s, expr.X))
	case *ast.BinaryExpr:
		return e.binary(s, expr)
	case *ast.CallExpr:
		return Force(e.call(s, expr))
	case *ast.MapType, *ast.ArrayType, *ast.StructType, *ast.FuncType, *ast.InterfaceType:
		return e.typeOf(s, expr)
	}
	return Unknown
}

// delay is eval for a value that is only stored or passed on. It defers an expression
// that uses no local map, list, struct or closure, since that has the same value at any time.
func (e *Evaluator) delay(s *scope, expr ast.Expr) Value {
	switch expr := expr.(type) {
	case *ast.Ident:
		if v := s.lookup(expr.Name); v != nil {
			return v.value
		}
		if types.Universe.Lookup(expr.Name) != nil {
			return e.identifier(s, expr.Name)
		}
	case *ast.SelectorExpr, *ast.CallExpr:
	default:
		return e.eval(s, expr)
	}
	constants := &scope{decl: s.decl}
	if !e.SpendOn(s.decl.TextOf(expr)) || !e.copyConstants(s, constants, expr) || e.watch.mustSee(s, expr) {
		return e.eval(s, expr)
	}
	return e.later(func() Value { return e.eval(constants, expr) })
}

// copyConstants copies the local variables that an expression names. It returns false
// if one holds something that can change.
func (e *Evaluator) copyConstants(from, to *scope, expr ast.Expr) bool {
	ok := true
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			ok = ok && e.copyConstants(from, to, node.X)
			return false
		case *ast.Ident:
			if v := from.lookup(node.Name); v != nil {
				switch v.value.(type) {
				case String, Bool, Number, *Opaque, Type:
					e.define(to, node.Name, v.value)
				default:
					ok = false
				}
			}
		}
		return ok
	})
	return ok
}

func (e *Evaluator) identifier(s *scope, name string) Value {
	if v := s.lookup(name); v != nil {
		return Force(v.value)
	}
	switch types.Universe.Lookup(name).(type) {
	case *types.Nil:
		return Zero{}
	case *types.Const:
		return Bool(name == "true")
	case *types.TypeName:
		return Type{Name: name}
	case *types.Builtin:
		return &Opaque{Name: name}
	}
	if value := e.global(path.Dir(s.decl.File), s.decl.File, name); value != nil {
		return value
	}
	return &Opaque{Package: ".", Name: name}
}

func (e *Evaluator) selector(s *scope, expr *ast.SelectorExpr) Value {
	name := expr.Sel.Name
	if qualifier, ok := expr.X.(*ast.Ident); ok && s.lookup(qualifier.Name) == nil {
		if imported, ok := s.decl.Imports[qualifier.Name]; ok {
			if dir, ok := e.code.Follow(imported, name); ok {
				if value := e.global(dir, "", name); value != nil {
					return value
				}
			}
			return &Opaque{Package: imported, Name: name}
		}
	}
	of := e.eval(s, expr.X)
	if target, ok := of.(*Struct); ok {
		if target.Type.decl == nil && !target.Open {
			return target.Field(name)
		}
		if value := e.Member(target, name); value != nil {
			return value
		}
	}
	return &Opaque{Of: of, Name: name}
}

// index returns m[k] or list[i], and whether it exists. Type arguments change nothing.
func (e *Evaluator) index(s *scope, expr *ast.IndexExpr) (value, exists Value) {
	switch of := e.eval(s, expr.X).(type) {
	case *Map:
		key, known := keyOf(e.eval(s, expr.Index))
		if found, ok := of.entries[key]; known && ok {
			return found.value, Bool(true)
		} else if known && !of.Open {
			return Zero{}, Bool(false)
		}
	case *List:
		if i, ok := e.eval(s, expr.Index).(Number); ok && i >= 0 && i < Number(len(of.items)) && !of.Open {
			return of.items[int(i)], Bool(true)
		}
	case Zero:
		return Zero{}, Bool(false)
	case *Func, Type:
		return of, Unknown
	case *Opaque:
		if of.Package != "" && of.Args == nil {
			return of, Unknown
		}
	}
	return Unknown, Unknown
}

// slice returns a part of a string or of a list.
func (e *Evaluator) slice(s *scope, expr *ast.SliceExpr) Value {
	of := e.eval(s, expr.X)
	from, to := Value(Number(0)), length(of)
	size, known := to.(Number)
	if expr.Low != nil {
		from = e.eval(s, expr.Low)
	}
	if expr.High != nil {
		to = e.eval(s, expr.High)
	}
	low, high, ok := both[Number](from, to)
	if ok = ok && known && 0 <= low && low <= high && high <= size; !ok {
		return Unknown
	}
	switch of := of.(type) {
	case String:
		return of[int(low):int(high)]
	case *List:
		return &List{items: of.items[int(low):int(high)]}
	}
	return of
}

func keyOf(v Value) (string, bool) {
	switch v := v.(type) {
	case String:
		return string(v), true
	case Number:
		return strconv.FormatFloat(float64(v), 'f', -1, 64), true
	}
	return "", false
}
