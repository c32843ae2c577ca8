package terminal

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftriage/tftriage/triage/ctytext"
)

// bareKey is a key that needs no quotes.
var bareKey = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// drawTree lays a value out, one attribute or element a line, in the
// manner of a plan. Control characters are escaped. It has no final newline.
func drawTree(value ctytext.Value) string {
	var out strings.Builder
	writeTree(&out, value.Value, 0)
	if !value.Complete {
		out.WriteString("\n# cut off or edited; this is what could be read")
	}
	return out.String()
}

func writeTree(out *strings.Builder, value cty.Value, level int) {
	if value.Type() == cty.NilType {
		out.WriteString("(unreadable)")
		return
	}
	value, _ = value.Unmark()
	switch {
	case !value.IsKnown():
		out.WriteString("(known after apply)")
	case value.IsNull():
		out.WriteString("null")
	case value.Type() == cty.String:
		out.WriteString(strconv.Quote(value.AsString()))
	case value.Type() == cty.Number:
		out.WriteString(value.AsBigFloat().Text('f', -1))
	case value.Type() == cty.Bool:
		out.WriteString(strconv.FormatBool(value.True()))
	case isKeyed(value):
		writeMembers(out, value, level, "{", "}")
	case value.CanIterateElements():
		writeMembers(out, value, level, "[", "]")
	default:
		out.WriteString("(opaque)")
	}
}

func writeMembers(out *strings.Builder, value cty.Value, level int, opener, closer string) {
	out.WriteString(opener)
	if value.LengthInt() > 0 {
		indent := "\n" + strings.Repeat("  ", level)
		for key, member := range value.Elements() {
			out.WriteString(indent + "  ")
			if isKeyed(value) {
				fmt.Fprintf(out, "%s = ", label(key.AsString()))
			}
			writeTree(out, member, level+1)
		}
		out.WriteString(indent)
	}
	out.WriteString(closer)
}

func isKeyed(value cty.Value) bool { return value.Type().IsObjectType() || value.Type().IsMapType() }

func label(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return strconv.Quote(key)
}
