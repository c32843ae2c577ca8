package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// preamble is put before a declaration so that it parses as a file, with the same line
// numbers.
const preamble = "package p;"

func parse(text string) ast.Decl {
	file, err := parser.ParseFile(token.NewFileSet(), "", preamble+text, parser.SkipObjectResolution)
	if err != nil || len(file.Decls) == 0 {
		return nil
	}
	return file.Decls[0]
}

// offset turns a position in Syntax, which counts from 1, into an index into Text.
func (d *Decl) offset(pos token.Pos) int { return min(max(int(pos)-1-len(preamble), 0), len(d.Text)) }

// LinesAbove counts the lines of the declaration that end before a position in its Syntax.
func (d *Decl) LinesAbove(pos token.Pos) int { return strings.Count(d.Text[:d.offset(pos)], "\n") }

// TextOf returns the code of a node in the declaration's Syntax.
func (d *Decl) TextOf(node ast.Node) string { return d.Text[d.offset(node.Pos()):d.offset(node.End())] }
