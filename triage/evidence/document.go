package evidence

import (
	"strings"

	"github.com/tftriage/tftriage/internal/paste"
	"github.com/tftriage/tftriage/triage/ctytext"
)

// role is who wrote a line.
type role uint8

const (
	prose role = iota
	output
	config
	boilerplate
)

type line struct {
	paste.Line
	role  role
	field field
	// reply marks a line of a later comment.
	reply bool
}

// trimmed returns the text without indentation.
func (l *line) trimmed() string { return unindent(l.Text) }

// divides reports whether nothing continues across the line.
func (l *line) divides() bool { return l.Kind == paste.Break || l.Kind == paste.Heading }

// framed reports whether a fence, a box or a log prefix shows the line to be pasted.
func (l *line) framed() bool { return l.Kind == paste.Code || l.Boxed || l.Logged }

// document is a body or a comment, and what the readers found in it.
type document struct {
	lines       []line
	diagnostics []Diagnostic
	// quoted are the errors that only the reporter's words mark as such. They count where there is no other.
	quoted  []Diagnostic
	values  []ctytext.Value
	changes []PlanChange
	panics  []Panic
	config  []Block
}

func readDocument(text string) *document {
	d := &document{lines: expandJSON(paste.Repair(text))}
	for i := range d.lines {
		// These entries only echo an error that is printed in full, whatever their level.
		if l := &d.lines[i]; l.Logged && hasAnyPrefix(l.trimmed(), "plugin.(*", "plugin6.(*", `vertex "`, "provider: ", "plugin: ", "provider.stdio", "plugin.stdio") {
			l.Verbose = true
		}
	}
	d.readForm()
	d.readPanics()
	d.readPlans()
	d.readConfig()
	d.readDiagnostics()
	if !hasError(d.diagnostics) && len(d.panics) == 0 {
		d.readQuoted()
	}
	for i := range d.lines {
		if l := &d.lines[i]; l.role == prose && (l.framed() || isProgress(l.trimmed())) {
			l.role = output
		}
	}
	return d
}

// add appends a reply. Its values stay out, since Facts.Values are the body's.
func (d *document) add(reply *document) {
	for i := range reply.lines {
		reply.lines[i].reply = true
	}
	d.lines = append(append(d.lines, line{Line: paste.Line{Kind: paste.Break}}), reply.lines...)
	d.diagnostics = append(d.diagnostics, reply.diagnostics...)
	d.quoted = append(d.quoted, reply.quoted...)
	d.changes = append(d.changes, reply.changes...)
	d.panics = append(d.panics, reply.panics...)
	d.config = append(d.config, reply.config...)
}

// text returns the lines of one role, with an empty line wherever they are apart.
func (d *document) text(of role) string {
	size := 0
	for i := range d.lines {
		if d.lines[i].role == of {
			size += len(d.lines[i].Text) + len("\n\n")
		}
	}
	var out strings.Builder
	out.Grow(size)
	apart := false
	for i := range d.lines {
		l := &d.lines[i]
		if l.role != of || l.Blank() {
			apart = true
			continue
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
			if apart {
				out.WriteByte('\n')
			}
		}
		out.WriteString(l.Text)
		apart = false
	}
	return out.String()
}

func claim(lines []line, as role) {
	for i := range lines {
		lines[i].role = as
	}
}

// unwrap joins lines as Terraform had them before wrapping: with one space.
func unwrap(lines []line) string {
	if len(lines) == 1 {
		return lines[0].trimmed()
	}
	size := 0
	for i := range lines {
		size += len(lines[i].Text) + 1
	}
	var joined strings.Builder
	joined.Grow(size)
	for i := range lines {
		if lines[i].Blank() {
			continue
		}
		if joined.Len() > 0 {
			joined.WriteByte(' ')
		}
		joined.WriteString(lines[i].trimmed())
	}
	return joined.String()
}

var (
	progressMarks = []string{
		": Creating...", ": Modifying...", ": Destroying...", ": Reading...", ": Refreshing state...", ": Still ",
		" complete after ", ": Importing from ID", ": Import prepared!", ": Plan to ",
	}
	runLines = []string{
		"Terraform v", "OpenTofu v", "+ provider", "on linux_", "on darwin_", "on windows_", "Initializing ", "- Finding ",
		"- Installing ", "- Installed ", "- Reusing ", "- Using previously", "- Downloading ", "Plan: ", "Apply complete!",
		"Terraform will perform", "OpenTofu will perform", "Terraform used the", "OpenTofu used the", "Planning failed.",
		"Your version of Terraform", "No changes. ", "$ terraform", "$ tofu", "Stack trace from the ", "exit status ", "───",
		"An execution plan has been", "Resource actions are indicated", "Note: You didn't ", "guarantee to take exactly",
	}
)

// isProgress reports whether Terraform prints such a line in the course of any run.
func isProgress(text string) bool {
	if hasAnyPrefix(text, runLines...) {
		return strings.Count(text, " ") < 16 && (!strings.HasPrefix(text, "Terraform v") || strings.Count(text, " ") < 4)
	}
	return strings.Contains(text, ": ") && containsAny(text, progressMarks...)
}
