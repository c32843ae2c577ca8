package history

import (
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/redact"
)

// provenFix picks the one change that we say may be the fix, or none. A false
// "fixed" is the worst thing that the bot can say, so a change to the same
// resource is never enough, and two equal candidates are not either.
func (q *Query) provenFix(c *clues, ranked []*candidate) (fix *candidate, reason string) {
	if len(ranked) == 0 {
		return nil, ""
	}
	best := ranked[0]
	if best.effect != nil && best.effect.mechanical && best.crash != onLine || q.Commits[best.position].IsSweep() {
		return nil, ""
	}
	if best.cures(c) && q.cureIsUndone(c, best) {
		return nil, ""
	}
	if best.fixesCrash() {
		return best, best.describe(c)
	}
	// A known crash site outweighs all words, and so does a fix for another symptom.
	if c.crash != nil || best.symptoms.contradicts(c.symptoms) && best.shared == 0 && !best.cures(c) {
		return nil, ""
	}
	lead := best.score
	if len(ranked) > 1 {
		lead -= ranked[1].score
	}
	switch {
	case lead < 1:
	case best.fixesAttribute(c) && q.standsOut(c, best, ranked[1:]), best.code != "" && best.isFix && best.effect != nil:
		return best, best.describe(c)
	case best.quotesError && best.isFix && best.effect != nil && (best.shared != 0 || best.words > 0):
		return best, "is a fix for an error with the same text"
	case lead >= 2 && !best.fixesAttribute(c) && q.fixesAsDescribed(c, best):
		return best, best.describe(c) + ", described like this issue"
	}
	return nil, ""
}

// revertOfCause finds a revert that the reporter lacks, of a cause that has more
// against it than the resource.
func (q *Query) revertOfCause(c *clues, earlier []*candidate) (position int, ok bool) {
	if len(earlier) == 0 || !earlier[0].isSpecific() || !q.isLikelyCause(c, earlier[0], earlier) || !q.reverted(earlier[0].position) {
		return 0, false
	}
	position = q.Commits[earlier[0].position].RevertedBy
	return position, q.lacks(c, position)
}

func (k *candidate) fixesCrash() bool {
	return k.crash == onLine && (k.isFix || k.shared != 0 || !k.isFeature && k.effect != nil && k.effect.lines.Size() <= 20) ||
		k.crash == nearLine && k.shared != 0
}

// fixesAttribute wants the attribute, and a sign that the change is a cure.
func (k *candidate) fixesAttribute(c *clues) bool {
	agrees := k.shared != 0 || k.words > 0
	switch {
	case k.attribute == "" || k.isFeature && !k.cures(c) || c.rejected != "" && !k.acceptsValue:
		return false
	case saysLittle(k.attribute):
		return k.saysAttribute && k.isFix && (k.cures(c) || k.shared != 0 && k.words > 0)
	case k.cures(c):
		return true
	case k.saysAttribute:
		return k.isFix && (agrees || !k.saysAnotherAttribute) || agrees && k.effect != nil && k.effect.closeness >= kin
	case len(k.schemaChanges) > 0:
		return k.isFix && k.aimsAtAttribute() && (agrees || c.symptoms == 0 && k.named) && k.schemaChanges[0].Kind != schema.Added
	}
	return k.usesAttribute && k.isFix && k.shared != 0 && !k.saysAnotherAttribute
}

// agreements counts the ways in which a change describes the fault as the issue does.
func (k *candidate) agreements() int {
	return k.words + count(k.shared != 0) + count(k.undoesRegression)
}

// standsOut tells the fix from the other fixes that an attribute gets over the years.
// No earlier one may fit as well, and one that has only the attribute in common with
// the issue must be alone, and within a year of the reporter's release.
func (q *Query) standsOut(c *clues, k *candidate, others []*candidate) bool {
	fit := func(k *candidate) int {
		return k.agreements() + 2*count(k.cures(c)) + count(k.code != "" || k.quotesError)
	}
	if fit(k) == 0 && c.reported != nil && q.Commits[k.position].Time.After(c.reported.Time.AddDate(1, 0, 0)) {
		return false
	}
	return !slices.ContainsFunc(others, func(other *candidate) bool {
		return other.fixesAttribute(c) && (fit(other) > fit(k) || fit(other) == fit(k) && (other.position < k.position || fit(k) == 0))
	})
}

// fixesAsDescribed accepts a small fix to the resource itself, made within a year
// of the reporter's release, that describes the fault as the title does.
func (q *Query) fixesAsDescribed(c *clues, k *candidate) bool {
	commit := &q.Commits[k.position]
	if c.reported == nil || commit.Time.After(c.reported.Time.AddDate(1, 0, 0)) || len(commit.Edits) > 20 ||
		k.effect == nil || k.effect.closeness < kin || !k.isFix {
		return false
	}
	// If the two name different attributes, they are about different things.
	agreements := k.agreements()
	missesAttribute := !c.facts.AttributesGuessed && len(c.facts.Attributes) > 0 && k.attribute == ""
	if k.saysAnotherAttribute && len(c.attributes) > 0 || c.rejected != "" || missesAttribute && (!k.undoesRegression || agreements < 2) {
		return false
	}
	// One agreement happens by chance where fixes are many, or given enough time.
	return agreements >= 2 ||
		agreements == 1 && commit.Time.Before(c.reported.Time.AddDate(0, 2, 0)) && q.fixesInYear(k.suspect.scope, commit.Time) <= fewFixes
}

// fewFixes is the most that a quiet resource gets in a year.
const fewFixes = 4

// fixesInYear counts the fixes to a subject's own files in the year before a moment.
func (v view) fixesInYear(s *scope, until time.Time) int {
	fixes := 0
	for _, position := range s.touched(own, v.asOf(until.AddDate(-1, 0, 0)).tip) {
		c := &v.Commits[position]
		isFix := fixWords.MatchString(strings.ToLower(c.Title)) || slices.ContainsFunc(v.notes(position), func(n record.Note) bool { return n.Fix })
		fixes += count(isFix && c.Time.Before(until) && !c.IsSweep())
	}
	return fixes
}

// saysLittle reports an attribute that many bugs share: a common one, or an object whose
// keys, which would tell them apart, were cut from the path.
func saysLittle(path string) bool { return attr.IsCommon(attr.Leaf(path)) || redact.IsFreeForm(path) }

// isSpecific reports a tie to more than the resource.
func (k *candidate) isSpecific() bool {
	return k.crash >= nearLine || k.code != "" || k.quotesError ||
		k.attribute != "" && !saysLittle(k.attribute)
}

// isLikelyCause decides whether a change since the last good release is named as a
// cause. One that only touched the resource must be nearly alone in doing so.
func (q *Query) isLikelyCause(c *clues, k *candidate, ranked []*candidate) bool {
	if !c.regression && (k.crash < nearLine || !q.isFresh(c)) || k.score < ranked[0].score-3 || k.crash < ranked[0].crash {
		return false
	}
	if !q.inWindow(c, k.position) {
		return k.crash == onLine
	}
	if k.isSpecific() || ranked[0].isSpecific() {
		return k.isSpecific()
	}
	rivals := 0
	for _, other := range ranked {
		rivals += count(other != k && other.score > k.score-2 && q.inWindow(c, other.position))
	}
	return k.effect != nil && k.effect.closeness >= kin && (k.suspect.blamed || k.others > 0) && rivals < maxCauses && (c.good != nil || q.isFresh(c))
}
