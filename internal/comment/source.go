package comment

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// lookedUp lists what the provider's schema and docs say, with one effect or with the others.
func (r Renderer) lookedUp(report triage.Report, context bool) []finding {
	var findings []finding
	for _, f := range report.Findings {
		if context != (f.Effect == triage.Context) {
			continue
		}
		var links []string
		for _, pull := range report.Pulls {
			if proves(pull, f) && len(links) < maxPullsInLine && r.Settings.Shows(config.SectionPulls) {
				links = append(links, r.Links.Pull(pull))
			}
		}
		for _, link := range f.Links {
			links = append(links, r.Links.line(link.Text, link.SourceLine))
		}
		findings = append(findings, finding{claim: f.Claim, detail: withLinks(f.Detail, links), minor: context, context: context})
	}
	return findings
}

// proves reports that a pull request is a finding's evidence, and so needs no line of its own.
func proves(pull triage.Pull, f triage.Finding) bool { return pull.Rule != "" && pull.Rule == f.Rule }

// versionSuffix matches only at the end, since quoted docs can hold the same words.
var versionSuffix = regexp.MustCompile(` You are on [0-9][\w.]*\.$`)

// withLinks puts links in brackets after a detail, but before its word on the reporter's version.
func withLinks(detail string, links []string) string {
	if len(links) == 0 {
		return cmp.Or(sentence(detail), ".")
	}
	version := versionSuffix.FindString(detail)
	detail = strings.TrimSuffix(detail, version)
	return sentence(strings.TrimSuffix(detail, ".") + " (" + strings.Join(links, ", ") + ")." + version)
}

func (r Renderer) crashSite(report triage.Report) []finding {
	if report.CrashSite == nil || !r.showsSites() {
		return nil
	}
	site := r.describeSite(report, *report.CrashSite)
	cited := report.Facts.CitesLine(report.CrashSite.File, report.CrashSite.Line)
	if len(report.Classes) > 0 { // The class's title has said that it crashed.
		return []finding{{claim: "Crash site:", detail: site, minor: true, context: cited}}
	}
	return []finding{{claim: "Provider crashed", detail: "at " + site, minor: true, context: cited}}
}

// tellsCause reports that the error's line is under a check of the provider's own. Any other
// line repeats the pasted message, or passes on the error of an API or a wait.
func tellsCause(report triage.Report) bool {
	site := report.ErrorSite
	return site != nil && strings.HasPrefix(site.Trigger, "if ") && site.Trigger != "if !ok" && !wrapsError.MatchString(site.Code) &&
		!slices.ContainsFunc(report.Facts.Diagnostics, func(d evidence.Diagnostic) bool { return d.Status != 0 || len(d.Codes) > 0 })
}

var wrapsError = regexp.MustCompile(`\b(?:err|\w+Err)\b`)

func (r Renderer) errorSite(report triage.Report) []finding {
	if report.ErrorSite == nil || report.CrashSite != nil || isAnswered(report) || !r.showsSites() {
		return nil
	}
	// The line says little more than the pasted message, so alone it is worth no comment.
	return []finding{{claim: "The error is raised", detail: "at " + r.describeSite(report, *report.ErrorSite), minor: true, context: true}}
}

// showsSites also heeds "pulls", with which repositories hid a crash's line before there was "source".
func (r Renderer) showsSites() bool {
	return r.Settings.Shows(config.SectionSource) && r.Settings.Shows(config.SectionPulls)
}

var operations = map[string]string{
	"create": "creating", "read": "reading", "update": "updating", "delete": "deleting",
	"import": "importing", "plan": "planning", "upgrade": "upgrading the state of",
}

// describeSite gives "`flattenRules`, line 84 in 2.4.0, while reading `acme_queue`: `return *rule.Name`."
func (r Renderer) describeSite(report triage.Report, site triage.SourceLine) string {
	text := r.Links.line(fmt.Sprintf("%s, line %d", markdown.Code(cmp.Or(site.Function, path.Base(site.File))), site.Line), site)
	if version := strings.TrimPrefix(site.Tag, "v"); slices.Contains(report.Versions.Provider, version) {
		text += " in " + release(report, site.Repo, version)
	} else {
		text += " as of " + markdown.Code(site.Tag)
	}
	resource := cmp.Or(report.Lookup.Resource, cmp.Or(report.Resources...))
	switch doing := operations[report.Operation]; {
	case report.Operation == "configure":
		text += ", while configuring the provider"
	case doing != "" && resource != "" && report.Lookup.Data:
		text += ", while " + doing + " the data source " + markdown.Code(resource)
	case doing != "" && resource != "":
		text += ", while " + doing + " " + markdown.Code(resource)
	}
	switch {
	case strings.HasPrefix(site.Trigger, "if "):
		text += ", under " + markdown.Code(site.Trigger)
	case site.Trigger != "":
		text += ", when " + markdown.Code(site.Trigger) + " fails"
	case site.Code != "" && !strings.HasSuffix(site.Code, "("): // the opening of a call tells nothing
		text += ": " + markdown.Code(site.Code)
	}
	return text + "."
}

// releaseRange tells the version of a report that names none.
func releaseRange(report triage.Report) []finding {
	fits := report.Releases
	if fits == nil {
		return nil
	}
	claim := "The paste fits " + cmp.Or(report.Facts.Provider, "provider") + " " + fits.From
	if fits.To != fits.From {
		claim += " to " + fits.To
	}
	return []finding{{claim: claim, detail: ", going by " + sentence(fits.Reason), minor: true, context: true}}
}
