package fixes

import (
	"slices"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/rule"
)

// findCause picks the one change that we call the likely cause. The candidates are newest first.
func (s *search) findCause(earlier []*candidate) finding {
	// Without a last good release, only a report that follows a release closely points at its changes.
	if s.good == nil && !s.isFresh() && (!s.regression || s.opened.Sub(s.oldest.Time) > soon) {
		return finding{}
	}
	if f := s.wroteLine(earlier); f.candidate != nil || !s.regression {
		return f
	}
	// Among several changes to the resource, the cause must touch the attribute.
	touched := slices.DeleteFunc(slices.Clone(earlier), func(c *candidate) bool { return !c.near || !c.touchesAttribute })
	if f := s.changedAttribute(touched); f.candidate != nil {
		return f
	}
	return s.onlyChange(earlier)
}

// onlyChange picks the one commit that changed the subject's code since the last good release.
// The reporter must name that release: where it is guessed, such a change is too often not the cause.
func (s *search) onlyChange(earlier []*candidate) finding {
	changes := slices.DeleteFunc(slices.Clone(earlier), func(c *candidate) bool { return !c.inSubject })
	if s.good == nil || len(changes) != 1 || changes[0].isMechanical() || s.helps(changes[0]) {
		return finding{}
	}
	return finding{changes[0], rule.CauseOnlyChange, "is the only change to `" + s.subject.Type + "`'s own code between " + s.good.Version + " and " + s.oldest.Version}
}

func (s *search) wroteLine(earlier []*candidate) finding {
	for _, c := range earlier {
		switch {
		case s.site == nil:
		case s.site.crash && (c.near || s.regression) && s.site.addsHazard(c.atSite):
			return finding{c, rule.CauseWroteLine, "wrote the line that panics, in `" + s.site.function + "`"}
		case !s.site.crash && c.near && s.regression && s.site.written(c.atSite) && !c.atSite.Mechanical:
			return finding{c, rule.CauseWroteLine, "wrote the call that fails, in `" + s.site.function + "`"}
		}
	}
	return finding{}
}

// changedAttribute picks from the commits that changed the attribute's code.
func (s *search) changedAttribute(touched []*candidate) finding {
	if len(touched) == 0 {
		return finding{}
	}
	// A fix that follows another change is more likely its repair than the cause.
	first := touched[len(touched)-1]
	touched = slices.DeleteFunc(touched, func(c *candidate) bool { return c.isEarlierFix && c != first })
	touched = slices.DeleteFunc(touched, func(c *candidate) bool { return c.isMechanical() && len(c.schema) == 0 || s.helps(c) })
	c := onlyBest(touched, func(c *candidate) int { return count(c.namesAttribute, len(c.schema) > 0, c.inSubject) })
	if c == nil {
		return finding{}
	}
	return finding{c, rule.CauseChangedAttribute, s.describe(c)}
}

// helps reports a commit that made the reporter's configuration possible, or that ends the
// symptom. Such a change is about the attribute, but did not break it.
func (s *search) helps(c *candidate) bool {
	return s.addsKey(c) != "" || c.isEarlierFix && len(c.symptoms) > 0 || slices.ContainsFunc(c.schema, func(change schema.Change) bool {
		switch change.Kind {
		case schema.Added:
			return hasName(s.configured, attr.Leaf(change.Path))
		case schema.NoLongerForceNew, schema.NowComputed:
			return endedBy(s.symptoms, change.Kind)
		case schema.ValidationChanged:
			return len(change.Was.Allowed) > 0 && len(shared(change.Was.Allowed, change.Is.Allowed)) == len(change.Was.Allowed)
		}
		return false
	})
}

// onlyBest returns the candidate with the highest fit, or nil if several share it.
func onlyBest(candidates []*candidate, fit func(*candidate) int) *candidate {
	if len(candidates) == 0 {
		return nil
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return fit(b) - fit(a) })
	if len(candidates) > 1 && fit(candidates[0]) == fit(candidates[1]) {
		return nil
	}
	return candidates[0]
}
