package eval

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tftriage/tftriage/internal/rule"
)

// Tally counts claims by verdict.
type Tally struct {
	Claims   int `json:"claims"`
	Right    int `json:"right"`
	Wrong    int `json:"wrong"`
	Unjudged int `json:"unjudged"`
}

func (t *Tally) add(claim Claim) {
	t.Claims++
	switch claim.Verdict {
	case Right:
		t.Right++
	case Wrong:
		t.Wrong++
	default:
		t.Unjudged++
	}
}

// Score measures one rule's claims of one kind, or with no Rule all claims of that kind.
type Score struct {
	Kind Kind   `json:"kind"`
	Rule string `json:"rule,omitempty"`
	Tally
	// Precision is nil if no claim could be judged.
	Precision *Precision `json:"precision"`
	// Answerable counts the cases whose answer of this kind is recorded, and Covered those
	// of them that got a right claim. Coverage is their ratio, or nil.
	Covered    int      `json:"covered"`
	Answerable int      `json:"answerable"`
	Coverage   *float64 `json:"coverage"`
}

// Precision is the share of the judged claims that were right, with its 95% Wilson interval.
type Precision struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// FilingScore counts the claims of fixes and requests in the cases of one filing.
type FilingScore struct {
	Filing Filing `json:"filing"`
	Cases  int    `json:"cases"`
	Tally
}

// wilson returns the Wilson score interval, which unlike the normal approximation holds for
// few claims and at 0% or 100%.
func wilson(right, wrong int) *Precision {
	if right+wrong == 0 {
		return nil
	}
	const z = 1.959964
	n := float64(right + wrong)
	p := float64(right) / n
	centre, spread, scale := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n)), 1+z*z/n
	return &Precision{Value: rounded(p), Low: rounded(max(0, centre-spread) / scale), High: rounded((centre + spread) / scale)}
}

func rounded(share float64) float64 { return math.Round(share*1e4) / 1e4 }

// row names a Score.
type row struct {
	kind Kind
	rule string
}

// score adds up the cases.
func (r *Result) score(off []string) {
	scores, answerable := map[row]*Score{}, map[Kind]int{}
	at := func(key row) *Score {
		if scores[key] == nil {
			scores[key] = &Score{Kind: key.kind, Rule: key.rule}
		}
		return scores[key]
	}
	for _, c := range r.Cases {
		for kind := range c.Answers {
			answerable[kind]++
			at(row{kind: kind})
		}
		covered := map[row]bool{}
		for _, claim := range c.Claims {
			for _, key := range []row{{kind: claim.Kind}, {claim.Kind, claim.Rule}} {
				at(key).add(claim)
				if claim.Verdict == Right && c.Answers[claim.Kind] != "" && !covered[key] {
					at(key).Covered++
					covered[key] = true
				}
			}
		}
	}
	r.Kinds, r.Rules = []Score{}, []Score{}
	for _, s := range slices.SortedFunc(maps.Values(scores), compareScores) {
		s.Precision, s.Answerable = wilson(s.Right, s.Wrong), answerable[s.Kind]
		if s.Answerable > 0 {
			s.Coverage = new(rounded(float64(s.Covered) / float64(s.Answerable)))
		}
		if s.Rule == "" {
			r.Kinds = append(r.Kinds, *s)
		} else {
			r.Rules = append(r.Rules, *s)
		}
	}
	r.scoreFilings()
	r.listSilent(off)
}

func compareScores(a, b *Score) int {
	return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), cmp.Compare(a.Rule, b.Rule))
}

func (r *Result) scoreFilings() {
	for _, filing := range filings {
		score := FilingScore{Filing: filing}
		for _, c := range r.Cases {
			if c.Filing != filing {
				continue
			}
			score.Cases++
			for _, claim := range c.Claims {
				if claim.Kind == Fix || claim.Kind == Request {
					score.add(claim)
				}
			}
		}
		r.Filings = append(r.Filings, score)
	}
}

// listSilent names the rules that have no row.
func (r *Result) listSilent(off []string) {
	r.Unused, r.Off = []string{}, []string{}
	for _, known := range rule.All() {
		if slices.Contains(off, known.ID) {
			r.Off = append(r.Off, known.ID)
		} else if !rule.IsBacklogOnly(known.ID) && !slices.ContainsFunc(r.Rules, func(s Score) bool { return s.Rule == known.ID }) {
			r.Unused = append(r.Unused, known.ID)
		}
	}
	slices.Sort(r.Unused)
	slices.Sort(r.Off)
}
