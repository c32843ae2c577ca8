package comment

import (
	"fmt"
	"strings"

	"github.com/tftriage/tftriage/internal/markdown"
)

func codeList(names []string) string {
	spans := make([]string, len(names))
	for i, name := range names {
		spans[i] = markdown.Code(name)
	}
	return strings.Join(spans, ", ")
}

// sentence puts prose on one line and ends it with a full stop.
func sentence(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

// Count writes a number with its noun, in the plural unless there is one.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func nonEmpty(parts ...string) []string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return kept
}
