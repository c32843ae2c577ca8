// Package source reads versions of a provider's Go files cheaply.
//
// Providers are gofmt'd, so a line that starts with a keyword starts a
// declaration. Split cuts a file there without parsing it. Most declarations are
// the same from one version to the next, and whatever is learnt about one is
// learnt once, when it is first needed.
package source

import (
	"bytes"
	"fmt"
	"go/ast"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// File is one version of a Go file. It is immutable.
type File struct {
	// Imports maps the names of imported packages to their paths.
	Imports map[string]string
	Decls   []*Decl
	// Lines holds the line on which each of Decls starts, from 1.
	Lines []int
}

// Decl is a top-level declaration, up to the start of the next.
type Decl struct {
	// Names are those declared: one, or several for a group. A method is "Type.Method".
	Names  []string
	IsType bool
	Text   string

	// Syntax is the parsed declaration, or nil if it does not parse.
	Syntax func() ast.Decl
	// Uses lists the identifiers in the code, qualified ones as "pkg.Name".
	Uses func() []string
	// Digest changes when the code does, but not with its name, layout or comments.
	Digest func() string
}

var (
	declaredName = regexp.MustCompile(`^(?:func|var|const|type) +(?:\((?:\w+ +)?\*?(\w+)[^)]*\) *)?(\w+)`)
	groupMember  = regexp.MustCompile(`(?m)^\t(\w+)`)
	majorSuffix  = regexp.MustCompile(`/v\d+$`)
	importLine   = regexp.MustCompile(`(?m)^(?:import)?[ \t]+(?:(\w+) +)?"([^"\n]+)"`)
)

// Split cuts a file into declarations. It passes each one's text to intern, which returns a
// cached Decl or calls NewDecl.
func Split(content []byte, intern func(text []byte) *Decl) *File {
	file := &File{Imports: map[string]string{}}
	line := 1
	header := eachDecl(content, func(text []byte) {
		file.Decls, file.Lines = append(file.Decls, intern(text)), append(file.Lines, line)
		line += bytes.Count(text, []byte("\n"))
	})
	for i, above := 0, bytes.Count(header, []byte("\n")); i < len(file.Lines); i++ {
		file.Lines[i] += above
	}
	for _, match := range importLine.FindAllSubmatch(header, -1) {
		name, path := string(match[1]), string(match[2])
		if name == "" {
			name = majorSuffix.ReplaceAllString(path, "")
			name = name[strings.LastIndexByte(name, '/')+1:]
		}
		file.Imports[name] = path
	}
	return file
}

// eachDecl yields each declaration, and returns the text before the first.
func eachDecl(content []byte, each func(text []byte)) (header []byte) {
	header = content
	start, offset, closer := -1, 0, ""
	for line := range bytes.Lines(content) {
		if line[0] != '\t' && closer == "" && startsDecl(line) {
			if start < 0 {
				header = content[:offset]
			} else {
				each(content[start:offset])
			}
			start = offset
		}
		if closer != "" || bytes.IndexByte(line, '`') >= 0 || bytes.HasPrefix(line, []byte("/*")) {
			closer = stillOpen(line, closer)
		}
		offset += len(line)
	}
	if start >= 0 {
		each(content[start:])
	}
	return header
}

// stillOpen returns the closing delimiter of a raw string or comment that is still open at the
// end of a line, or "". It takes its own result for the previous line.
func stillOpen(line []byte, closer string) string {
	for i := 0; i < len(line); i++ {
		rest := line[i:]
		switch {
		case closer == "" && bytes.HasPrefix(rest, []byte("//")):
			return ""
		case closer == "" && bytes.HasPrefix(rest, []byte("/*")):
			closer, i = "*/", i+1
		case closer == "" && (rest[0] == '`' || rest[0] == '"' || rest[0] == '\''):
			closer = string(rest[:1])
		case closer == "":
		case rest[0] == '\\' && (closer == `"` || closer == "'"):
			i++
		case bytes.HasPrefix(rest, []byte(closer)):
			closer, i = "", i+len(closer)-1
		}
	}
	if closer == `"` || closer == "'" {
		return ""
	}
	return closer
}

func startsDecl(line []byte) bool {
	return bytes.HasPrefix(line, []byte("func ")) || bytes.HasPrefix(line, []byte("var ")) ||
		bytes.HasPrefix(line, []byte("const ")) || bytes.HasPrefix(line, []byte("type "))
}

// NewDecl makes a declaration from a copy of its text.
func NewDecl(text []byte) *Decl {
	d := &Decl{Text: string(text), Names: namesIn(text), IsType: bytes.HasPrefix(text, []byte("type "))}
	d.Uses = sync.OnceValue(func() []string { return identifiers(d.Text) })
	d.Syntax = sync.OnceValue(func() ast.Decl { return parse(d.Text) })
	d.Digest = sync.OnceValue(func() string { return Digest(strings.Replace(d.Text, d.Name(), "", 1)) })
	return d
}

// Digest changes when code does, but not with its layout, comments or package names.
func Digest(code string) string {
	sum := fnv.New64a()
	for _, line := range codeLines(code) {
		sum.Write([]byte(qualifierPattern.ReplaceAllString(line, "")))
	}
	return fmt.Sprintf("%x", sum.Sum64())
}

var qualifierPattern = regexp.MustCompile(`\b[a-z_]\w*\.`)

// Name is the first name declared, or empty.
func (d *Decl) Name() string {
	if len(d.Names) == 0 {
		return ""
	}
	return d.Names[0]
}

func namesIn(text []byte) []string {
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	if match := declaredName.FindSubmatch(first[:min(len(first), 300)]); match != nil {
		if len(match[1]) > 0 {
			return []string{string(match[1]) + "." + string(match[2])}
		}
		return []string{string(match[2])}
	}
	var names []string
	for _, match := range groupMember.FindAllSubmatch(rest, -1) {
		names = append(names, string(match[1]))
	}
	return names
}

// Find returns the declaration of a name, or nil.
func (f *File) Find(name string) *Decl {
	for _, d := range f.Decls {
		if slices.Contains(d.Names, name) {
			return d
		}
	}
	return nil
}

// identifiers lists the names in code outside strings and comments, once each.
func identifiers(code string) []string {
	var names []string
	seen := map[string]bool{}
	for i := 0; i < len(code); {
		start := i
		switch c := code[i]; {
		case c == '"' || c == '`' || c == '\'':
			for i++; i < len(code) && code[i] != c && (c == '`' || code[i] != '\n'); i++ {
				if code[i] == '\\' && c != '`' {
					i++
				}
			}
			i++
		case strings.HasPrefix(code[i:], "//"):
			for i < len(code) && code[i] != '\n' {
				i++
			}
		case isWordByte(c):
			for dots := 0; i < len(code) && (isWordByte(code[i]) || code[i] == '.' && dots == 0); i++ {
				if code[i] == '.' {
					dots++
				}
			}
			if name := code[start:i]; !seen[name] && (start == 0 || code[start-1] != '.') {
				seen[name] = true
				names = append(names, name)
			}
		default:
			i++
		}
	}
	return names
}

func isWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// Names lists what a file declares. A method is "Type.Method".
func Names(content []byte) []string {
	var names []string
	eachDecl(content, func(text []byte) { names = append(names, namesIn(text)...) })
	return names
}
