package evidence

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/ctytext"
)

// breaksInString reports whether one of the lines ends inside a printed string.
func breaksInString(lines []line) bool {
	inValue, inString := false, false
	for n := range max(0, len(lines)-1) {
		text := lines[n].Text
		for i := 0; i < len(text); i++ {
			switch {
			case !inValue:
				inValue = strings.HasPrefix(text[i:], "cty.")
			case text[i] == '\\':
				i++
			case text[i] == '"':
				inString = !inString
			}
		}
		if inString {
			return true
		}
	}
	return false
}

// alikeButForSpaces reports two values that differ at most in the length of their runs
// of spaces. Terraform drops the whole run at which it wraps, so a wrap can cause that.
func alikeButForSpaces(values []ctytext.Value) bool {
	return len(values) >= 2 && slices.Equal(strings.Fields(values[0].Text), strings.Fields(values[1].Text))
}
