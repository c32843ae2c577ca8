package static

import (
	"go/ast"
	"maps"
	"path"

	"github.com/tftriage/tftriage/internal/source"
)

// Type is a named type, or a type literal.
type Type struct {
	// Package is the import path of a type that was not followed.
	Package, Name string
	// decl holds syntax, the type's definition. Both are nil if it was not followed.
	decl   *source.Declaration
	syntax ast.Expr
}

// Position is where a followed type is declared.
func (t Type) Position() source.Position {
	if t.decl == nil {
		return source.Position{}
	}
	return t.decl.Position
}

func (e *Evaluator) declaredType(s *scope, spec *ast.TypeSpec) Type {
	t := e.typeOf(s, spec.Type)
	if !spec.Assign.IsValid() && t.decl != nil && t.Name == "" {
		t.Name = spec.Name.Name
	}
	return t
}

func (e *Evaluator) typeOf(s *scope, expr ast.Expr) Type {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return e.typeOf(s, expr.X)
	case *ast.IndexExpr:
		return e.typeOf(s, expr.X)
	case *ast.IndexListExpr:
		return e.typeOf(s, expr.X)
	case *ast.MapType, *ast.ArrayType, *ast.StructType, *ast.FuncType, *ast.InterfaceType:
		return Type{decl: s.decl, syntax: expr}
	case *ast.Ident, *ast.SelectorExpr:
		switch v := e.eval(s, expr).(type) {
		case Type:
			return v
		case *Opaque:
			return Type{Package: v.Package, Name: v.Name}
		}
	}
	return Type{}
}

// zero is the value of a variable that is declared with a type and no value.
func (e *Evaluator) zero(s *scope, typ ast.Expr) Value {
	if _, isPointer := typ.(*ast.StarExpr); !isPointer {
		if t := e.typeOf(s, typ); t.isStruct() {
			return e.NewValue(t)
		}
	}
	return Zero{}
}

func (t Type) isStruct() bool {
	_, ok := t.syntax.(*ast.StructType)
	return ok
}

// NewValue returns a struct of a type, with no field set.
func (e *Evaluator) NewValue(t Type) *Struct {
	return &Struct{Type: t, fields: map[string]Value{}, depth: e.depth}
}

func (e *Evaluator) copyOf(s *Struct) *Struct {
	e.Spend(len(s.fields))
	return &Struct{Type: s.Type, Open: s.Open, fields: maps.Clone(s.fields), at: s.at, depth: e.depth}
}

// structField is a field as its type declares it.
type structField struct {
	name     string
	typ      ast.Expr
	embedded bool
}

func (e *Evaluator) fieldsOf(t Type) []structField {
	syntax, ok := t.syntax.(*ast.StructType)
	if !ok {
		return nil
	}
	var fields []structField
	for _, f := range syntax.Fields.List {
		if len(f.Names) == 0 {
			fields = append(fields, structField{typeName(f.Type), f.Type, true})
		}
		for _, name := range f.Names {
			fields = append(fields, structField{name.Name, f.Type, false})
		}
	}
	e.Spend(len(fields) / itemsPerStep)
	return fields
}

// typeName drops a type's package, pointer and type arguments.
func typeName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return typeName(expr.X)
	case *ast.IndexExpr:
		return typeName(expr.X)
	case *ast.IndexListExpr:
		return typeName(expr.X)
	}
	return ""
}

// maxEmbedding bounds the search through structs that embed each other.
const maxEmbedding = 5

// Member returns a struct's field or bound method, its own or an embedded one's. It
// returns nil if there is certainly none, and Unknown if a type that was not followed may have it.
func (e *Evaluator) Member(s *Struct, name string) Value { return e.member(s, name, maxEmbedding) }

func (e *Evaluator) member(s *Struct, name string, levels int) Value {
	if v, ok := s.fields[name]; ok {
		return Force(v)
	}
	decl := s.Type.decl
	if decl == nil || levels == 0 || !e.Spend(1) {
		return Unknown
	}
	fields := e.fieldsOf(s.Type)
	for _, f := range fields {
		if f.name == name {
			s.fields[name] = e.zero(&scope{decl: decl}, f.typ)
			return s.fields[name]
		}
	}
	switch method := e.global(path.Dir(decl.File), decl.File, s.Type.Name+"."+name).(type) {
	case *Func:
		bound := *method
		bound.self = s
		return &bound
	case *Opaque:
		return Unknown
	}
	var found Value
	for _, f := range fields {
		if !f.embedded {
			continue
		}
		inner, ok := e.member(s, f.name, 1).(*Struct)
		if !ok {
			inner = e.NewValue(e.typeOf(&scope{decl: decl}, f.typ))
		}
		if v := e.member(inner, name, levels-1); v == Unknown {
			found = v
		} else if v != nil {
			return v
		}
	}
	return found
}
