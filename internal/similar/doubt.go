package similar

import "slices"

// dropAmbiguousClaims withdraws all claims when they point to bugs that differ
// from each other, as when a crash without a trace follows two different crashes.
// Identical faults stand, since one report can hold two bugs.
func (s *search) dropAmbiguousClaims(found []comparison) {
	var doubtful []*comparison
	for i := range found {
		if c := &found[i]; c.claim.reason != "" && c.faults.strength < identical {
			doubtful = append(doubtful, c)
		}
	}
	for i, a := range doubtful {
		for _, b := range doubtful[:i] {
			if contradicts(a.other, b.other) || s.bestAgreement(a.other, b.other).strength == conflicting {
				for _, c := range doubtful {
					c.claim = claim{}
				}
				return
			}
		}
	}
}

// dropContestedClaims withdraws the claims that rest on an attribute which is
// known to have had another bug. Identical faults stand, and so does a wave.
func dropContestedClaims(found []comparison) {
	contested := slices.ContainsFunc(found, func(c comparison) bool {
		return c.sameResource && c.sameAttribute && (c.faults.strength == akin || c.faults.strength == conflicting)
	})
	for i := range found {
		if c := &found[i]; contested && c.sameAttribute && !c.sameWave && c.faults.strength < identical {
			c.claim = claim{}
		}
	}
}
