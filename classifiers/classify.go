package classifiers

import (
	"cmp"
	"slices"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

const (
	// minCertainty is how sure the rules must be to name a class.
	minCertainty = 0.5
	// minForQuestion is the same for a question that pastes no output.
	minForQuestion = 0.88
	// minForRequest is the same for a feature request or a docs issue, since they
	// often quote the error that the missing feature gives.
	minForRequest = 0.98
)

// finding is an issue's evidence for one class.
type finding struct {
	class *class
	// doubt is the chance that every rule that holds is mistaken.
	doubt float64
	// shown is the weight of the best rule that rests on more than words.
	shown float64
	// rule is that rule, and clues what it points to. Without one, they are the best in prose.
	rule  *rule
	clues []*clue
	// decided marks a rule of full weight, which only a repository's own class has.
	decided bool
	// precedes holds the findings that this one explains.
	precedes []*finding
}

func (f *finding) certainty() float64 { return 1 - f.doubt }

// Classify returns the classes that fit, best first. Pasted evidence outranks
// words, and one error gives one class, unless another explains it.
func (c *Catalog) Classify(facts evidence.Facts) []triage.Class {
	d := newMatchContext(facts, c.indexes)
	var classes []triage.Class
	for _, found := range c.choose(d) {
		classes = append(classes, found.describe(d, &triage.Report{}))
	}
	return classes
}

// choose returns the findings whose classes are named.
func (c *Catalog) choose(d *matchContext) (chosen []*finding) {
	named := false
	claimed := map[*clue]bool{}
	explained := map[*finding]bool{}
	for _, found := range c.rank(d) {
		if found.decided {
			// A known issue goes first, and hides no class.
			chosen = append(chosen, found)
			continue
		}
		if named && !explained[found] {
			if found.shown < minCertainty || len(found.clues) > 0 && claimed[found.clues[0]] {
				continue
			}
			found.clues = slices.DeleteFunc(slices.Clone(found.clues), func(c *clue) bool { return claimed[c] })
		}
		chosen, named = append(chosen, found), true
		for _, clue := range found.clues {
			claimed[clue] = true
		}
		for _, other := range found.precedes {
			explained[other] = true
		}
	}
	return chosen
}

// Describe fills in a class that someone else chose, however weak its evidence.
func (c *Catalog) Describe(id string, facts evidence.Facts) (triage.Class, bool) {
	class := c.class(id)
	if class == nil {
		return triage.Class{}, false
	}
	d := newMatchContext(facts, c.indexes)
	c.rank(d)
	return weigh(d, class).describe(d, &triage.Report{}), true
}

// rank returns the findings that name a class, best first.
func (c *Catalog) rank(d *matchContext) []*finding {
	var findings []*finding
	for _, class := range c.classes {
		if found := weigh(d, class); found.decided || found.suffices(d.Kind) {
			d.fitting[class.ID] = found
			findings = append(findings, found)
		}
	}
	slices.SortStableFunc(findings, func(a, b *finding) int {
		return cmp.Or(trueLast(!a.decided, !b.decided), trueLast(a.shown == 0, b.shown == 0), cmp.Compare(a.doubt, b.doubt))
	})
	return findings
}

// trueLast compares for sorting.
func trueLast(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

func (f *finding) suffices(kind evidence.Kind) bool {
	switch kind {
	case evidence.Feature, evidence.Docs:
		return f.shown >= minForRequest
	case evidence.Question:
		if f.shown == 0 {
			return f.certainty() >= minForQuestion
		}
	}
	return f.certainty() >= minCertainty
}

// weigh applies each rule of a class once, however often its evidence is repeated.
func weigh(d *matchContext, class *class) *finding {
	found := &finding{class: class, doubt: 1}
	var bestInProse float64
	for _, rule := range class.rules {
		m, holds := rule.match(d)
		if !holds {
			continue
		}
		found.doubt *= 1 - m.weight
		found.decided = found.decided || rule.weight == 1
		switch {
		case !m.proseOnly && m.weight > found.shown:
			found.shown, found.rule, found.clues = m.weight, rule, m.clues
		case found.shown == 0 && (len(m.clues) > 0 || rule.weight == 1) && m.weight > bestInProse:
			bestInProse, found.rule, found.clues = m.weight, rule, m.clues
		}
		if m.builtOn != nil {
			found.precedes = append(found.precedes, m.builtOn)
		}
	}
	for _, other := range found.precedes {
		found.doubt = min(found.doubt, other.doubt/2)
	}
	return found
}
