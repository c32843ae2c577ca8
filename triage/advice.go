package triage

import "slices"

// advisor is a Classifier that can fit its advice to all that a report has found.
type advisor interface {
	Advise(report Report) ([]Class, []Workaround)
}

// advise leaves the choice of advice to the Classifier. For one that makes none, it
// takes the workarounds of the first class that has any.
func (a Analyzer) advise(report *Report) {
	if classifier, ok := a.Classifier.(advisor); ok {
		report.Classes, report.Workarounds = classifier.Advise(*report)
	} else if i := slices.IndexFunc(report.Classes, func(c Class) bool { return len(c.Workarounds) > 0 }); i >= 0 {
		report.Workarounds = slices.Clone(report.Classes[i].Workarounds)
	}
}
