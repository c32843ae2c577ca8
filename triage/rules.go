package triage

import "slices"

// WithoutRules returns the same analyzer, which makes no claim by the rules with these IDs.
func (a Analyzer) WithoutRules(ids ...string) Analyzer {
	a.rulesOff = &ids
	return a
}

func (a Analyzer) isOff(rule string) bool {
	return a.rulesOff != nil && slices.Contains(*a.rulesOff, rule)
}

// silenceMatches turns the duplicates that a silenced rule claimed into related issues.
func (a Analyzer) silenceMatches(report *Report) {
	var kept, silenced []Match
	for _, match := range report.Duplicates {
		if a.isOff(match.Rule) {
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
	report.Findings = slices.DeleteFunc(slices.Clone(report.Findings), func(f Finding) bool { return a.isOff(f.Rule) })
	report.Pulls = slices.Clone(report.Pulls)
	for i := range report.Pulls {
		if pull := &report.Pulls[i]; a.isOff(pull.Rule) {
			pull.Relation, pull.Rule = Background, ""
		}
	}
}
