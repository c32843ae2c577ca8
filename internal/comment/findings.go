package comment

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// findings lists the visible claims, the most urgent first.
func (r Renderer) findings(report triage.Report) []finding {
	findings := credentialWarning(report)
	add := func(section config.Section, more []finding) {
		if r.Settings.Shows(section) {
			findings = append(findings, more...)
		}
	}
	add(config.SectionSource, r.lookedUp(report, false))
	report.Pulls = r.withoutProofs(report)
	add(config.SectionPulls, r.fixes(report))
	add(config.SectionPulls, r.introductions(report))
	add(config.SectionPulls, lowMinimum(report))
	add(config.SectionDuplicates, r.duplicates(report))
	add(config.SectionDuplicates, r.regressions(report))
	add(config.SectionPulls, r.causes(report))
	add(config.SectionPulls, r.openPulls(report))
	findings = append(findings, r.crashSite(report)...)
	add(config.SectionWorkarounds, r.workarounds(report))
	add(config.SectionSource, releaseRange(report))
	add(config.SectionSource, r.lookedUp(report, true))
	findings = append(findings, r.errorSite(report)...)
	if report.Request != "" {
		add(config.SectionRequest, []finding{{detail: sentence(report.Request)}})
	}
	return findings
}

func credentialWarning(report triage.Report) []finding {
	kinds := report.Facts.Credentials
	if len(kinds) == 0 {
		return nil
	}
	return []finding{{
		claim:  "This issue may show a live credential",
		detail: "(" + strings.Join(kinds, ", ") + "). Revoke it, then edit it out and delete the old revision from the edit history.",
	}}
}

func (r Renderer) duplicates(report triage.Report) []finding {
	if len(report.Duplicates) == 0 {
		return nil
	}
	// The bare number leaves a backlink, which only a likely duplicate gets. No
	// wording here may read "Duplicate of #N": GitHub would act on it.
	var described []string
	sameReason := ""
	for i, match := range report.Duplicates {
		reference := fmt.Sprintf("%s#%d", sameReason, match.Number)
		if sameReason = ""; i+1 < len(report.Duplicates) && report.Duplicates[i+1].Reason == match.Reason {
			sameReason = withState(reference, match) + ", "
		} else {
			described = append(described, r.describeMatch(reference, match))
		}
	}
	claim := "Likely the same bug as"
	switch {
	case report.Kind == evidence.Bug, len(report.Classes) > 0:
	case report.Kind == evidence.Question:
		claim = "Likely the same question as"
	default:
		claim = "Likely the same request as"
	}
	if report.Duplicates[0].Basis == triage.ByMaintainer {
		claim = "Tracked in"
	}
	isNews := slices.ContainsFunc(report.Duplicates, func(match triage.Match) bool {
		return match.Basis == triage.ByMaintainer || match.FixedIn != "" || !report.Facts.Cites(match.Number)
	})
	return []finding{{claim: claim, detail: strings.Join(described, " Also "), context: !isNews}}
}

var stateWords = map[triage.State]string{
	triage.Open: "open", triage.Closed: "closed", triage.NotPlanned: "closed as not planned", triage.Stale: "closed as stale",
}

func withState(reference string, match triage.Match) string {
	state := nonEmpty(stateWords[match.State])
	if match.FixedIn != "" {
		state = append(state, "fixed in "+match.FixedIn)
	}
	if len(state) > 0 {
		reference += " (" + strings.Join(state, ", ") + ")"
	}
	return reference
}

func (r Renderer) describeMatch(reference string, match triage.Match) string {
	reference = withState(reference, match)
	if match.Basis == triage.ByModel {
		return reference + ", says a language model: " + sentence(r.Links.quieten(match.Reason))
	}
	return reference + ": " + sentence(r.Links.quieten(match.Reason))
}

func (r Renderer) regressions(report triage.Report) []finding {
	i := slices.IndexFunc(report.Related, func(match triage.Match) bool { return match.Regression })
	if i < 0 {
		return nil
	}
	match := report.Related[i]
	detail := r.describeMatch(r.Links.Issue(match.Number), match) + " Your version should have that fix."
	return []finding{{claim: "Possible regression of", detail: detail, minor: len(report.Duplicates) > 0}}
}

func (r Renderer) workarounds(report triage.Report) []finding {
	var findings []finding
	if thread := report.ThreadWorkaround; thread != nil {
		link := r.Links.comment("a comment of "+thread.Date.UTC().Format(time.DateOnly), *thread)
		place := "in " + r.Links.Issue(thread.Issue)
		if thread.Issue == report.Number {
			place = "in this thread"
		}
		findings = append(findings, finding{claim: "What helped before:", detail: link + " " + place + ", " + sentence(thread.Reason)})
	}
	if len(report.Workarounds) > 0 {
		claim := "Workaround:"
		if r.Settings.Shows(config.SectionPulls) && len(pullsOf(report, triage.Fix)) > 0 {
			claim = "Until then:"
		}
		findings = append(findings, finding{claim: claim, detail: sentence(report.Workarounds[0].Text)})
	}
	return findings
}
