package evidence

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// blockSource joins a block's lines up to limit bytes. It closes a string that was
// left open, which would otherwise turn the rest of the block inside out.
func blockSource(lines []line, limit int) string {
	size := 0
	for i := range lines {
		size += len(lines[i].Text) + 1
	}
	var source strings.Builder
	source.Grow(min(size, limit))
	for i := range lines {
		text := lines[i].trimmed()
		if source.Len()+len(text)+2 > limit {
			break
		}
		source.WriteString(text)
		if (strings.Count(text, `"`)-strings.Count(text, `\"`))%2 == 1 && isAssignment(text) && !containsAny(text, "${", "#", "// ", `\\"`) {
			source.WriteByte('"')
		}
		source.WriteByte('\n')
	}
	return source.String()
}

// parseBody collects the arguments of the block in source. HCL's lexer costs more than
// any other reader, so it takes over only at the first statement that needs it.
func (b *Block) parseBody(source string) {
	body := bodyReader{block: b}
	body.readTokens(body.readPlain(source))
}

// bodyReader adds statements to a block.
type bodyReader struct {
	block *Block
	// started reports that the block's own opening brace was read.
	started bool
	// paths holds, for each open brace, what goes before the names inside it.
	paths []string
}

func (r *bodyReader) start()     { r.started, r.paths = true, []string{""} }
func (r *bodyReader) close()     { r.paths = r.paths[:len(r.paths)-1] }
func (r *bodyReader) done() bool { return r.started && (len(r.paths) == 0 || len(r.paths) >= maxDepth) }

func (r *bodyReader) assign(name, expression string) {
	r.block.Arguments = append(r.block.Arguments, Argument{Path: r.paths[len(r.paths)-1] + name, Expression: strings.TrimSpace(expression)})
}

func (r *bodyReader) open(name string) {
	parent := r.paths[len(r.paths)-1]
	if name == "content" && parent != "" { // the body of a dynamic block
		r.paths = append(r.paths, parent)
	} else {
		r.paths, r.block.Blocks = append(r.paths, parent+name+"."), append(r.block.Blocks, parent+name)
	}
}

// readTokens walks HCL's tokens and builds no syntax tree: HCL's parser gives up the rest
// of a block at a "..." or a <placeholder>, and recurses as deep as its input nests.
func (r *bodyReader) readTokens(source string) {
	if source == "" || r.done() {
		return
	}
	stream, _ := hclsyntax.LexConfig([]byte(source), "", hcl.InitialPos) // snippets are often invalid, and the tokens are good all the same
	for i := 0; i+1 < len(stream) && !r.done(); i++ {
		if !r.started {
			if stream[i].Type == hclsyntax.TokenOBrace {
				r.start()
			}
			continue
		}
		if stream[i].Type == hclsyntax.TokenCBrace {
			r.close()
		}
		if stream[i].Type != hclsyntax.TokenIdent {
			continue
		}
		name := head(string(stream[i].Bytes), maxIdentifier)
		if stream[i+1].Type == hclsyntax.TokenEqual {
			end := expressionEnd(stream, i+2)
			r.assign(name, source[stream[i+1].Range.End.Byte:stream[end-1].Range.End.Byte])
			i = end - 1
			continue
		}
		if i+4 < len(stream) && stream[i+1].Type == hclsyntax.TokenOQuote && stream[i+4].Type == hclsyntax.TokenOBrace {
			if name == "dynamic" {
				name = head(string(stream[i+2].Bytes), maxIdentifier)
			}
			i += 3
		}
		if stream[i+1].Type == hclsyntax.TokenOBrace {
			r.open(name)
		}
	}
}

// expressionEnd returns the index of the token after the expression at start.
func expressionEnd(stream hclsyntax.Tokens, start int) int {
	depth := 0
	for i := start; i < len(stream); i++ {
		switch stream[i].Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen:
			depth++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen:
			if depth--; depth < 0 {
				return i
			}
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if depth == 0 {
				return i
			}
		}
	}
	return len(stream)
}
