package static

import (
	"go/ast"
	"go/constant"
	"go/token"
)

func literal(expr *ast.BasicLit) Value {
	if len(expr.Value) > maxLength || expr.Kind != token.STRING && len(expr.Value) > bytesPerStep {
		return Unknown
	}
	switch value := constant.MakeFromLiteral(expr.Value, expr.Kind, 0); value.Kind() {
	case constant.String:
		return String(constant.StringVal(value))
	case constant.Int, constant.Float:
		number, _ := constant.Float64Val(value)
		return Number(number)
	default:
		return Unknown
	}
}

// composite evaluates a literal. One without a type has the given one.
func (e *Evaluator) composite(s *scope, expr *ast.CompositeLit, t Type) Value {
	if expr.Type != nil {
		t = e.typeOf(s, expr.Type)
	}
	if !e.Spend(len(expr.Elts)) {
		return Unknown
	}
	element := func(expr, typ ast.Expr) Value {
		inner, ok := expr.(*ast.CompositeLit)
		if !ok || inner.Type != nil {
			return e.delay(s, expr)
		}
		value := e.composite(s, inner, e.typeOf(&scope{decl: t.decl}, typ))
		if _, isPointer := typ.(*ast.StarExpr); isPointer {
			return unary(token.AND, value)
		}
		return value
	}
	switch syntax := t.syntax.(type) {
	case *ast.MapType:
		m := e.newMap()
		for _, item := range expr.Elts {
			if pair, ok := item.(*ast.KeyValueExpr); ok {
				e.store(s, m, pair.Key, element(pair.Value, syntax.Value))
			}
		}
		return m
	case *ast.ArrayType:
		list := &List{}
		for _, item := range expr.Elts {
			list.items = append(list.items, element(item, syntax.Elt))
		}
		return list
	}
	value := e.NewValue(t)
	value.at = place{s.decl, expr.Pos()}
	values := make([]Value, len(expr.Elts))
	fields := e.fieldsOf(t)
	for i, item := range expr.Elts {
		if pair, ok := item.(*ast.KeyValueExpr); ok && typeName(pair.Key) != "" {
			values[i] = e.delay(s, pair.Value)
			value.fields[typeName(pair.Key)] = values[i]
		} else if i < len(fields) {
			values[i] = e.delay(s, item)
			value.fields[fields[i].name] = values[i]
		} else {
			return Unknown // a map or slice type that was not followed
		}
	}
	e.watch.see(s, values, []Value{value})
	return value
}

func (e *Evaluator) newMap() *Map { return &Map{entries: map[string]entry{}, depth: e.depth} }
