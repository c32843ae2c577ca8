package classifiers

import (
	"cmp"
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/triage"
)

// pinLastGoodModule replaces the text of pin-last-good, whose risk is a provider's.
const pinLastGoodModule = "go back to version {last_good} of the module, which is reported to work: pin it and run `{tool} init -upgrade`, " +
	"which also upgrades your providers. Read the next plan with care: an older module can destroy what a newer one added or moved."

// template is a workaround's unfilled text. Two built-in ones name a release, and are reworded to fit it.
func (w *workaround) template(s *situation) string {
	switch {
	case w.custom:
	case w.ID == "pin-last-good" && s.Versions.LastGoodIsModule:
		return pinLastGoodModule
	case w.ID == "match-provider-version":
		return cmp.Or(releaseAdvice(s.report.Pulls), w.Text)
	}
	return w.Text
}

// releaseAdvice says which provider release fits the configuration. It is empty if
// history does not tell, or if some things were added and others removed.
func releaseAdvice(all []triage.Pull) string {
	pulls := slices.DeleteFunc(slices.Clone(all), func(p triage.Pull) bool { return p.Relation != triage.Introduced })
	if len(pulls) == 0 {
		return ""
	}
	// The newest addition decides, or the oldest removal. What is unreleased is the newest.
	deciding := pulls[0]
	for _, pull := range pulls[1:] {
		if pull.Removed != deciding.Removed {
			return ""
		}
		if isLater(pull.Release, deciding.Release) != pull.Removed {
			deciding = pull
		}
	}
	switch {
	case deciding.Removed && deciding.Release == "":
		return ""
	case deciding.Removed:
		return "change the configuration as the notes of " + deciding.Release + " describe, or pin the provider below that release and run " +
			"`{tool} init -upgrade`, which also upgrades your other providers. An older provider may not read state that a newer one wrote."
	case deciding.Release == "":
		return "leave it out of the configuration until a release has it."
	}
	return "upgrade the provider to " + deciding.Release + " or later: raise its version constraint and run `{tool} init -upgrade`, " +
		"which also upgrades your other providers. Read the next plan with care, above all across a major version."
}

// isLater orders releases. The empty one is not released yet, and so the latest.
func isLater(a, b string) bool {
	first, errFirst := version.NewVersion(a)
	second, errSecond := version.NewVersion(b)
	return a == "" || errFirst == nil && errSecond == nil && first.GreaterThan(second)
}
