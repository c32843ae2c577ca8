package triage

import "slices"

// silenceMatches turns the duplicates that a silenced rule claimed into related issues.
func (a Analyzer) silenceMatches(report *Report) {
	var kept, silenced []Match
	for _, match := range report.Duplicates {
		if slices.Contains(a.RulesOff, match.Rule) {
			match.Rule = ""
			silenced = append(silenced, match)
		} else {
			kept = append(kept, match)
		}
	}
	related := slices.Concat(silenced, report.Related)
	report.Duplicates, report.Related = kept, related[:min(len(related), maxMatches)]
}

// silenceClaims drops the findings of silenced rules, and turns their pull requests into background.
func (a Analyzer) silenceClaims(report *Report) {
	report.Findings = slices.DeleteFunc(slices.Clone(report.Findings), func(f Finding) bool { return slices.Contains(a.RulesOff, f.Rule) })
	report.Pulls = slices.Clone(report.Pulls)
	for i := range report.Pulls {
		if pull := &report.Pulls[i]; slices.Contains(a.RulesOff, pull.Rule) {
			pull.Relation, pull.Rule = Background, ""
		}
	}
}
