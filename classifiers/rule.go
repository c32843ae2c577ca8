package classifiers

// rule is a Rule that is ready to apply.
type rule struct {
	condition
	// weight is from 0 to 1.
	weight float64
	reason string
}

// match is how a rule holds in one issue.
type match struct {
	weight    float64
	proseOnly bool
	// clues are the most trusted of those that the rule points to.
	clues []*clue
	// builtOn is the finding that the rule's class condition met.
	builtOn *finding
}

func (r *rule) match(d *matchContext) (m match, holds bool) {
	if !r.holdsInIssue(d) {
		return m, false
	}
	for _, id := range r.Class {
		if m.builtOn = d.fitting[id]; m.builtOn != nil {
			break
		}
	}
	candidates := d.clues
	switch {
	case len(r.Class) > 0 && m.builtOn == nil:
		return m, false
	case r.Overlap != nil:
		candidates = r.Overlap.find(d.Facts)
	case r.pointsToClue():
	case m.builtOn != nil && len(m.builtOn.clues) > 0:
		candidates = m.builtOn.clues
	default:
		return r.matchIssue(d, m)
	}
	for _, candidate := range candidates {
		if (len(m.clues) == 0 || candidate.trust >= m.clues[0].trust) && r.holdsFor(d, candidate) {
			if len(m.clues) > 0 && candidate.trust > m.clues[0].trust {
				m.clues = nil
			}
			m.clues = append(m.clues, candidate)
		}
	}
	if len(m.clues) == 0 {
		return m, false
	}
	m.weight, m.proseOnly = r.weight*m.clues[0].trust, m.clues[0].proseOnly
	return m, true
}

// matchIssue weighs a rule that points to no clue. Words count once in the title
// and once below it.
func (r *rule) matchIssue(d *matchContext, m match) (match, bool) {
	m.weight, m.proseOnly = r.weight, m.builtOn == nil || m.builtOn.shown == 0
	if r.words != nil {
		doubt := 1.0
		if d.title.has(r.words) {
			doubt *= 1 - r.weight
		}
		if d.prose.has(r.words) {
			doubt *= 1 - r.weight*trustProse
		}
		m.weight = 1 - doubt
	}
	return m, r.holdsFor(d, &clue{})
}
