// Package comment writes a report as the Markdown of the triage comment, or as
// text for a terminal.
//
// A comment is a heading with its evidence, a few findings, the labels, and a
// folded part for whoever wants more. Labels, related issues and history
// are not worth a notification, so alone they make no comment.
package comment

import (
	"cmp"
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
	heading  finding
	evidence string
	findings []finding
	labels   string
	folds    []fold
}

// finding is one line: a claim in bold, then its evidence.
type finding struct {
	claim, detail string
	// minor findings are folded away first when there are too many.
	minor bool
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
	d := r.draft(report)
	if len(report.Classes) == 0 && len(d.findings) == 0 && !report.Withdrawn {
		return ""
	}
	bold := func(claim string) string { return "**" + claim + "**" }
	visible := d.visible(bold)
	folded, summaries := d.folded(bold)
	if r.Settings.Shows(config.SectionCommands) {
		folded, summaries = append(folded, commandHelp(report)), append(summaries, "commands")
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
	d := r.draft(report)
	plain := func(claim string) string { return claim }
	folded, _ := d.folded(plain)
	return strings.Join(append(nonEmpty(d.visible(plain)), folded...), "\n\n")
}

func (r Renderer) draft(report triage.Report) draft {
	var d draft
	if len(report.Classes) > 0 {
		d.heading, d.evidence = heading(report), sentence(report.Classes[0].Reason)
	} else if report.Withdrawn {
		d.evidence = "A maintainer withdrew this analysis."
	}
	// The finding on a module's minimum replaces the catalog's advice, but not a repository's own.
	if report.LowMinimum != nil && r.Settings.Shows(config.SectionPulls) &&
		slices.ContainsFunc(report.Workarounds, func(w triage.Workaround) bool { return w.ID == "match-provider-version" }) {
		report.Workarounds = nil
	}
	var overflow []finding
	d.findings, overflow = fit(r.findings(report))
	if len(report.Labels) > 0 && r.Settings.Shows(config.SectionLabels) {
		d.labels = "Suggested labels: " + codeList(report.Labels)
	}
	d.folds = r.folds(report, overflow)
	return d
}

// fit folds findings away, the last minor one first, until the rest fit.
func fit(findings []finding) (visible, overflow []finding) {
	for len(findings) > maxFindings {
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

func (f finding) line(bold func(string) string) string {
	if f.claim == "" {
		return f.detail
	}
	return strings.Join(nonEmpty(bold(f.claim), f.detail), " ")
}

func (d draft) visible(bold func(string) string) string {
	var bullets []string
	for _, f := range d.findings {
		bullets = append(bullets, "- "+f.line(bold))
	}
	top := strings.Join(nonEmpty(d.heading.line(bold), d.evidence), "\n")
	return strings.Join(nonEmpty(top, strings.Join(bullets, "\n"), d.labels), "\n\n")
}

func (d draft) folded(bold func(string) string) (blocks, summaries []string) {
	for _, f := range d.folds {
		blocks = append(blocks, bold(f.title)+"\n- "+strings.Join(f.items, "\n- "))
		summaries = append(summaries, f.summary)
	}
	return blocks, summaries
}

func heading(report triage.Report) finding {
	class := report.Classes[0]
	attribute := class.Attribute
	if attribute == "" && !report.Facts.AttributesGuessed {
		attribute = cmp.Or(report.Attributes...)
	}
	place := location(cmp.Or(class.Resource, cmp.Or(report.Resources...)), attribute)
	return finding{claim: class.Title, detail: strings.Join(nonEmpty(place, versions(report)), " ")}
}

func location(resource, attribute string) string {
	if names := nonEmpty(resource, attribute); len(names) > 0 {
		return "in " + codeList(names)
	}
	return ""
}

func versions(report triage.Report) string {
	var known []string
	add := func(name string, numbers []string) {
		if len(numbers) > 0 {
			known = append(known, name+" "+numbers[0])
		}
	}
	add(cmp.Or(report.Versions.Tool, "Terraform"), report.Versions.Core)
	add(cmp.Or(report.Facts.Provider, "provider"), report.Versions.Provider)
	add("module", report.Versions.Module)
	if len(known) == 0 {
		return ""
	}
	return "(" + strings.Join(known, ", ") + ")"
}
