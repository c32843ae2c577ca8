package evidence

import (
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/paste"
)

// expandJSON rewrites the records of -json output and JSON logs as the text that
// Terraform prints otherwise, so that every reader has one form to know. Records
// are often cut off or spread over lines, so fields are picked out, not decoded.
func expandJSON(repaired []paste.Line) []line {
	e := expansion{lines: make([]line, 0, len(repaired))}
	inDiagnostic := false
	for _, l := range repaired {
		switch {
		case l.Boxed || !strings.Contains(l.Text, `":`):
			e.lines = append(e.lines, line{Line: l})
		case strings.Contains(l.Text, `"severity":`) && !strings.Contains(l.Text, `"summary":`):
			e.warning, inDiagnostic = jsonField(l.Text, "severity") == "warning", true
		case strings.Contains(l.Text, `"summary":`) && (inDiagnostic || strings.Contains(l.Text, `"severity":`)):
			e.diagnostic(l.Text)
		case inDiagnostic && hasAnyPrefix(strings.TrimSpace(l.Text), `"detail":`, `"address":`):
			e.details(l.Text)
		case strings.Contains(l.Text, `"@message":`):
			e.message(l.Text)
		default:
			e.lines = append(e.lines, line{Line: l})
		}
	}
	return e.lines
}

type expansion struct {
	lines   []line
	warning bool
}

func (e *expansion) write(text string, like paste.Line) {
	for row := range strings.SplitSeq(paste.Printable(text), "\n") {
		like.Text = strings.TrimRight(row, " \t")
		e.lines = append(e.lines, line{Line: like})
	}
}

var boxRow = paste.Line{Kind: paste.Code, Boxed: true}

func (e *expansion) diagnostic(record string) {
	opener := "Error: "
	if severity := jsonField(record, "severity"); severity == "warning" || severity == "" && e.warning {
		opener = "Warning: "
	}
	e.write("", paste.Line{Kind: paste.Break})
	e.write(opener+jsonField(record, "summary")+"\n", boxRow)
	e.details(record)
}

func (e *expansion) details(record string) {
	if addr := jsonField(record, "address"); addr != "" {
		e.write("  with "+addr+",", boxRow)
	}
	if context := jsonField(record, "context"); context != "" {
		e.write("  on main.tf line 1, in "+context+":\n   1: "+strings.ReplaceAll(jsonField(record, "code"), "\n", " ")+"\n", boxRow)
	}
	if detail := jsonField(record, "detail"); detail != "" {
		e.write(detail, boxRow)
	}
}

// plannedActions are the headers of a printed plan, by their names in JSON.
var plannedActions = map[string]string{
	"create": "will be created", "update": "will be updated in-place", "replace": "must be replaced",
	"delete": "will be destroyed", "read": "will be read during apply",
}

func (e *expansion) message(record string) {
	logged := paste.Line{Kind: paste.Code, Logged: true}
	if module := jsonField(record, "@module"); strings.HasPrefix(module, "provider.terraform-provider-") {
		logged.Plugin = after(module, ".")
	}
	text := jsonField(record, "@message")
	action := plannedActions[jsonField(record, "action")]
	switch kind := jsonField(record, "type"); {
	case kind == "resource_drift":
		text = "# " + jsonField(record, "addr") + " has changed"
	case kind == "planned_change" && jsonField(record, "reason") == "tainted":
		text = "# " + jsonField(record, "addr") + " is tainted, so must be replaced"
	case kind == "planned_change" && action != "":
		text = "# " + jsonField(record, "addr") + " " + action
	case strings.Contains(record, `"diagnostic_summary":`) && jsonField(record, "diagnostic_severity") == "ERROR":
		text = "Error: " + jsonField(record, "diagnostic_summary") + "\n\n" + jsonField(record, "diagnostic_detail")
	}
	e.write(text, logged)
}

// jsonField returns the first string stored under key, or as much of it as is there.
func jsonField(record, key string) string {
	rest, quoted := strings.CutPrefix(strings.TrimLeft(after(record, `"`+key+`":`), " "), `"`)
	if !quoted {
		return ""
	}
	var value strings.Builder
	for rest != "" && rest[0] != '"' {
		r, _, remainder, err := strconv.UnquoteChar(rest, '"')
		if err != nil { // an escape that Go lacks, such as \/
			rest = rest[1:]
			continue
		}
		value.WriteRune(r)
		rest = remainder
	}
	return value.String()
}
