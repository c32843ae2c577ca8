package evidence

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// blockSource joins a block's lines up to limit bytes. It closes a string that was
// left open, which would otherwise turn the rest of the block inside out.
func blockSource(lines []line, limit int) []byte {
	var source []byte
	for i := range lines {
		text := lines[i].trimmed()
		if len(source)+len(text)+2 > limit {
			break
		}
		source = append(source, text...)
		if (strings.Count(text, `"`)-strings.Count(text, `\"`))%2 == 1 && isAssignment(text) && !containsAny(text, "${", "#", "// ", `\\"`) {
			source = append(source, '"')
		}
		source = append(source, '\n')
	}
	return source
}

// parseBody collects the arguments of the block in source. It walks HCL's tokens
// and builds no syntax tree: HCL's parser gives up the rest of a block at a "..."
// or a <placeholder>, and recurses as deep as its input nests.
func (b *Block) parseBody(source []byte) {
	stream, _ := hclsyntax.LexConfig(source, "", hcl.InitialPos) // snippets are often invalid, and the tokens are good all the same
	opening := slices.IndexFunc(stream, func(t hclsyntax.Token) bool { return t.Type == hclsyntax.TokenOBrace })
	paths := []string{""}
	for i := opening + 1; opening >= 0 && i+1 < len(stream) && len(paths) > 0 && len(paths) < maxDepth; i++ {
		parent := paths[len(paths)-1]
		if stream[i].Type == hclsyntax.TokenCBrace {
			paths = paths[:len(paths)-1]
		}
		if stream[i].Type != hclsyntax.TokenIdent {
			continue
		}
		name := head(string(stream[i].Bytes), maxIdentifier)
		if stream[i+1].Type == hclsyntax.TokenEqual {
			end := expressionEnd(stream, i+2)
			written := source[stream[i+1].Range.End.Byte:stream[end-1].Range.End.Byte]
			b.Arguments = append(b.Arguments, Argument{Path: parent + name, Expression: strings.TrimSpace(string(written))})
			i = end - 1
			continue
		}
		if i+4 < len(stream) && stream[i+1].Type == hclsyntax.TokenOQuote && stream[i+4].Type == hclsyntax.TokenOBrace {
			if name == "dynamic" {
				name = head(string(stream[i+2].Bytes), maxIdentifier)
			}
			i += 3
		}
		if stream[i+1].Type != hclsyntax.TokenOBrace {
			continue
		}
		if name == "content" && parent != "" { // the body of a dynamic block
			paths = append(paths, parent)
		} else {
			paths, b.Blocks = append(paths, parent+name+"."), append(b.Blocks, parent+name)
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
