package action

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// result is all that a run tells the workflow.
type result struct {
	messages []message
	// lines are for the summary alone. They are Markdown, with no text of a user's.
	lines []string
	// report is nil if no issue was analysed.
	report    *triage.Report
	actions   []store.Action
	saveCache bool
}

// message has the level of a workflow command: notice, warning or error.
type message struct{ level, text string }

func (r *result) note(text string) { r.add(message{"notice", text}) }
func (r *result) warn(text string) { r.add(message{"warning", text}) }
func (r *result) fail(text string) { r.add(message{"error", text}) }

func (r *result) say(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(r.lines, line) {
		r.lines = append(r.lines, line)
	}
}

func (r *result) add(m message) {
	if !slices.Contains(r.messages, m) {
		r.messages = append(r.messages, m)
	}
}

// stopCommands has the runner obey nothing that is printed until resume is called, since an
// error may quote a file or an answer.
func stopCommands(stdout io.Writer) (resume func()) {
	token := rand.Text()
	fmt.Fprintf(stdout, "::stop-commands::%s\n", token)
	return func() { fmt.Fprintf(stdout, "::%s::\n", token) }
}

var commandEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")

func (r *result) publish(env environment, stdout io.Writer) (err error) {
	for _, m := range r.messages {
		fmt.Fprintf(stdout, "::%s title=tftriage::%s\n", m.level, commandEscaper.Replace(m.text))
		if m.level == "error" {
			err = ErrFailed
		}
	}
	return errors.Join(err, appendTo(env.OutputPath, r.outputs()), appendTo(env.SummaryPath, r.summary()))
}

func appendTo(path, text string) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// outputs hold only numbers, a class's ID and the repository's own labels.
func (r *result) outputs() string {
	var class, duplicate, fix string
	labels := []string{}
	if report := r.report; report != nil && !report.Withdrawn {
		if len(report.Classes) > 0 {
			class = report.Classes[0].ID
		}
		if len(report.Duplicates) > 0 {
			duplicate = strconv.Itoa(report.Duplicates[0].Number)
		}
		if i := slices.IndexFunc(report.Pulls, func(p triage.Pull) bool { return p.Relation == triage.Fix && p.Repo == "" && p.Number != 0 }); i >= 0 {
			fix = strconv.Itoa(report.Pulls[i].Number)
		}
		labels = append(labels, report.Labels...)
	}
	encoded, _ := json.Marshal(labels) // Strings always encode.
	return fmt.Sprintf("class=%s\nlabels=%s\nduplicate=%s\nfix=%s\nsave-cache=%t\n", class, encoded, duplicate, fix, r.saveCache)
}

// summaryHeadings names the writes whose text the summary shows. In shadow mode it is nowhere else.
var summaryHeadings = map[string]string{"digest": "Digest", "alert": "Alert", "reply": "Reply", "fix-released": "Release notice"}

func place(number int) string {
	if number == 0 {
		return "the digest's issue"
	}
	return "#" + strconv.Itoa(number)
}

// summary is Markdown. Comments and digests are safe as they are; all else goes in code spans.
func (r *result) summary() string {
	var text strings.Builder
	text.WriteString("## tftriage\n\n")
	for _, line := range r.lines {
		text.WriteString(line + "\n\n")
	}
	if r.report != nil && r.report.Comment != "" {
		fmt.Fprintf(&text, "### Findings on #%d\n\n%s\n\n", r.report.Number, r.report.Comment)
	} else if r.report != nil {
		fmt.Fprintf(&text, "Nothing to add on #%d.\n\n", r.report.Number)
	}
	for _, a := range r.actions {
		if heading := summaryHeadings[a.Kind]; heading != "" && a.Content != "" {
			fmt.Fprintf(&text, "### %s on %s\n\n%s\n\n", heading, place(a.Number), a.Content)
		}
	}
	if len(r.messages)+len(r.actions) > 0 {
		text.WriteString("### This run\n\n")
	}
	for _, m := range r.messages {
		fmt.Fprintf(&text, "- %s: %s\n", m.level, markdown.Code(m.text))
	}
	for _, a := range r.actions {
		fmt.Fprintf(&text, "- %s %s: %s\n", a.Kind, a.Outcome, markdown.Code(a.Evidence))
	}
	return text.String()
}

// explain puts the remedy before one of GitHub's refusals. It reads text, since that is all
// that the action log keeps of an error.
func explain(problem string) string {
	has := func(part string) bool { return strings.Contains(strings.ToLower(problem), part) }
	switch {
	case has("rate limit"):
		return "The token's hourly quota, which all of the repository's workflows share, is used up. Re-run this job later. (" + problem + ")"
	case has("bad credentials"):
		return "GitHub does not accept the token. It must be the workflow's own. (" + problem + ")"
	case !has("not accessible by integration"):
		return problem
	}
	permission := "issues: write"
	if has("/contents/") {
		permission = "contents: read"
	} else if has("/pulls") {
		permission = "pull-requests: read"
	}
	return "The token lacks a permission. Add \"" + permission + "\" to the job's permissions. (" + problem + ")"
}
