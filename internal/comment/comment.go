// Package comment writes a report as the Markdown of the triage comment, or as
// text for a terminal.
//
// A comment is a lead, a few findings, the labels, and a folded part for whoever wants
// more. layout.go decides whether there is a comment and what leads it. findings.go,
// pulls.go and source.go word the findings, and posted.go reads a comment back.
package comment

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/triage"
)

// maxFindings keeps the visible part within ten lines.
const maxFindings = 5

// Renderer is a triage.Renderer.
type Renderer struct {
	Links    Links
	Settings config.CommentSettings
	// IssueLabels are on the issue already, and are not suggested.
	IssueLabels []string
}

// draft is a comment before it has a format.
type draft struct {
	// lead holds the lines above the list of findings.
	lead     []finding
	findings []finding
	labels   string
	folds    []fold
}

// finding is one line: a claim in bold, then its evidence.
type finding struct {
	claim, detail string
	// minor findings are folded away first when there are too many.
	minor bool
	// context marks a finding that alone is worth no comment.
	context bool
}

// fold is a titled list in the folded part.
type fold struct {
	// summary names it in the line that unfolds them all.
	summary string
	title   string
	items   []string
}

// Render returns the comment's Markdown, or "" when there is nothing to add.
func (r Renderer) Render(report triage.Report) string {
	report.Labels = slices.DeleteFunc(slices.Clone(report.Labels), func(label string) bool {
		return slices.ContainsFunc(r.IssueLabels, func(has string) bool { return strings.EqualFold(has, label) })
	})
	layout := r.findingsFirst
	if r.Settings.When == config.WhenClassified {
		layout = r.classFirst
	}
	d, worthPosting := layout(report)
	if !worthPosting {
		return ""
	}
	visible := d.visible(bold)
	folded, summaries := d.folded(bold)
	if r.Settings.Shows(config.SectionCommands) {
		folded, summaries = append(folded, commandHelp(report, d.labels != "")), append(summaries, "commands")
	}
	if len(folded) == 0 {
		return visible
	}
	summary := strings.Join(summaries, " · ")
	details := "<details><summary>" + strings.ToUpper(summary[:1]) + summary[1:] + "</summary>\n\n" +
		strings.Join(folded, "\n\n") + "\n\n</details>"
	return visible + "\n" + details
}

// Text returns all the findings for a terminal, even those not worth a comment.
func (r Renderer) Text(report triage.Report) string {
	r.Links = Links{}
	d, _ := r.classFirst(report)
	folded, _ := d.folded(plain)
	return strings.Join(append(nonEmpty(d.visible(plain)), folded...), "\n\n")
}

func bold(claim string) string  { return "**" + claim + "**" }
func plain(claim string) string { return claim }

// fit folds findings away, the last minor one first, until so many are left.
func fit(findings []finding, room int) (visible, overflow []finding) {
	for len(findings) > room {
		drop := len(findings) - 1
		for i, f := range findings {
			if f.minor {
				drop = i
			}
		}
		overflow = slices.Insert(overflow, 0, findings[drop])
		findings = slices.Delete(findings, drop, drop+1)
	}
	return findings, overflow
}

func (f finding) line(style func(string) string) string {
	switch {
	case f.claim == "":
		return f.detail
	case strings.IndexAny(f.detail, ",.:") == 0:
		return style(f.claim) + f.detail
	}
	return strings.Join(nonEmpty(style(f.claim), f.detail), " ")
}

func (d draft) visible(style func(string) string) string {
	var lead, bullets []string
	for _, f := range d.lead {
		lead = append(lead, f.line(style))
	}
	for _, f := range d.findings {
		bullets = append(bullets, "- "+f.line(style))
	}
	return strings.Join(nonEmpty(strings.Join(nonEmpty(lead...), "\n"), strings.Join(bullets, "\n"), d.labels), "\n\n")
}

func (d draft) folded(style func(string) string) (blocks, summaries []string) {
	for _, f := range d.folds {
		blocks = append(blocks, style(f.title)+"\n- "+strings.Join(f.items, "\n- "))
		summaries = append(summaries, f.summary)
	}
	return blocks, summaries
}
