package static

import (
	"go/ast"
	"go/token"
)

func unary(op token.Token, operand Value) Value {
	switch op {
	case token.AND:
		if s, ok := operand.(*Struct); ok {
			s.pointer = true
		}
		return operand
	case token.NOT:
		if holds, known := truth(operand); known {
			return Bool(!holds)
		}
	case token.SUB:
		return operate(op, Number(0), operand)
	}
	return Unknown
}

func truth(v Value) (holds, known bool) {
	_, isBool := v.(Bool)
	return v == Value(Bool(true)), isBool || v == Value(Zero{})
}

func (e *Evaluator) binary(s *scope, expr *ast.BinaryExpr) Value {
	left := e.eval(s, expr.X)
	if expr.Op != token.LAND && expr.Op != token.LOR {
		return operate(expr.Op, left, e.eval(s, expr.Y))
	}
	// One side that has the deciding value is enough.
	deciding := expr.Op == token.LOR
	first, firstKnown := truth(left)
	if firstKnown && first == deciding {
		return Bool(deciding)
	}
	if second, known := truth(e.eval(s, expr.Y)); known && (firstKnown || second == deciding) {
		return Bool(second)
	}
	return Unknown
}

func operate(op token.Token, left, right Value) Value {
	switch op {
	case token.EQL:
		return equal(left, right)
	case token.NEQ:
		return unary(token.NOT, equal(left, right))
	}
	_, leftIsString := left.(String)
	_, rightIsString := right.(String)
	if a, b, ok := both[String](left, right); ok && (leftIsString || rightIsString) && op == token.ADD && len(a)+len(b) <= maxLength {
		return a + b
	}
	a, b, ok := both[Number](left, right)
	if !ok {
		// Keep what is known, such as the start of a message.
		return &Opaque{Package: "operator", Name: op.String(), Args: []Value{left, right}}
	}
	switch op {
	case token.ADD:
		return a + b
	case token.SUB:
		return a - b
	case token.MUL:
		return a * b
	case token.LSS:
		return Bool(a < b)
	case token.LEQ:
		return Bool(a <= b)
	case token.GTR:
		return Bool(a > b)
	case token.GEQ:
		return Bool(a >= b)
	}
	return Unknown
}

// as converts a constant, where Zero stands for the zero of its type.
func as[T String | Number](v Value) (T, bool) {
	converted, ok := v.(T)
	return converted, ok || v == Value(Zero{})
}

func both[T String | Number](left, right Value) (a, b T, ok bool) {
	a, leftOK := as[T](left)
	b, rightOK := as[T](right)
	return a, b, leftOK && rightOK
}

func equal(left, right Value) Value {
	a, leftOpaque := left.(*Opaque)
	b, rightOpaque := right.(*Opaque)
	_, leftTuple := left.(Tuple)
	switch {
	case leftOpaque && rightOpaque && a.isSymbol() && b.isSymbol() && a.Package == b.Package:
		// Two constants of one package, such as schema.TypeSet and schema.TypeList.
		return Bool(a.Name == b.Name)
	case leftOpaque && a.isSymbol() && right == Value(Zero{}):
		return Bool(false)
	case leftOpaque || rightOpaque || leftTuple:
		return Unknown
	}
	return Bool(left == right || IsZero(left) && IsZero(right))
}

func (o *Opaque) isSymbol() bool { return o.Package != "" && o.Package != "." && o.Args == nil }
