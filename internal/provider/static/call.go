package static

import "go/ast"

// frame is one call in progress.
type frame struct {
	// results are the variables of named results.
	results []*variable
	// returned is the result so far: that of every return which may have been taken.
	returned Value
}

func (e *Evaluator) mayReturn(f *frame, value Value) {
	if f.returned != nil {
		value = e.either(f.returned, value)
	}
	f.returned = value
}

func (e *Evaluator) call(s *scope, expr *ast.CallExpr) Value {
	callee := e.eval(s, expr.Fun)
	e.Spend(len(expr.Args) / itemsPerStep)
	args := make([]Value, 0, len(expr.Args))
	for _, arg := range expr.Args {
		args = append(args, e.delay(s, arg))
	}
	e.watch.see(s, args, args)
	spread := expr.Ellipsis.IsValid() && len(args) > 0
	switch callee := callee.(type) {
	case *Func:
		return e.invoke(callee, args, spread)
	case Type:
		if len(args) == 1 {
			return args[0]
		}
	case *Opaque:
		if result := e.library(callee, args, spread); result != nil {
			return result
		}
		if callee.Args == nil {
			return &Opaque{Package: callee.Package, Name: callee.Name, Of: callee.Of, Args: args, spread: spread}
		}
	}
	return &Opaque{Of: callee, Args: args}
}

// Call returns what a function gives for some arguments. Those that are left out are unknown.
func (e *Evaluator) Call(f *Func, args ...Value) Value {
	for len(args) < f.Params() {
		args = append(args, Unknown)
	}
	return Force(e.invoke(f, args, true))
}

// invoke follows a function's body. If spread is set, the last argument holds all variadic ones.
func (e *Evaluator) invoke(f *Func, args []Value, spread bool) Value {
	// A function that calls itself behind an undecided condition would never stop.
	entered, recurs := e.active[f.body]
	if recurs && e.depth > entered || e.calls >= maxCallDepth || !e.Spend(1+f.Params()+f.syntax.Results.NumFields()+f.syntax.TypeParams.NumFields()) {
		return &Opaque{Of: f, Args: args}
	}
	if !recurs {
		e.active[f.body] = e.depth
		defer delete(e.active, f.body)
	}
	e.calls++
	defer func() { e.calls-- }()
	s := &scope{decl: f.Decl, parent: f.outer}
	if f.receiver != nil && len(f.receiver.List) > 0 && len(f.receiver.List[0].Names) > 0 && f.self != nil {
		e.define(s, f.receiver.List[0].Names[0].Name, f.self)
	}
	if f.syntax.TypeParams != nil {
		for _, param := range f.syntax.TypeParams.List {
			for _, name := range param.Names {
				e.define(s, name.Name, Type{Name: name.Name})
			}
		}
	}
	for _, param := range f.syntax.Params.List {
		if _, variadic := param.Type.(*ast.Ellipsis); variadic && !spread {
			args = []Value{&List{items: args}}
		}
		for i := range max(len(param.Names), 1) {
			value := Unknown
			if len(args) > 0 {
				value, args = args[0], args[1:]
			}
			if i < len(param.Names) {
				e.define(s, param.Names[i].Name, value)
			}
		}
	}
	call := &frame{}
	if f.syntax.Results != nil {
		for _, result := range f.syntax.Results.List {
			for _, name := range result.Names {
				call.results = append(call.results, e.define(s, name.Name, e.zero(s, result.Type)))
			}
		}
	}
	e.block(s, call, f.body.List)
	if call.returned == nil {
		return Unknown
	}
	return call.returned
}

// escape marks the arguments of a call that was not followed and whose result is not
// used. Such a call is there to change them.
func escape(result Value) {
	call, ok := result.(*Opaque)
	if !ok || call.Package == "log" || call.Package == "fmt" {
		return
	}
	for _, arg := range call.Args {
		switch arg := Force(arg).(type) {
		case *Map:
			arg.Open = true
		case *Struct:
			arg.Open = true
		}
	}
}
