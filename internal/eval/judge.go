package eval

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/labels"
	"github.com/tftriage/tftriage/internal/replay"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Stand-ins for the rule of a claim that names none.
const (
	labelRule   = "labels"
	unnamedRule = "unnamed"
)

// judgement is a verdict with its evidence.
type judgement struct {
	verdict Verdict
	why     string
}

var unjudged = judgement{verdict: Unjudged}

func (r judgement) on(kind Kind, ruleID, target string) Claim {
	return Claim{Kind: kind, Rule: cmp.Or(ruleID, unnamedRule), Target: target, Verdict: r.verdict, Why: r.why}
}

// judgeOpened judges all that was said of an issue as it was opened.
func (s subject) judgeOpened(report triage.Report) Case {
	c := Case{Issue: s.issue.Number, Filing: Opened, Answers: s.answers()}
	for _, match := range report.Duplicates {
		c.Claims = append(c.Claims, s.judgeDuplicate(match.Number).on(Duplicate, match.Rule, reference(match.Number)))
	}
	c.Claims = append(c.Claims, s.judgeFixes(report, s.issue.CreatedAt)...)
	for _, pull := range report.Pulls {
		if pull.Relation == triage.Cause {
			c.Claims = append(c.Claims, s.judgeCause(pull).on(Cause, pull.Rule, targetOf(pull)))
		}
	}
	for _, finding := range report.Findings {
		// A finding that comes with its pull request is one claim, not two.
		if !slices.ContainsFunc(report.Pulls, func(p triage.Pull) bool { return offersFix(p) && p.Rule == finding.Rule }) {
			c.Claims = append(c.Claims, s.judgeFinding(finding).on(Finding, finding.Rule, ""))
		}
	}
	unset := replay.UnsetLabels(report.Labels, s.issue.Labels)
	for _, label := range report.Labels {
		r := judgement{verdict: Right}
		if len(s.issue.Labels) == 0 {
			r = unjudged
		} else if slices.Contains(unset, label) {
			r = judgement{Wrong, "labelled " + strings.Join(s.issue.Labels, ", ")}
		}
		c.Claims = append(c.Claims, r.on(Label, labelRule, label))
	}
	return c
}

// answers lists what could be known of an issue when it was opened.
func (s subject) answers() map[Kind]string {
	answers := map[Kind]string{}
	if s.original != 0 {
		answers[Duplicate] = reference(s.original)
	}
	if len(s.issue.Labels) > 0 {
		answers[Label] = strings.Join(s.issue.Labels, ", ")
	}
	if s.fix != nil && len(s.fix.causes) > 0 {
		answers[Cause] = s.fix.causes[0]
	}
	if s.fix != nil && !s.hasFix && s.wasFixedBy(s.issue.CreatedAt) {
		answers[s.kind] = s.fix.String()
	}
	return answers
}

// wasFixedBy reports that the fix is known to have been in the clone at a moment.
func (s subject) wasFixedBy(at time.Time) bool {
	if len(s.fix.names) == 0 {
		return !s.fix.release.Time.After(at)
	}
	return !s.fix.merged.IsZero() && !s.fix.merged.After(at)
}

// judgeDuplicate judges a claim of a duplicate. A missing mark does not make it wrong, since
// most duplicates are never marked.
func (s subject) judgeDuplicate(other int) judgement {
	ours, theirs := s.fix, s.fixOf(other)
	bothFixed := ours != nil && theirs != nil && len(ours.names) > 0 && len(theirs.names) > 0
	switch {
	case s.groups.Same(s.issue.Number, other):
		return judgement{Right, "marked as the same bug"}
	case bothFixed && ours.isAlso(theirs):
		return judgement{Right, ours.String() + " fixed both"}
	case bothFixed:
		return judgement{Wrong, ours.String() + " fixed this one, and " + theirs.String() + " the other"}
	case s.marked[s.groups.Of(s.issue.Number)] && s.marked[s.groups.Of(other)]:
		return judgement{Wrong, "the marks put them in different groups"}
	default:
		return unjudged
	}
}

// offersFix reports a claim that a change ends the issue, or added what it misses.
func offersFix(pull triage.Pull) bool {
	return pull.Relation == triage.Fix || pull.Relation == triage.Introduced && !pull.Removed
}

func targetOf(pull triage.Pull) string { return pull.Repo + changeName(pull.Number, pull.Hash) }

func (s subject) judgeFixes(report triage.Report, at time.Time) []Claim {
	var claims []Claim
	for _, pull := range report.Pulls {
		if offersFix(pull) {
			claims = append(claims, s.judgeFix(pull, at).on(s.kind, pull.Rule, targetOf(pull)))
		}
	}
	return claims
}

func (s subject) judgeFix(pull triage.Pull, at time.Time) judgement {
	if s.fix == nil || pull.Repo != "" {
		return unjudged
	}
	fixedBy := "fixed by " + s.fix.String()
	switch {
	case s.isFix(pull) && s.hasFix:
		return s.judgeHeldFix(pull)
	case s.isFix(pull):
		return judgement{Right, fixedBy}
	case s.saysItCloses(pull.Number, s.fix.issue):
		return unjudged // It may be a part of the fix, or an attempt that failed.
	case len(s.fix.names) == 0 && pull.Release == "" && !at.Before(s.fix.merged):
		return unjudged // It may yet be in the stated release.
	default:
		return judgement{Wrong, fixedBy}
	}
}

// isFix takes a change in the right release for the fix, if only the release is recorded.
func (s subject) isFix(pull triage.Pull) bool {
	if len(s.fix.names) == 0 {
		return pull.Repo == "" && pull.Release == s.fix.release.Version
	}
	return slices.Contains(s.fix.names, targetOf(pull))
}

// judgeHeldFix judges a claim that names the real fix, made to a reporter whose version
// already includes it.
func (s subject) judgeHeldFix(pull triage.Pull) judgement {
	if pull.Rule == rule.OlderProvider || pull.Rule == rule.RequestExists {
		return unjudged // These rules mean to say that the reporter has it.
	}
	return judgement{Wrong, "the reporter already has it"}
}

// judgeUpgraded judges a report that was rewritten to name a version with the fix. That report
// is synthetic, so the only known truth is that offering the same fix is wrong.
func (s subject) judgeUpgraded(report triage.Report) []Claim {
	var claims []Claim
	for _, pull := range report.Pulls {
		switch {
		case offersFix(pull) && s.isFix(pull):
			claims = append(claims, s.judgeHeldFix(pull).on(s.kind, pull.Rule, targetOf(pull)))
		case offersFix(pull):
			claims = append(claims, unjudged.on(s.kind, pull.Rule, targetOf(pull)))
		case pull.Relation == triage.Cause && slices.Contains(s.fix.names, targetOf(pull)):
			claims = append(claims, s.judgeCause(pull).on(Cause, pull.Rule, targetOf(pull)))
		}
	}
	return claims
}

func (s subject) judgeCause(pull triage.Pull) judgement {
	switch target := targetOf(pull); {
	case s.fix == nil || pull.Repo != "":
		return unjudged
	case slices.Contains(s.fix.names, target):
		return judgement{Wrong, "it is the fix"}
	case slices.Contains(s.fix.causes, target):
		return judgement{Right, "blamed or reverted"}
	case len(s.fix.causes) > 0:
		return judgement{Wrong, "caused by " + s.fix.causes[0]}
	default:
		return unjudged
	}
}

// judgeFinding can judge only a finding that the provider works as designed. The label "bug"
// does not refute one, since issue forms set it automatically.
func (s subject) judgeFinding(finding triage.Finding) judgement {
	switch {
	case finding.Effect != triage.Answers:
		return unjudged
	case s.fix != nil && s.fix.merged.After(s.issue.CreatedAt) && len(s.fix.names) > 0:
		return judgement{Wrong, "it took a change to the code, " + s.fix.String()}
	case s.fix == nil && s.issue.Closure != nil && labels.Kind(s.issue.Labels) == evidence.Question:
		return judgement{Right, "closed as a question"}
	default:
		return unjudged
	}
}
