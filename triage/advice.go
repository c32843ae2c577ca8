package triage

import (
	"fmt"
	"slices"
)

// The built-in workarounds that guess at a release. The catalog knows no history.
const (
	matchVersion = "match-provider-version"
	tryRelease   = "try-other-release"
)

// chooseWorkarounds takes the classes' advice, and fits it to what history found.
func (r *Report) chooseWorkarounds() {
	// A repository's own class may have no advice, and the built-in one after it does.
	i := slices.IndexFunc(r.Classes, func(c Class) bool { return len(c.Workarounds) > 0 })
	if i < 0 {
		return
	}
	fixKnown := slices.ContainsFunc(r.Pulls, func(p Pull) bool { return p.Relation == Fix && p.Release != "" })
	for _, workaround := range r.Classes[i].Workarounds {
		if workaround.ID == matchVersion {
			if advice := r.releaseAdvice(); advice != "" {
				workaround.Text = advice
			}
		}
		if workaround.ID != tryRelease || !fixKnown {
			r.Workarounds = append(r.Workarounds, workaround)
		}
	}
}

// releaseAdvice says which provider release fits the configuration. It is empty if
// history does not tell, or if some things were added and others removed.
func (r *Report) releaseAdvice() string {
	pulls := slices.DeleteFunc(slices.Clone(r.Pulls), func(p Pull) bool { return p.Relation != Introduced })
	if len(pulls) == 0 {
		return ""
	}
	// The newest addition decides, or the oldest removal. What is unreleased is the newest.
	deciding := pulls[0]
	for _, pull := range pulls[1:] {
		if pull.Removed != deciding.Removed {
			return ""
		}
		if newer := pull.Release == "" || hasRelease([]string{pull.Release}, deciding.Release); newer != pull.Removed {
			deciding = pull
		}
	}
	tool := "terraform"
	if r.Versions.Tool == "OpenTofu" {
		tool = "tofu"
	}
	switch {
	case deciding.Removed && deciding.Release == "":
		return ""
	case deciding.Removed:
		return fmt.Sprintf("change the configuration as the notes of %s describe, or pin the provider below that release and run `%s init -upgrade`. "+
			"An older provider may not read state that a newer one wrote.", deciding.Release, tool)
	case deciding.Release == "":
		return "leave it out of the configuration until a release has it."
	}
	return fmt.Sprintf("upgrade the provider to %s or later: raise its version constraint and run `%s init -upgrade`. "+
		"Read the next plan with care, above all across a major version.", deciding.Release, tool)
}
