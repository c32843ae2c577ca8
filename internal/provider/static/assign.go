package static

import (
	"go/ast"
	"go/token"
)

func (e *Evaluator) declare(s *scope, decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			e.define(s, spec.Name.Name, e.declaredType(s, spec))
		case *ast.ValueSpec:
			values := e.values(s, spec.Values, len(spec.Names))
			for i, name := range spec.Names {
				if len(spec.Values) == 0 && spec.Type != nil {
					values[i] = e.zero(s, spec.Type)
				}
				e.define(s, name.Name, values[i])
			}
		}
	}
}

func (e *Evaluator) assign(s *scope, statement *ast.AssignStmt) {
	values := e.values(s, statement.Rhs, len(statement.Lhs))
	for i, target := range statement.Lhs {
		name, isName := target.(*ast.Ident)
		switch {
		case statement.Tok == token.DEFINE && isName:
			e.define(s, name.Name, values[i])
		case statement.Tok == token.ASSIGN:
			e.set(s, target, values[i])
		case statement.Tok == token.ADD_ASSIGN:
			e.set(s, target, operate(token.ADD, e.eval(s, target), Force(values[i])))
		default:
			e.set(s, target, Unknown)
		}
	}
}

// values evaluates the right side of an assignment to so many targets.
func (e *Evaluator) values(s *scope, exprs []ast.Expr, targets int) []Value {
	e.Spend(targets)
	var values []Value
	if len(exprs) == targets {
		for _, expr := range exprs {
			value := e.delay(s, expr)
			if original, ok := value.(*Struct); ok && !original.pointer {
				value = e.copyOf(original)
			}
			values = append(values, value)
		}
	} else if len(exprs) == 1 {
		values = e.several(s, exprs[0])
	}
	for len(values) < targets {
		values = append(values, Unknown)
	}
	return values
}

// several evaluates one expression that gives two values or more.
func (e *Evaluator) several(s *scope, expr ast.Expr) []Value {
	if index, ok := expr.(*ast.IndexExpr); ok {
		value, exists := e.index(s, index)
		return []Value{value, exists}
	}
	value := e.eval(s, expr)
	if assertion, ok := expr.(*ast.TypeAssertExpr); ok {
		switch value := value.(type) {
		case *Struct:
			if t := e.typeOf(s, assertion.Type); t.Package != "" && t.Package == value.Type.Package || t.isStruct() {
				return []Value{value, Bool(t.Name == value.Type.Name)}
			}
		case String:
			return []Value{value, Bool(typeName(assertion.Type) == "string")}
		case Zero:
			return []Value{value, Bool(false)}
		}
		return []Value{value}
	}
	values, _ := value.(Tuple)
	return append([]Value(nil), values...)
}

// set assigns to a variable, an entry or a field.
func (e *Evaluator) set(s *scope, target ast.Expr, value Value) {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		if v := s.lookup(target.Name); v != nil && e.depth > v.depth {
			v.value = e.either(v.value, value)
		} else if v != nil {
			v.value = value
		}
	case *ast.StarExpr:
		to, toStruct := e.container(s, target.X).(*Struct)
		if from, ok := Force(value).(*Struct); ok && toStruct {
			to.fields, to.Open = e.copyOf(from).fields, from.Open || e.depth > to.depth
		} else {
			e.set(s, target.X, value)
		}
	case *ast.IndexExpr:
		switch of := e.container(s, target.X).(type) {
		case *Map:
			e.store(s, of, target.Index, value)
		case *List:
			if i, ok := as[Number](e.eval(s, target.Index)); ok && i >= 0 && i < Number(len(of.items)) && e.depth == 0 {
				of.items[int(i)] = value
			} else {
				of.Open = true
			}
		}
	case *ast.SelectorExpr:
		of := e.container(s, target.X)
		if of == Value(Zero{}) { // a struct of a type that was not followed
			of = e.NewValue(Type{})
			e.set(s, target.X, of)
		}
		if of, ok := of.(*Struct); ok {
			if e.depth > of.depth {
				value = e.either(of.Field(target.Sel.Name), value)
			}
			of.fields[target.Sel.Name] = value
		}
	}
}

// container evaluates what is about to be changed, so a dereference makes no copy.
func (e *Evaluator) container(s *scope, expr ast.Expr) Value {
	if star, ok := ast.Unparen(expr).(*ast.StarExpr); ok {
		expr = star.X
	}
	return e.eval(s, expr)
}

func (e *Evaluator) store(s *scope, m *Map, keyExpr ast.Expr, value Value) {
	key, known := keyOf(e.eval(s, keyExpr))
	if m.Open = m.Open || !known || e.depth > m.depth; !known {
		return
	}
	at := place{s.decl, keyExpr.Pos()}
	// A loop that copies one map into another keeps the places of the keys.
	if name, ok := keyExpr.(*ast.Ident); ok {
		if v := s.lookup(name.Name); v != nil && v.key.decl != nil {
			at = v.key
		}
	}
	m.set(key, entry{value, at})
	e.watch.see(s, []Value{String(key)}, []Value{value})
}
