// Package static works out the values that Go source builds, without compiling or
// running it. It follows constants, literals, loops and calls within the code that it
// is given, and nothing that it does has any effect outside its own values.
//
// What it cannot know is Opaque. Where a condition is not known it reads both branches,
// and marks what they change as Open or Unknown, so a caller can tell when it has not
// seen everything. It knows no types beyond the names in literals.
package static

import (
	"go/ast"
	"go/token"
	"path"
	"slices"

	"github.com/tftriage/tftriage/internal/source"
)

// Limits that keep endless or multiplying code from costing more than a moment. The
// largest real schemas take a third of the steps. Whatever grows with the size of a
// value costs steps in proportion, so they bound memory as well as time.
const (
	maxSteps     = 1_000_000
	maxCallDepth = 60
	// maxNesting bounds the expressions and statements in progress, and so Go's own stack.
	maxNesting = 5000
	maxLength  = 1 << 16
	// One step pays for so many bytes of a string, or members of a list.
	bytesPerStep = 64
	itemsPerStep = 4
)

// Code is the source that an Evaluator may follow.
type Code interface {
	// Find returns what the package in a directory declares under a name, looking first
	// in the given file. A method is "Type.Method".
	Find(dir, file, name string) (source.Declaration, bool)
	// Follow returns the directory of an imported package, or false to leave a name of it opaque.
	Follow(imported, name string) (string, bool)
	// Err reports that reading has failed or was cancelled, which ends all evaluation.
	Err() error
}

// Evaluator holds the package-level values of one program. It is not safe for concurrent use.
type Evaluator struct {
	code    Code
	globals map[[2]string]Value
	steps   int
	calls   int
	nesting int
	// depth counts the undecided branches around the code in hand.
	depth int
	// active holds the functions being followed, with the depth at which each was entered.
	active map[*ast.BlockStmt]int
	watch  *watch
}

// New returns an evaluator of some code.
func New(code Code) *Evaluator {
	return &Evaluator{code: code, globals: map[[2]string]Value{}, active: map[*ast.BlockStmt]int{}}
}

// Renew gives the next question the full number of steps, and returns how many the last took.
func (e *Evaluator) Renew() (spent int) {
	if e.Exhausted() {
		clear(e.globals) // Some were cut short.
	}
	spent, e.steps = e.steps, 0
	return spent
}

// Exhausted reports that the steps ran out, so that values since Renew may lack parts.
func (e *Evaluator) Exhausted() bool { return e.steps > maxSteps }

// Spend counts work against the steps, and reports whether any are left.
func (e *Evaluator) Spend(steps int) bool {
	if e.steps += steps; e.nesting > maxNesting || e.code.Err() != nil {
		e.steps = max(e.steps, maxSteps+1)
	}
	return !e.Exhausted()
}

// SpendOn is Spend for making or going through a text.
func (e *Evaluator) SpendOn(text string) bool { return e.Spend(len(text) / bytesPerStep) }

// scope holds the local variables of one block.
type scope struct {
	decl      *source.Declaration
	parent    *scope
	variables map[string]*variable
}

type variable struct {
	value Value
	depth int
	// key is where the map key that a loop put in this variable is written.
	key place
}

func (s *scope) inner() *scope { return &scope{decl: s.decl, parent: s} }

func (s *scope) lookup(name string) *variable {
	for ; s != nil; s = s.parent {
		if v := s.variables[name]; v != nil {
			return v
		}
	}
	return nil
}

func (e *Evaluator) define(s *scope, name string, value Value) *variable {
	if s.variables == nil {
		s.variables = map[string]*variable{}
	}
	s.variables[name] = &variable{value: value, depth: e.depth}
	return s.variables[name]
}

// Declared returns the function, type, constant or variable that a declaration gives a name.
func (e *Evaluator) Declared(decl source.Declaration, name string) Value {
	return e.global(path.Dir(decl.File), decl.File, name)
}

// global returns nil for a name that the package does not declare.
func (e *Evaluator) global(dir, file, name string) Value {
	key := [2]string{dir, name}
	value, known := e.globals[key]
	if !known {
		if decl, ok := e.code.Find(dir, file, name); ok {
			value = e.later(func() Value { return e.declared(&decl, name) })
		}
		e.globals[key] = value
	}
	return Force(value)
}

// later defers a computation that does not depend on the branch in which it is needed.
func (e *Evaluator) later(compute func() Value) Value {
	return &deferred{compute: func() Value {
		if e.calls >= maxCallDepth {
			return Unknown
		}
		e.calls++
		defer func() { e.calls-- }()
		return compute()
	}}
}

func (e *Evaluator) declared(decl *source.Declaration, name string) Value {
	switch syntax := decl.Syntax().(type) {
	case *ast.FuncDecl:
		if syntax.Body != nil {
			return &Func{Decl: decl, syntax: syntax.Type, body: syntax.Body, receiver: syntax.Recv}
		}
	case *ast.GenDecl:
		s := &scope{decl: decl}
		// A constant without a value repeats the last expression, with the next iota.
		var values []ast.Expr
		for iota, spec := range syntax.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				if spec.Name.Name == name {
					return e.declaredType(s, spec)
				}
			case *ast.ValueSpec:
				if len(spec.Values) > 0 || syntax.Tok != token.CONST {
					values = spec.Values
				}
				switch i := slices.IndexFunc(spec.Names, func(n *ast.Ident) bool { return n.Name == name }); {
				case i >= 0 && len(values) == len(spec.Names):
					e.define(s, "iota", Number(iota))
					return e.eval(s, values[i])
				case i >= 0 && len(values) == 0:
					// An init function may fill it, and those are not followed.
					return e.either(e.zero(s, spec.Type), Unknown)
				}
			}
		}
	}
	return Unknown
}
