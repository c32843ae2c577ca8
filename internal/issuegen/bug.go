package issuegen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

type resource struct {
	// name is the whole type, and short is without the provider.
	name, short, service string
	attributes           []string
}

func (g *generator) inventResources(options Options) {
	names := slices.Clone(options.Resources)
	for len(options.Resources) == 0 && len(names) < min(1200, max(12, options.Count/25)) {
		name := "acme_" + pick(g.Rand, services...) + "_" + pick(g.Rand, nouns...)
		if slices.Contains(names, name) {
			name += "_" + pick(g.Rand, nouns...)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for rank, name := range names {
		r := &resource{name: name, attributes: []string{"name", "tags", "description"}}
		g.provider, r.short, _ = strings.Cut(name, "_")
		r.service, _, _ = strings.Cut(r.short, "_")
		// Popular resources are the large ones.
		for range 10 + 600/(rank+4) {
			r.attributes = append(r.attributes, pick(g.Rand, qualifiers...)+"_"+pick(g.Rand, settings...))
		}
		g.resources = append(g.resources, r)
	}
	g.popularity = rand.NewZipf(g.Rand, 1.1, 4, uint64(len(names)-1))
}

// symptom is how a bug shows itself.
type symptom int

const (
	request symptom = iota
	question
	// described bugs have no error to paste.
	described
	inconsistentResult
	inconsistentPlan
	perpetualDiff
	crash
	apiError
	refusedValue
	// denied and timedOut print the same words whatever their cause.
	denied
	timedOut
)

// symptomShares are in percent.
var symptomShares = []int{
	request: 34, question: 4, described: 14, inconsistentResult: 6, inconsistentPlan: 3, perpetualDiff: 11,
	crash: 4, apiError: 15, refusedValue: 4, denied: 2, timedOut: 3,
}

// change is how a value comes back altered.
type change int

const (
	letterCase change = iota
	emptyToNull
	nullToValue
	otherValue
	changes
)

// bug is a defect, a request or a question, which several people may report.
type bug struct {
	symptom   symptom
	resource  *resource
	attribute string
	change    change
	topic     []string
	// function and line locate a crash; code and message are the API's; literal is a refused value.
	function, code, message, literal string
	line                             int

	original int
	release  string
}

// identity is what makes two bugs one.
func (b *bug) identity() string {
	var detail string
	switch b.symptom {
	case inconsistentResult, inconsistentPlan, perpetualDiff:
		detail = fmt.Sprint(b.attribute, b.change)
	case crash:
		detail = fmt.Sprint(b.function, b.line)
	case apiError:
		detail = b.code + b.message
	case refusedValue:
		detail = b.attribute + b.literal
	default:
		detail = strings.Join(b.topic, " ")
	}
	return fmt.Sprint(b.symptom, b.resource.name, detail)
}

// pickBug decides what the next issue is about.
func (g *generator) pickBug(number int) *bug {
	var b *bug
	switch roll := g.Float64(); {
	case len(g.bugs) < 5 || roll < 0.78:
		b = g.inventBug(g.pickSymptom(), g.resources[g.popularity.Uint64()])
	case roll < 0.87:
		return g.recentBug(5)
	case roll < 0.93:
		return g.recentBug(300)
	default:
		b = g.lookAlike(g.recentBug(120))
	}
	if known, ok := g.known[b.identity()]; ok {
		return known
	}
	b.original, b.release = number, g.release(g.IntN(3))
	g.known[b.identity()], g.bugs = b, append(g.bugs, b)
	return b
}

// recentBug picks a bug whose age has about the given mean.
func (g *generator) recentBug(days float64) *bug {
	return g.bugs[len(g.bugs)-1-int(g.ExpFloat64()*days*g.perDay)%len(g.bugs)]
}

func (g *generator) pickSymptom() symptom {
	roll := g.IntN(100)
	for s, share := range symptomShares {
		if roll -= share; roll < 0 {
			return symptom(s)
		}
	}
	return described
}

func (g *generator) inventBug(s symptom, r *resource) *bug {
	b := &bug{symptom: s, resource: r, attribute: pick(g.Rand, r.attributes...), change: change(g.IntN(int(changes)))}
	for range 5 {
		b.topic = append(b.topic, g.topicWord())
	}
	switch s {
	case request:
		b.attribute = b.topic[0] + "_" + b.topic[1]
	case crash:
		whole := "resource" + camel(r.short)
		b.function = pick(g.Rand, whole+"Read", whole+"Create", "expand"+camel(r.short+"_"+b.attribute), "flatten"+camel(r.short+"_"+b.attribute))
		b.line = 80 + g.IntN(900)
	case apiError:
		b.code = pick(g.Rand, "BadRequest", "InvalidParameter", "Conflict", camel(b.topic[0])+"NotAllowed")
		b.message = fmt.Sprintf("The %s cannot be combined with %s while the %s is %s.", g.phrase(b.topic, 2), g.topicWord(), g.word(), g.word())
	case refusedValue:
		b.literal = fmt.Sprintf("%s%d.x", b.topic[0], 8+g.IntN(12))
	default:
	}
	return b
}

// lookAlike is a different bug with the same resource and symptom as another, and
// more in common besides.
func (g *generator) lookAlike(model *bug) *bug {
	b := g.inventBug(model.symptom, model.resource)
	copy(b.topic[3:], model.topic)
	switch {
	case b.symptom == refusedValue:
		b.attribute, b.literal = model.attribute, fmt.Sprintf("%s%d.x", model.topic[0], 20+g.IntN(12))
	case b.symptom == apiError:
		b.code = model.code
	case b.symptom != request && g.chance(0.5):
		b.attribute = model.attribute
	default:
		b.change = model.change
	}
	return b
}
