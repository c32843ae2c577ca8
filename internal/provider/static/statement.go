package static

import (
	"go/ast"
	"go/token"
)

// flow says how a statement ended.
type flow int

const (
	next flow = iota
	broke
	continued
	returned
)

func (e *Evaluator) block(s *scope, call *frame, statements []ast.Stmt) flow {
	for _, statement := range statements {
		if ended := e.statement(s, call, statement); ended != next {
			return ended
		}
	}
	return next
}

func (e *Evaluator) statement(s *scope, call *frame, statement ast.Stmt) flow {
	if !e.Spend(1) {
		return returned
	}
	e.nesting++
	defer func() { e.nesting-- }()
	switch statement := statement.(type) {
	case *ast.BlockStmt:
		return e.block(s.inner(), call, statement.List)
	case *ast.LabeledStmt:
		return e.statement(s, call, statement.Stmt)
	case *ast.ExprStmt:
		result := e.eval(s, statement.X)
		if o, ok := result.(*Opaque); ok && o.Package == "" && o.Name == "panic" {
			return returned
		}
		escape(result)
	case *ast.DeclStmt:
		e.declare(s, statement.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		e.assign(s, statement)
	case *ast.IncDecStmt:
		step := map[token.Token]Number{token.INC: 1, token.DEC: -1}[statement.Tok]
		e.set(s, statement.X, operate(token.ADD, e.eval(s, statement.X), step))
	case *ast.ReturnStmt:
		e.mayReturn(call, e.results(s, call, statement.Results))
		return returned
	case *ast.BranchStmt:
		return map[token.Token]flow{token.BREAK: broke, token.CONTINUE: continued}[statement.Tok]
	case *ast.IfStmt:
		return e.conditional(s.inner(), call, statement)
	case *ast.SwitchStmt:
		return e.choice(s.inner(), call, statement)
	case *ast.TypeSwitchStmt:
		e.typeChoice(s.inner(), call, statement)
	case *ast.RangeStmt:
		return e.rangeLoop(s, call, statement)
	case *ast.ForStmt:
		return e.loop(s.inner(), call, statement)
	}
	return next
}

func (e *Evaluator) results(s *scope, call *frame, exprs []ast.Expr) Value {
	var values Tuple
	for _, expr := range exprs {
		values = append(values, e.eval(s, expr))
	}
	if len(exprs) == 0 && e.Spend(len(call.results)/itemsPerStep) {
		for _, result := range call.results {
			values = append(values, result.value)
		}
	}
	switch len(values) {
	case 0:
		return Zero{}
	case 1:
		return values[0]
	}
	return values
}

// perhaps follows statements that may not run. If they leave the function or a loop,
// they are taken for the path of an error, and the code after them is still followed.
func (e *Evaluator) perhaps(s *scope, call *frame, statements ...ast.Stmt) flow {
	e.depth++
	defer func() { e.depth-- }()
	return e.block(s.inner(), call, statements)
}

func (e *Evaluator) conditional(s *scope, call *frame, statement *ast.IfStmt) flow {
	e.statement(s, call, statement.Init)
	switch holds, known := truth(e.eval(s, statement.Cond)); {
	case !known:
		if then, otherwise := e.perhaps(s, call, statement.Body), e.perhaps(s, call, statement.Else); then == otherwise {
			return then
		}
		return next
	case holds:
		return e.statement(s, call, statement.Body)
	}
	return e.statement(s, call, statement.Else)
}

func (e *Evaluator) choice(s *scope, call *frame, statement *ast.SwitchStmt) flow {
	e.statement(s, call, statement.Init)
	tag := Value(Bool(true))
	if statement.Tag != nil {
		tag = e.eval(s, statement.Tag)
	}
	var chosen []ast.Stmt
	certain := true
clauses:
	for _, item := range statement.Body.List {
		clause := item.(*ast.CaseClause)
		if clause.List == nil {
			chosen = clause.Body
		}
		for _, expr := range clause.List {
			if matches, known := truth(equal(tag, e.eval(s, expr))); matches {
				chosen = clause.Body
				break clauses
			} else if !known {
				certain = false
				e.perhaps(s, call, clause.Body...)
				break
			}
		}
	}
	if !certain {
		e.perhaps(s, call, chosen...)
	} else if ended := e.block(s.inner(), call, chosen); ended != broke {
		return ended
	}
	return next
}

func (e *Evaluator) typeChoice(s *scope, call *frame, statement *ast.TypeSwitchStmt) {
	e.statement(s, call, statement.Init)
	e.statement(s, call, statement.Assign)
	for _, clause := range statement.Body.List {
		e.perhaps(s, call, clause.(*ast.CaseClause).Body...)
	}
}

func (e *Evaluator) loop(s *scope, call *frame, statement *ast.ForStmt) flow {
	for e.statement(s, call, statement.Init); !e.Exhausted(); e.statement(s, call, statement.Post) {
		holds, known := truth(e.eval(s, statement.Cond))
		if !known {
			e.perhaps(s, call, statement.Body)
		}
		if !holds {
			break
		}
		if ended := e.statement(s, call, statement.Body); ended == returned {
			return ended
		} else if ended == broke {
			break
		}
	}
	return next
}

func (e *Evaluator) rangeLoop(s *scope, call *frame, statement *ast.RangeStmt) flow {
	bind := func(key Value, item entry) *scope {
		inner := s.inner()
		if name, ok := statement.Key.(*ast.Ident); ok {
			e.define(inner, name.Name, key).key = item.at
		}
		if name, ok := statement.Value.(*ast.Ident); ok {
			e.define(inner, name.Name, item.value)
		}
		return inner
	}
	var turns []*scope
	open := false
	switch over := e.eval(s, statement.X).(type) {
	case Zero:
	case *List:
		for i, item := range over.items {
			turns = append(turns, bind(Number(i), entry{value: item}))
		}
		open = over.Open
	case *Map:
		for _, key := range over.keys {
			turns = append(turns, bind(String(key), over.entries[key]))
		}
		open = over.Open
	default:
		open = true
	}
	e.Spend(len(turns))
	for _, turn := range turns {
		if ended := e.statement(turn, call, statement.Body); ended == returned {
			return ended
		} else if ended == broke {
			return next
		}
	}
	if open {
		e.perhaps(bind(Unknown, entry{value: Unknown}), call, statement.Body)
	}
	return next
}
