package source

import (
	"go/token"
	"strings"
)

// Position is a line of a file, from 1.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Declaration is a top-level declaration in its file.
type Declaration struct {
	*Decl
	Position
	// Imports are those of its file.
	Imports map[string]string
}

// PositionOf places a position in the declaration's Syntax in its file.
func (d Declaration) PositionOf(pos token.Pos) Position {
	return Position{d.File, d.Line + d.LinesAbove(pos)}
}

// Holds reports a position inside the declaration.
func (d Declaration) Holds(p Position) bool {
	return p.File == d.File && p.Line >= d.Line && p.Line < d.Line+strings.Count(d.Text, "\n")
}

// Header is the declaration's first line.
func (d Declaration) Header() string {
	header, _, _ := strings.Cut(d.Text, "\n")
	return header
}
