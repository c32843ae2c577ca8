package triage

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// request asks, in one sentence, for all that a bug report lacks, or is empty.
func (r *Report) request(issue Issue) string {
	isBug := r.Kind == evidence.Bug && (len(r.Classes) > 0 || r.Facts.ReportsFailure())
	custom := len(r.Classes) > 0 && r.Classes[0].Custom
	if !isBug && !custom || issue.Author.Maintainer || r.Withdrawn || r.isResolved() {
		return ""
	}
	var wanted []string
	for _, need := range r.missing() {
		wanted = append(wanted, r.describe(need))
	}
	switch last := len(wanted) - 1; last {
	case -1:
		return ""
	case 0:
		return "Please add " + wanted[0] + "."
	default:
		return "Please add " + strings.Join(wanted[:last], ", ") + " and " + wanted[last] + "."
	}
}

// isResolved reports that the issue has its answer, so that more facts would change nothing.
func (r *Report) isResolved() bool {
	return slices.ContainsFunc(r.Duplicates, func(m Match) bool { return m.Basis != ByModel }) ||
		slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Effect != Context }) || r.Lookup.OwnError ||
		slices.ContainsFunc(r.Pulls, func(p Pull) bool { return p.Relation == Introduced || p.Relation == Cause || p.Basis == ByMaintainer })
}

// missing lists the essentials that the issue lacks, and what a repository's own class needs.
func (r *Report) missing() []evidence.Need {
	var class Class
	if len(r.Classes) > 0 {
		class = r.Classes[0]
	}
	classNeeds := func(need evidence.Need) bool { return slices.Contains(class.Needs, string(need)) }
	noOutput := !r.Facts.Supplies(evidence.NeedError)
	showsNothing := noOutput && !r.Facts.Supplies(evidence.NeedConfiguration)
	var missing []evidence.Need
	check := func(need evidence.Need, essential bool) {
		if (essential && r.Facts.Helps(need) || class.Custom && classNeeds(need)) && !r.Facts.Supplies(need) {
			missing = append(missing, need)
		}
	}
	// Configuration with no class, output or error is a remark on how the provider behaves.
	isRemark := class.ID == "" && noOutput && !showsNothing && !r.Facts.SawError()
	// A class that needs no version, such as an error of the language, is not the provider's doing.
	providerMatters := r.Facts.Provider != "" && (class.ID == "" || class.Custom || classNeeds(evidence.NeedVersions))
	check(evidence.NeedVersions, r.Releases == nil && !isRemark && (providerMatters || r.Facts.OfModule))
	// With a fix in sight, the only question is whether the reporter has it.
	if slices.ContainsFunc(r.Pulls, func(p Pull) bool { return p.Relation == Fix }) {
		return missing
	}
	check(evidence.NeedStackTrace, classNeeds(evidence.NeedStackTrace) && r.CrashSite == nil)
	// A report that names the argument at fault can be tried as it is, if it gives its release or fits no class.
	if (len(missing) == 0 || class.ID == "") && len(r.Lookup.Attributes) > 0 && !class.Custom {
		return nil
	}
	// Configuration alone earns no request, but one that is made anyway also asks for the output.
	wantsOutput := showsNothing || noOutput && len(missing) > 0 && len(r.Findings) == 0
	check(evidence.NeedPlan, wantsOutput && classNeeds(evidence.NeedPlan))
	// A class that needs the configuration first, such as an ignored update, may have no output to show.
	check(evidence.NeedError, showsNothing && classNeeds(evidence.NeedError) || class.ID == "" && (showsNothing || wantsOutput && r.Facts.SawError()))
	check(evidence.NeedConfiguration, showsNothing)
	if r.hasOnlyATitle(class) && !slices.Contains(missing, evidence.NeedError) {
		missing = append(missing, evidence.NeedError)
	}
	if slices.Equal(missing, []evidence.Need{evidence.NeedVersions}) && r.canBeTriedOnAnyRelease(class) {
		return nil
	}
	return missing
}

// hasOnlyATitle reports a provider's defect of which the title has the error, and nothing names the resource.
func (r *Report) hasOnlyATitle(class Class) bool {
	f := r.Facts
	return slices.Contains(class.Traits, Defect) && slices.Contains(class.Needs, string(evidence.NeedError)) && !f.LinksOutput && strings.TrimSpace(f.Output) == "" &&
		len(f.Diagnostics) == 1 && f.Diagnostics[0].InTitle && len(f.Resources)+len(f.Config)+len(f.Changes)+len(f.Panics) == 0
}

// canBeTriedOnAnyRelease reports that an issue shows its configuration or the argument at
// fault, and that its class of bug seldom comes and goes with a release.
func (r *Report) canBeTriedOnAnyRelease(class Class) bool {
	tiedToRelease := class.Custom || r.Facts.OfModule || slices.ContainsFunc(class.Traits, func(t Trait) bool {
		return t == Defect || t == MissingFeature || t == ReleaseWide
	})
	return !tiedToRelease && len(r.Facts.Config)+len(r.Lookup.Attributes) > 0
}

func (r *Report) describe(need evidence.Need) string {
	tool, traceHelp := r.command(), ""
	if r.Versions.Tool == "OpenTofu" {
		traceHelp = "; OpenTofu may need `TF_LOG=error` to print it"
	}
	switch need {
	case evidence.NeedVersions:
		if r.Facts.OfModule {
			return "the module's version"
		}
		return "the provider's version (`" + tool + " version` lists it)"
	case evidence.NeedStackTrace:
		if slices.ContainsFunc(r.Facts.Panics, func(p evidence.Panic) bool { return p.Message != "" }) {
			return "the stack trace (all that follows the `panic:` line" + traceHelp + ")"
		}
		return "the stack trace (from the `panic:` line on" + traceHelp + ")"
	case evidence.NeedPlan:
		return "this resource's part of `" + tool + " plan`"
	case evidence.NeedError:
		return "the output of the run"
	}
	return "the smallest configuration that shows this, without secrets"
}
