package fixes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/internal/source"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// finding is a rule's choice. It has no candidate if the rule does not hold.
type finding struct {
	*candidate
	rule, reason string
}

func (s *search) claim(f finding, relation triage.Relation, above *record.Release) triage.Pull {
	if above != nil && s.Holds(above, f.position) {
		above = s.oldest // the newest release that fits the issue is not the reporter's after all
	}
	pull := s.Pull(f.position, relation, f.reason, above)
	pull.Rule = f.rule
	return pull
}

// fixRule gives its reason for taking a commit for the fix, or nothing.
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

// likenessRules need a commit that the reporter is likely to lack, and no rival that fits as well.
var likenessRules = []fixRule{
	{rule.FixChangesSchema, (*search).changesSchema},
	{rule.FixAtErrorLine, (*search).fixesErrorLine},
	{rule.FixForAttribute, (*search).fixesAttribute},
	{rule.FixDescribedAlike, (*search).isDescribedAlike},
}

// findFix picks the one change that we say may be the fix. A wrong "fixed" is the worst
// thing that the bot can say, so a change to the same resource is never enough.
func (s *search) findFix(later []*candidate, cause finding) finding {
	for _, c := range later {
		if f := s.apply(codeRules, c); f.candidate != nil {
			return f
		}
	}
	if cause.candidate != nil && cause.rule != rule.CauseOnlyChange && s.Reverted(cause.position) && s.lacks(cause.commit.RevertedBy) {
		reason := "reverted the likely cause"
		if cause.commit.Pull != 0 {
			reason = "reverted #" + strconv.Itoa(cause.commit.Pull) + ", the likely cause"
		}
		return finding{&candidate{position: cause.commit.RevertedBy}, rule.FixRevertsCause, reason}
	}
	var best finding
	tied := false
	for _, c := range later {
		// Of the changes that they may have, only the last few weeks' are likely to be missing.
		if !s.lacks(c.position) && !c.near || c.isMechanical() {
			continue
		}
		switch f := s.apply(likenessRules, c); {
		case f.candidate == nil:
		case best.candidate == nil || f.strength() > best.strength():
			best, tied = f, false
		case f.strength() == best.strength() && f.near == best.near && best.rule != rule.FixChangesSchema:
			tied = true
		}
	}
	if tied {
		return finding{}
	}
	return best
}

// strength counts the attribute once, since it does not tell one of its bugs from another.
func (f finding) strength() int {
	return f.agreements() - count(f.namesAttribute && f.touchesAttribute) + count(f.near, f.echoed, f.rule == rule.FixChangesSchema, f.rule == rule.FixAtErrorLine)
}

func (s *search) apply(rules []fixRule, c *candidate) finding {
	for _, r := range rules {
		if reason := r.reason(s, c); reason != "" {
			return finding{c, r.id, reason}
		}
	}
	return finding{}
}

func (s *search) guardsCrash(c *candidate) string {
	if s.site == nil || !s.site.crash || len(c.atSite.After) == 0 || c.isMechanical() || c.isFeature && len(c.symptoms) == 0 {
		return ""
	}
	switch value := s.site.guarded(c.atSite); {
	case value != "" && (len(value) > 2 || c.isFix): // a short name can be another variable's
		return "adds a check of the value that panicked, in `" + s.site.function + "`"
	case s.site.defused(c.atSite):
		return "rewrote the line that panics, in `" + s.site.function + "`"
	case len(s.site.lines) == 0 && len(c.symptoms) > 0 && c.isFix && s.isTimely(c):
		return "is a fix for a crash in `" + s.site.function + "`, where the panic is"
	}
	return ""
}

// addsKey is for code that sets or reads an attribute which the schema lacks.
func (s *search) addsKey(c *candidate) string {
	if !c.inSubject {
		return ""
	}
	for _, key := range s.missingKeys() {
		if !c.change.Touches(key) {
			continue
		}
		changes := s.AttributeChanges(c.scope, c.position, key)
		if i := slices.IndexFunc(changes, func(change schema.Change) bool {
			return change.Kind == schema.Added && s.isKey(change.Path, key)
		}); i >= 0 {
			return schema.Describe(changes[i:i+1]) + ", which the failing code uses, to the schema"
		}
	}
	return ""
}

// isKey reports the attribute that a key means. Blocks repeat each other's keys, so a line
// of code means the one whose block is named just above it.
func (s *search) isKey(path, key string) bool {
	parent, nested := strings.CutSuffix(path, "."+key)
	return path == key || nested && (s.site == nil || !s.site.crash || slices.ContainsFunc(s.site.above, source.MentionOf(parent).In))
}

// missingKeys are the attributes that could not be set, or that the line which panicked reads.
func (s *search) missingKeys() []string {
	var keys []string
	for _, d := range s.facts.Diagnostics {
		if d.Problem == evidence.InvalidAddress && d.Attribute != "" && len(keys) < maxAttributes {
			keys = append(keys, d.Attribute)
		}
	}
	if s.site != nil && s.site.crash && len(s.site.lines) > 0 {
		for i, piece := range strings.Split(s.site.lines[0], `"`) {
			if i%2 == 1 && strings.Contains(s.site.lines[0], `"`+piece+`"].(`) {
				keys = append(keys, piece)
			}
		}
	}
	return keys
}

func (s *search) changesSchema(c *candidate) string {
	fixes := slices.DeleteFunc(slices.Clone(c.schema), func(change schema.Change) bool { return !s.endsSymptom(c, change) })
	if len(fixes) == 0 {
		return ""
	}
	// A later commit can take it back without calling itself a revert.
	lasting := schema.Compare(s.TypeAt(c.scope, c.position-1), s.TypeAt(c.scope, s.Tip()))
	if !slices.ContainsFunc(lasting, func(now schema.Change) bool {
		return now.Kind == fixes[0].Kind && now.Path == fixes[0].Path || now.Kind == schema.Removed && schema.Within(fixes[0].Path, now.Path)
	}) {
		return ""
	}
	return schema.Describe(fixes)
}

func (s *search) endsSymptom(c *candidate, change schema.Change) bool {
	isOurs := strings.HasSuffix("."+change.Path, "."+c.attribute)
	switch {
	case !endedBy(s.symptoms, change.Kind) || change.Kind == schema.Added:
		return false
	case change.Kind == schema.ValidationChanged && len(change.Was.Allowed) > 0:
		// Lists of values change all the time. This one must go, or gain a value that the issue names.
		return isOurs && (change.Is.Code.Validation == "" || len(change.Is.Allowed) == 0 && c.isFix || slices.ContainsFunc(change.Is.Allowed, func(value string) bool {
			return !slices.Contains(change.Was.Allowed, value) && hasName(s.said, strings.ToLower(value))
		}))
	case change.Kind == schema.NoLongerForceNew || change.Kind == schema.NowComputed:
		return isOurs || c.near && !c.otherAttribute
	}
	// The other kinds of change go in either direction, so they need a second sign.
	return !c.isFeature && !c.otherSymptom && (len(c.symptoms)+len(c.words) > 0 && s.isTimely(c) || c.near && !c.otherAttribute)
}

// isTimely reports a commit that is not too long after the reporter's release for its words to count.
func (s *search) isTimely(c *candidate) bool { return c.commit.Time.Sub(s.newest.Time) < longest }

// isPlausible reports a timely bug fix in the resource that does not say it is about something else.
// If the code that failed is known, so is the fix: in a crash, it must name the same step.
func (s *search) isPlausible(c *candidate) bool {
	if s.site != nil && s.site.crash && (len(c.symptoms) == 0 || !c.sameOperation && !c.namesAttribute) || s.refusesValue() {
		return false
	}
	// Without a changelog, many fixes do not call themselves one.
	looksLikeFix := c.isFix || c.isSmall() && !c.isFeature && c.touchesAttribute && c.agreements() > 1
	return looksLikeFix && s.isTimely(c) && !c.otherType && !c.otherSymptom && !c.otherAttribute && (c.inSubject || c.namesSubject || s.subject == nil)
}

// refusesValue reports an error from a list of allowed values, which only a change to that list ends.
func (s *search) refusesValue() bool {
	return slices.ContainsFunc(s.facts.Diagnostics, func(d evidence.Diagnostic) bool { return d.Problem == evidence.NotOneOf })
}

func (s *search) fixesErrorLine(c *candidate) string {
	switch {
	case c.code != "" && s.isPlausible(c):
		return "deals with the error `" + c.code + "`"
	case s.site == nil || s.site.crash || !s.isTimely(c) || c.otherSymptom || c.otherAttribute:
		return ""
	case s.site.rewritten(c.atSite) && (c.agreements() > 1 || c.isFix && c.near):
		return "rewrote the call that failed, in `" + s.site.function + "`"
	case c.callee != "" && c.isFix && c.agreements() > 1:
		return "is a fix in `" + c.callee + "`, the call that failed"
	}
	return ""
}

func (s *search) fixesAttribute(c *candidate) string {
	if c.attribute == "" || !s.isPlausible(c) {
		return ""
	}
	agrees := len(c.symptoms)+len(c.words) > 0
	switch {
	case saysLittle(c.attribute) && (!agrees || !c.namesAttribute):
	case !agrees && len(c.schema) > 0: // it changed the schema, and in no way that ends the symptom
	case c.namesAttribute && (agrees || c.near || c.touchesAttribute), c.near && (agrees || c.isSmall()):
		return "is a fix for `" + c.attribute + "`"
	}
	return ""
}

func (s *search) isDescribedAlike(c *candidate) string {
	// If the error or the plan names an attribute, the fix has to do with it.
	missesAttribute := c.attribute == "" && !c.sameRegression && !s.facts.AttributesGuessed && len(s.facts.Attributes) > 0 && !attr.IsCommon(s.facts.Attributes[0])
	if s.subject == nil || missesAttribute || !s.isPlausible(c) {
		return ""
	}
	alike := count(len(c.symptoms) > 0, c.sameRegression) + len(c.words)
	// One likeness happens by chance where fixes are many, or given enough time.
	if alike == 0 || c.agreements()+count(c.near && c.firstFix, c.sameOperation, c.echoed) < 2 {
		return ""
	}
	return s.describe(c)
}
