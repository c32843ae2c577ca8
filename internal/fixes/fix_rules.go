package fixes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/internal/source"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// finding is the commit that a rule picked. Its candidate is nil if the rule does not hold.
type finding struct {
	*candidate
	rule, reason string
}

func (s *search) claim(f finding, relation triage.Relation, above *record.Release) triage.Pull {
	if above != nil && s.Holds(above, f.position) {
		above = s.oldest // the newest release that fits the issue is not the reporter's after all
	}
	pull := s.pullOf(f.candidate, relation, f.reason, above)
	pull.Rule = f.rule
	return pull
}

// pullOf describes a candidate, with the first release above another that has its change.
func (s *search) pullOf(c *candidate, relation triage.Relation, reason string, above *record.Release) triage.Pull {
	first := s.FirstRelease(c.position, above)
	for _, r := range c.patched {
		if (above == nil || above.Before(r)) && (first == nil || r.Before(first)) {
			first = r
		}
	}
	return history.PullOf(c.commit, relation, reason, first)
}

// fixRule is a named rule. Its function says why a commit is the fix, or returns "".
type fixRule struct {
	id     string
	reason func(*search, *candidate) string
}

// codeRules rest on the diff alone, so the first commit to meet one is the fix. The pasted
// failure shows that the reporter lacks it, even if their version is not known.
var codeRules = []fixRule{
	{rule.FixGuardsCrash, (*search).guardsCrash},
	{rule.FixAddsKey, (*search).addsKey},
}

// likenessRules compare a commit with the issue. They hold only if no other commit fits as well.
var likenessRules = []fixRule{
	{rule.FixChangesSchema, (*search).changesSchema},
	{rule.FixAtErrorLine, (*search).fixesErrorLine},
	{rule.FixForAttribute, (*search).fixesAttribute},
	{rule.FixAddsRemedy, (*search).addsRemedy},
	{rule.FixDescribedAlike, (*search).matchesDescription},
}

// likenessRulesFor returns those that can hold for a commit. Most reporters who name no release
// are on a new one, so of the commits that they may have, only a recent one to the schema counts.
func (s *search) likenessRulesFor(c *candidate) []fixRule {
	switch {
	case c.isMechanical() || s.namesReleaseWith(c.position):
		return nil
	case s.lacks(c.position):
		return likenessRules
	case c.near && s.opened.Sub(c.commit.Time) < soon && !persists.MatchString(s.text):
		return []fixRule{{rule.FixChangesSchema, (*search).changesSchema}}
	}
	return nil
}

// findFix picks the one change that we say may be the fix. A wrong "fixed" is the worst
// thing that the bot can say, so a change to the same resource is never enough.
func (s *search) findFix(later []*candidate, cause finding) finding {
	for _, c := range later {
		if f := s.apply(codeRules, c); f.candidate != nil {
			return f
		}
	}
	if cause.candidate != nil && s.Reverted(cause.position) && s.lacks(cause.commit.RevertedBy) {
		reason := "reverted the likely cause"
		if cause.commit.Pull != 0 {
			reason = "reverted #" + strconv.Itoa(cause.commit.Pull) + ", the likely cause"
		}
		return finding{&candidate{position: cause.commit.RevertedBy, commit: &s.Commits[cause.commit.RevertedBy]}, rule.FixRevertsCause, reason}
	}
	// An unsupported argument or type is a missing feature or a typo, so no bug fix applies.
	if slices.ContainsFunc(s.facts.Refusals(), func(r evidence.Refusal) bool { return r.Problem != evidence.NotOneOf }) {
		return finding{}
	}
	var found []finding
	for _, c := range s.afterArgumentsInUse(later) {
		if f := s.apply(s.likenessRulesFor(c), c); f.candidate != nil && !s.fixesOtherKey(c) && !s.changesOnlyDelete(c) && !s.hasSchemaOf(c) {
			found = append(found, f)
		}
	}
	best := standout(found)
	if best.candidate != nil && slices.ContainsFunc(later, best.sharesValidatorWith) {
		return finding{}
	}
	return best
}

// fixesOtherKey reports a commit whose diff shows it to be for another attribute than the
// issue's, whatever its words share. One symptom is often fixed for one key at a time.
func (s *search) fixesOtherKey(c *candidate) bool {
	if len(s.attributes) == 0 || c.scope == nil {
		return false
	}
	changes := s.SchemaChanges(c.scope, c.position)
	isOurs := func(change schema.Change) bool {
		return slices.ContainsFunc(s.attributes, func(path string) bool { return schema.Within(change.Path, path) || schema.Within(path, change.Path) })
	}
	if keys := s.missingKeys(); len(keys) > 0 && len(changes) > 0 && (s.site == nil || !s.site.crash) {
		return !slices.ContainsFunc(changes, func(change schema.Change) bool { return slices.Contains(keys, change.Path) })
	}
	// It lets other arguments change in place, and leaves the as it was.
	if slices.ContainsFunc(changes, func(change schema.Change) bool { return change.Kind == schema.NoLongerForceNew }) && !slices.ContainsFunc(changes, isOurs) {
		return true
	}
	return len(changes) > 0 && !c.namesAttribute && !c.touchesAttribute && !slices.ContainsFunc(changes, isOurs)
}

// changesOnlyDelete reports a commit to the code that deletes, when the error was raised in another step.
func (s *search) changesOnlyDelete(c *candidate) bool {
	step := s.reading.Lookup.Operation
	return step != "" && step != "delete" && len(c.change.Before) > 0 &&
		!slices.ContainsFunc(c.change.Before, func(d *source.Decl) bool { return !strings.Contains(d.Name(), "Delete") })
}

// hasSchemaOf reports that the reporter's release already defines the attribute as a commit
// leaves it. A release branch can get a change in a form that matches no commit.
func (s *search) hasSchemaOf(c *candidate) bool {
	if len(c.schema) == 0 || !s.lacks(c.position) {
		return false
	}
	theirs := s.ProviderAt(s.newest.Commit).Type(c.scope.Type, c.scope.Data)
	if theirs == nil {
		return false
	}
	lacking := schema.Compare(theirs, s.TypeAt(c.scope, c.position))
	return !slices.ContainsFunc(c.schema, func(made schema.Change) bool {
		return slices.ContainsFunc(lacking, func(change schema.Change) bool {
			return change.Kind == made.Kind && change.Path == made.Path || change.Kind == schema.Added && schema.Within(made.Path, change.Path)
		})
	})
}

// sharesValidatorWith reports another change, as near to the reporter's release, to a validator
// that is no list of values. Nothing shows which of the two admits the refused value.
func (c *candidate) sharesValidatorWith(other *candidate) bool {
	if other == c || other.isMechanical() || c.near && !other.near && c.position < other.position {
		return false
	}
	return slices.ContainsFunc(c.schema, func(ours schema.Change) bool {
		return ours.Kind == schema.ValidationChanged && len(ours.Was.Allowed) == 0 &&
			slices.ContainsFunc(other.schema, func(theirs schema.Change) bool { return theirs.Kind == ours.Kind && theirs.Path == ours.Path })
	})
}

// standout returns the finding that fits better than all the others, if one does.
func standout(found []finding) finding {
	// A match soon after the reporter's release makes later ones likely to be coincidence, except in the schema.
	if slices.ContainsFunc(found, func(f finding) bool { return f.near }) {
		found = slices.DeleteFunc(found, func(f finding) bool { return !f.near && f.rule != rule.FixChangesSchema })
	}
	if len(found) == 0 {
		return finding{}
	}
	slices.SortStableFunc(found, func(a, b finding) int { return b.strength() - a.strength() })
	best := found[0]
	// An attribute has many bugs over time, and only their words tell them apart.
	attributeAlone := best.rule == rule.FixForAttribute && len(best.words) == 0 && !best.sharesKeywords()
	if attributeAlone && best.repeatsAttribute || slices.ContainsFunc(found[1:], func(rival finding) bool {
		return attributeAlone && rival.attribute == best.attribute || rival.strength() == best.strength() && best.rule != rule.FixChangesSchema
	}) {
		return finding{}
	}
	return best
}

// strength counts the attribute once, since it does not tell one of its bugs from another.
func (f finding) strength() int {
	return f.agreements() - count(f.namesAttribute && f.touchesAttribute) + count(f.near, f.sharesKeywords(), f.rule == rule.FixChangesSchema, f.rule == rule.FixAtErrorLine)
}

func (s *search) apply(rules []fixRule, c *candidate) finding {
	for _, r := range rules {
		if reason := r.reason(s, c); reason != "" {
			return finding{c, r.id, reason}
		}
	}
	return finding{}
}
