package comment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

const withdrawn = "A maintainer withdrew this analysis."

// findingsFirst is the layout of "comment.when: findings". It leaves out a class that
// only retells the report, with its advice, and leads with the best that remains.
func (r Renderer) findingsFirst(report triage.Report) (d draft, worthPosting bool) {
	byModel := len(report.Classes) > 0 && report.Classes[0].Basis == triage.ByModel
	report = withoutStockAdvice(report)
	report.Pulls = withoutIrrelevantHistory(report)
	findings := r.findings(report)
	worthPosting = isWorthPosting(report, findings)
	// The class of an incomplete report is a guess, so a comment that only asks suggests no labels.
	// A model's are kept, since they are marked as a guess.
	if !byModel && len(report.Classes) == 0 && !slices.ContainsFunc(findings, func(f finding) bool { return !f.context && !Asks(f.line(plain)) }) {
		report.Labels = nil
	}
	crash := r.crashSite(report)
	aside := r.background(report)
	findings = slices.DeleteFunc(findings, func(f finding) bool { return slices.Contains(aside, f) })
	switch {
	case len(report.Classes) > 0 && !r.findingTellsClass(report):
		lead := heading(report)
		if own := report.Facts.OwnVersions(); len(own) > 0 {
			lead.detail = strings.TrimSpace(lead.detail + " on " + own[0])
		}
		lead.detail = strings.TrimSpace(lead.detail + ". " + sentence(report.Classes[0].Reason))
		d.lead = []finding{lead}
	case report.Withdrawn:
		d.lead = []finding{{detail: withdrawn}}
	case len(crash) > 0:
		d.lead, findings = crash, slices.DeleteFunc(findings, func(f finding) bool { return f == crash[0] })
	case worthPosting:
		i := slices.IndexFunc(findings, func(f finding) bool { return !f.context })
		d.lead = []finding{findings[i]}
		findings = slices.Delete(findings, i, i+1)
		if len(report.Classes) > 0 {
			d.lead = append(d.lead, finding{detail: particulars(report.Classes[0].Reason, d.lead[0].claim)})
		}
	}
	if d = r.complete(d, report, findings, aside); byModel && d.labels != "" {
		d.labels += " (for a class that a language model chose)"
	}
	return d, worthPosting
}

// background lists the facts that only confirm what the reporter pasted. They are folded away.
func (r Renderer) background(report triage.Report) (facts []finding) {
	if r.Settings.Shows(config.SectionSource) {
		facts = r.lookedUp(report, true)
	}
	if site := r.errorSite(report); len(site) > 0 && site[0].context && !tellsCause(report) {
		facts = append(facts, site...)
	}
	return facts
}

// findingTellsClass reports that a looked-up fact gives the reason for a diagnosis, so that
// the class's heading would only retell the paste.
func (r Renderer) findingTellsClass(report triage.Report) bool {
	class := report.Classes[0]
	if class.Custom || class.Inherited || class.Basis == triage.ByMaintainer || report.Withdrawn || !r.Settings.Shows(config.SectionSource) {
		return false
	}
	return slices.ContainsFunc(report.Findings, func(f triage.Finding) bool {
		return f.Effect != triage.Context && slices.Contains(diagnosingRules, f.Rule)
	})
}

// diagnosingRules give the reason for what a class describes.
var diagnosingRules = []string{
	rule.SchemaExplainsDiff, rule.ReadDropsObject, rule.CreateOmits, rule.UpdateOmits, rule.ReadOmits, rule.EmptyDropped, rule.NewDefault,
}

// particulars keeps those sentences of a class's reason that add names to a claim. A reason
// opens with what the paste shows, and does so again, with "In `name`, ", for a second error.
func particulars(reason, claim string) string {
	var kept string
	relevant := true
	for i, text := range strings.SplitAfter(reason, ". ") {
		if opening, _, _ := strings.Cut(text, ", "); strings.HasPrefix(opening, "In `") {
			relevant = strings.HasPrefix(claim, strings.TrimPrefix(opening, "In "))
		} else if i > 0 && relevant && strings.Contains(text, "`") {
			kept += text
		}
	}
	return strings.TrimSpace(kept)
}

// classFirst is the layout of "comment.when: classified", and of the terminal. Any class
// heads the comment, and brings all its advice.
func (r Renderer) classFirst(report triage.Report) (d draft, worthPosting bool) {
	if len(report.Classes) > 0 {
		class, top := report.Classes[0], heading(report)
		top.detail = strings.Join(nonEmpty(top.detail, versions(report)), " ")
		d.lead = []finding{top, {detail: sentence(class.Reason)}}
		if report.Request == "" && len(report.Duplicates) == 0 && !isAnswered(report) {
			report.Request = class.Request
		}
	} else if report.Withdrawn {
		d.lead = []finding{{detail: withdrawn}}
	}
	findings := r.findings(report)
	return r.complete(d, report, findings, nil), isWorthPosting(report, findings)
}

func isWorthPosting(report triage.Report, findings []finding) bool {
	return len(report.Classes) > 0 || report.Withdrawn || slices.ContainsFunc(findings, func(f finding) bool { return !f.context })
}

// complete adds all that follows the lead. What is set aside goes to the folded part.
func (r Renderer) complete(d draft, report triage.Report, findings, aside []finding) draft {
	// A request comes last, and is never folded away.
	var request []finding
	if last := len(findings) - 1; last >= 0 && Asks(findings[last].line(plain)) {
		findings, request = findings[:last], []finding{findings[last]}
	}
	visible, overflow := fit(findings, maxFindings-len(request))
	d.findings, d.folds = slices.Concat(visible, request), r.folds(report, slices.Concat(overflow, aside))
	if len(report.Labels) > 0 && r.Settings.Shows(config.SectionLabels) {
		d.labels = "Suggested labels: " + codeList(report.Labels)
	}
	return d
}

// withoutStockAdvice keeps the first class only if it tells the reader something: people
// wrote or chose it, or the catalog marked one of its workarounds as specific to this report.
// The catalog's hint is the same for every report, so it is left out.
func withoutStockAdvice(report triage.Report) triage.Report {
	if len(report.Classes) == 0 {
		return report
	}
	class := report.Classes[0]
	report.Classes = []triage.Class{class}
	if class.Custom || class.Inherited || class.Basis == triage.ByMaintainer {
		return report
	}
	report.Classes[0].Hint = ""
	report.Workarounds = slices.DeleteFunc(slices.Clone(report.Workarounds), func(w triage.Workaround) bool { return !w.Specific })
	if len(report.Workarounds) == 0 {
		report.Classes, report.Workarounds = nil, nil
	}
	return report
}

// isAnswered reports that a finding tells the reporter what to change.
func isAnswered(report triage.Report) bool {
	return slices.ContainsFunc(report.Findings, func(f triage.Finding) bool { return f.Effect == triage.Answers })
}

func heading(report triage.Report) finding {
	class := report.Classes[0]
	attribute := class.Attribute
	if attribute == "" && !report.Facts.AttributesGuessed {
		attribute = cmp.Or(report.Attributes...)
	}
	return finding{claim: class.Title, detail: location(cmp.Or(class.Resource, cmp.Or(report.Resources...)), attribute)}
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
