package evidence

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var (
	gotValue = regexp.MustCompile(`\],? +got:? +(.+)`)
	valueEnd = regexp.MustCompile(` +(?:with \S+,|on \S+ line \d|│|Error: )|[\x60\s]+$`)
)

// refusedValue reads the end of the SDK's `to be one of [...], got V` and of the framework's `got: "V"`.
func refusedValue(d Diagnostic) string {
	m := gotValue.FindStringSubmatch(tail(d.Summary, maxMessage))
	if m == nil {
		m = gotValue.FindStringSubmatch(head(d.Summary+" "+d.Detail, maxRefusalText))
	}
	if m == nil {
		return ""
	}
	if quoted, err := strconv.QuotedPrefix(m[1]); err == nil {
		value, _ := strconv.Unquote(quoted)
		return cmp.Or(strings.Trim(value, `"`), value)
	}
	return valueEnd.Split(m[1], 2)[0]
}
