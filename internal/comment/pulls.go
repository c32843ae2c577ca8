package comment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/triage"
)

// maxPullsInLine bounds the pull requests that one finding names. The rest are folded away.
const maxPullsInLine = 2

func pullsOf(report triage.Report, relation triage.Relation) []triage.Pull {
	return slices.DeleteFunc(slices.Clone(report.Pulls), func(pull triage.Pull) bool { return pull.Relation != relation })
}

// leadingPulls are those of a relation that its finding names.
func leadingPulls(report triage.Report, relation triage.Relation) []triage.Pull {
	pulls := pullsOf(report, relation)
	return pulls[:min(len(pulls), maxPullsInLine)]
}

// describePulls gives each pull request a sentence, with its release unless the claim has said it.
func (r Renderer) describePulls(pulls []triage.Pull, saidRelease string) string {
	var sentences []string
	for _, pull := range pulls {
		reference := r.Links.Pull(pull)
		if pull.Release != saidRelease && pull.Relation != triage.OpenPull {
			reference += " (" + cmp.Or(pull.Release, "not yet released") + ")"
		}
		sentences = append(sentences, r.explain(reference, pull))
	}
	return strings.Join(sentences, " ")
}

// explain follows a reference with the pull request's title, its reason, or both.
func (r Renderer) explain(reference string, pull triage.Pull) string {
	home := Links{WebURL: r.Links.WebURL, Repo: cmp.Or(pull.Repo, r.Links.Repo)}
	switch title, reason := title(pull), home.quieten(pull.Reason); {
	case title == "":
		return sentence(reference + " " + reason)
	case vagueReason.MatchString(pull.Reason) && (pull.Relation == triage.Background || reason == ""): // A claim keeps its evidence.
		return reference + ", " + title + "."
	default:
		return sentence(reference + ", " + title + ", " + reason)
	}
}

// withoutProofs returns the pull requests that no finding cites.
func (r Renderer) withoutProofs(report triage.Report) []triage.Pull {
	return slices.DeleteFunc(slices.Clone(report.Pulls), func(pull triage.Pull) bool {
		return r.Settings.Shows(config.SectionSource) && slices.ContainsFunc(report.Findings, func(f triage.Finding) bool { return proves(pull, f) })
	})
}

// noSharedRelease matches no pull request's release, so that each states its own.
const noSharedRelease = "-"

func (r Renderer) fixes(report triage.Report) []finding {
	pulls := leadingPulls(report, triage.Fix)
	if len(pulls) == 0 {
		return nil
	}
	fix := pulls[0]
	detail := r.describePulls(pulls, fix.Release)
	switch {
	case fix.Release == "" && fix.Basis == triage.ByMaintainer:
		return []finding{{claim: "Fix:", detail: detail + " Its release is not known yet."}}
	case fix.Release == "" && fix.Inherited:
		return []finding{{claim: "Possible fix:", detail: detail + " Its release is not known yet."}}
	case fix.Release == "":
		return []finding{{claim: "Possible fix merged, not yet released:", detail: detail}}
	case fix.Basis == triage.ByMaintainer:
		return []finding{{claim: "Fixed in " + release(report, fix.Repo, fix.Release) + ":", detail: detail}}
	}
	return []finding{{claim: "May be fixed in " + release(report, fix.Repo, fix.Release) + ":", detail: detail + reportersVersion(report, fix)}}
}

// release names an upstream's release with its provider, lest it pass for the module's.
func release(report triage.Report, upstream, version string) string {
	if upstream != "" {
		return cmp.Or(report.Facts.Provider, "provider") + " " + version
	}
	return version
}

func reportersVersion(report triage.Report, pull triage.Pull) string {
	versions := report.Facts.OwnVersions()
	if pull.Repo != "" {
		versions = report.Versions.Provider
	}
	if len(versions) == 0 {
		if pull.Relation == triage.Fix {
			return " That holds only if you are on an older release."
		}
		return ""
	}
	return " You are on " + versions[0] + "."
}

func (r Renderer) introductions(report triage.Report) []finding {
	pulls := leadingPulls(report, triage.Introduced)
	if len(pulls) == 0 {
		return nil
	}
	lead := pulls[0]
	claim, detail := "Added", r.describePulls(pulls, lead.Release)
	if lead.Removed {
		claim = "Removed"
	}
	if lead.Release == "" {
		return []finding{{claim: claim + ", not yet released:", detail: detail}}
	}
	return []finding{{claim: claim + " in " + release(report, lead.Repo, lead.Release) + ":", detail: detail + reportersVersion(report, lead)}}
}

func lowMinimum(report triage.Report) []finding {
	low := report.LowMinimum
	if low == nil {
		return nil
	}
	advice := fmt.Sprintf("%s allows %s. Upgrade the provider to %s or later", markdown.Code(low.Provider), markdown.Code(low.Allowed), low.Needed)
	if report.Versions.LastGoodIsModule {
		advice += ", or stay on module " + report.Versions.LastGood
	}
	advice += ". Maintainers: raise the minimum to " + markdown.Code(">= "+low.Needed) + "."
	return []finding{{claim: "This module's minimum is too low:", detail: "its requirement for " + advice}}
}

// causes blames a change only if the reporter names a release that worked. Otherwise it
// says no more than that the change is recent.
func (r Renderer) causes(report triage.Report) []finding {
	if report.Versions.LastGood == "" && !slices.ContainsFunc(pullsOf(report, triage.Cause), func(p triage.Pull) bool { return p.Basis == triage.ByMaintainer }) {
		return r.minorFinding("Recent change:", report, triage.Cause)
	}
	return r.minorFinding("Possible cause:", report, triage.Cause)
}

func (r Renderer) openPulls(report triage.Report) []finding {
	return r.minorFinding("Open pull request:", report, triage.OpenPull)
}

func (r Renderer) minorFinding(claim string, report triage.Report, relation triage.Relation) []finding {
	pulls := leadingPulls(report, relation)
	if len(pulls) == 0 {
		return nil
	}
	isNews := slices.ContainsFunc(pulls, func(pull triage.Pull) bool {
		return pull.Basis == triage.ByMaintainer || !report.Facts.Cites(pull.Number)
	})
	return []finding{{claim: claim, detail: r.describePulls(pulls, noSharedRelease), minor: true, context: !isNews}}
}

// History lists changes with their pull requests and releases, one item each.
func (r Renderer) History(pulls []triage.Pull) []string {
	items := make([]string, len(pulls))
	for i := range pulls {
		items[i] = r.describePulls(pulls[i:i+1], noSharedRelease)
	}
	return items
}
