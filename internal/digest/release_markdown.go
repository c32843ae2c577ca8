package digest

import (
	"fmt"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/triage"
)

// maxLinkedReports bounds the reports that are listed for one failure.
const maxLinkedReports = 20

// Markdown lists every failure on the release.
func (r ReleaseReport) Markdown(links comment.Links) string {
	w := writer{links}
	var fresh, known []string
	reports := 0
	for _, f := range r.Failures {
		reports += len(f.Reports)
		if f.New {
			fresh = append(fresh, w.failure(f))
		} else {
			known = append(known, w.failure(f))
		}
	}
	heading := "### Release " + r.Version
	if !r.ReleasedAt.IsZero() {
		heading += ", of " + r.ReleasedAt.UTC().Format(time.DateOnly)
	}
	heading += ": " + comment.Count(reports, "bug report")
	if !r.Until.IsZero() {
		heading += " through " + r.Until.Add(-time.Nanosecond).Format(time.DateOnly)
	}
	return heading + section("First reported on this release", fresh) + section("Reported before it too", known)
}

// Markdown returns the alert's text, which mentions nobody and leaves no backlink.
func (a Alert) Markdown(links comment.Links) string {
	return fmt.Sprintf("### A new failure on %s\n\n%s\n\n_More reports are added here during the release's first week. "+
		"`tftriage digest --release %s` shows the present state._", a.Version, writer{links}.failure(a.Failure), a.Version)
}

func (w writer) failure(f Failure) string {
	line := w.issue(f.Issue, f.Title) + ":"
	if f.Class != "" {
		line += " " + markdown.Code(f.Class)
	}
	if f.Class != "" && f.Resource != "" {
		line += " in"
	}
	if f.Resource != "" {
		line += " " + markdown.Code(f.Resource)
	}
	if f.Class+f.Resource != "" {
		line += ","
	}
	line += " " + comment.Count(f.Reporters, "reporter")
	if len(f.Reports) > 1 || f.Reports[0] != f.Issue {
		line += " (" + w.numbers(f.Reports, maxLinkedReports) + more(len(f.Reports)-maxLinkedReports, "") + ")"
	}
	line += "."
	if f.LastGood != "" {
		line += " It worked on " + f.LastGood + "."
	}
	line += w.suspects(f.Suspects)
	switch {
	case f.Fix == nil:
	case f.Fix.Release == "":
		line += " It may be fixed by " + w.links.Pull(*f.Fix) + ", which is in no release yet."
	default:
		line += " It may be fixed in " + f.Fix.Release + " by " + w.links.Pull(*f.Fix) + "."
	}
	return line
}

// suspects is a sentence with a space before it, or empty.
func (w writer) suspects(pulls []triage.Pull) string {
	if len(pulls) == 0 {
		return ""
	}
	var links []string
	for _, pull := range pulls {
		links = append(links, w.links.Pull(pull))
	}
	return " Check whether " + strings.Join(links, " or ") + " caused it."
}

// Markdown returns the comment that tells an issue of its fix's release.
func (n Notice) Markdown(links comment.Links) string {
	release := n.Fix.Release
	if n.Fix.Repo != "" {
		release = markdown.Code(n.Fix.Repo) + " " + release
	}
	claim := "which may fix this: it " + n.Fix.Reason
	if n.Fix.Basis == triage.ByMaintainer && !n.Fix.Inherited {
		claim = "which a maintainer recorded as the fix"
	}
	return fmt.Sprintf("**%s is out** with %s, %s. Please try it, and say here whether the problem is gone.", release, links.Pull(n.Fix), claim)
}
