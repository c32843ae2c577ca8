package evidence

import (
	"strings"

	"github.com/tftriage/tftriage/internal/redact"
)

// freeMaps end the names of attributes whose keys the user chooses.
var freeMaps = []string{"tags", "tags_all", "labels", "annotations", "variables", "app_settings", "triggers", "keepers"}

// attributePath builds a dotted path that holds names of the schema and nothing else.
type attributePath struct {
	text   string
	closed bool
}

// with returns the path one step deeper. After a step that may be a key, it grows no further.
func (p attributePath) with(name string) attributePath {
	switch {
	case p.closed:
		return p
	case !isSnakeCase(strings.TrimRight(name, "_")) || len(p.text)+len(name) >= maxPath:
		return attributePath{p.text, true}
	case p.text != "":
		name = p.text + "." + name
	}
	return attributePath{name, hasAnySuffix(name, freeMaps...) || hasAnySuffix("."+name, ".data", ".binary_data", ".string_data")}
}

// asObject is for a path that is known to be no block, and so may hold a user's keys.
func (p attributePath) asObject() attributePath {
	return attributePath{p.text, p.closed || redact.IsFreeForm(p.text)}
}

// parsePath reads steps such as .rule[0].tags["a"] from the start of s, and returns what follows.
func parsePath(s string) (path, rest string) {
	var p attributePath
	rest = strings.TrimPrefix(strings.TrimLeft(s, "`*\"'"), ".")
	for range maxPath {
		name := leading(rest, isWord)
		if name == "" {
			break
		}
		if !isDigit(name[0]) {
			p = p.with(name)
		}
		if rest = rest[len(name):]; strings.HasPrefix(rest, "-") && strings.Contains(p.text, ".") {
			return p.text[:strings.LastIndexByte(p.text, '.')], rest // a key such as team-name
		}
		if len(rest) > 1 && rest[0] == '.' && !isDigit(rest[1]) {
			p = p.asObject()
		}
		for strings.HasPrefix(rest, "[") {
			rest = skipKey(rest)
		}
		if len(rest) < 2 || rest[0] != '.' || !isWord(rest[1]) {
			break
		}
		rest = rest[1:]
	}
	return p.text, rest
}

// flatPath reads the SDK's form, rule.1143578597.port. An index stands between any
// two names there, so a name that follows a name is a map key.
func flatPath(steps []string) string {
	var p attributePath
	afterName := false
	for _, step := range steps {
		index := strings.TrimPrefix(step, "~")
		switch {
		case index == "#" || index == "%" || leading(index, isDigit) == index:
			afterName = false
		case afterName:
			return p.text
		default:
			p, afterName = p.with(step), true
		}
	}
	return p.text
}

// leadingFlatPath reads the flat path that s starts with, quoted or not.
func leadingFlatPath(s string) (path, rest string) {
	s = strings.TrimLeft(s, "`\"'")
	written := leading(head(s, maxPath), isPath)
	return flatPath(strings.Split(strings.Trim(written, "."), ".")), strings.TrimLeft(s[len(written):], "`\"'")
}
