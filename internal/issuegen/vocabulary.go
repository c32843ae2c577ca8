package issuegen

import (
	"math/rand/v2"
	"strings"
)

var (
	services = strings.Fields(`compute network storage dns vault sql queue cache mail search monitor backup
		identity gateway registry stream batch edge ledger media`)
	nouns = strings.Fields(`cluster instance rule policy zone record bucket key secret database user role group pool
		endpoint certificate route subnet disk snapshot topic alert profile account domain schedule job link
		listener volume image template channel replica table index function peering binding quota`)
	qualifiers = strings.Fields(`default primary public private managed custom minimum maximum allowed source target
		internal external retention encryption logging access network backup scaling idle health admin client`)
	settings = strings.Fields(`mode type name id size count tier period level format version enabled range limit timeout
		protocol address prefix priority class`)
	everydayWords = strings.Fields(`apply plan state value change create update module configuration delete upgrade
		portal setting block argument attribute pipeline environment existing second first empty default manual remove
		import output variable deploy production region project documentation example field option api list string
		replace refresh destroy drift missing wrong invalid null order case team release console command workspace`)
	glue      = strings.Fields(`the the the a a to to of in is it and when we I that with for on but not after this our`)
	syllables = strings.Fields(`ba be bo da di do fa fi ga go ka ke ko la li lo ma mi mo na ni no pa pi po ra ri ro ta ti to va vi za zo`)
)

const rareWords = 12000

// vocabulary is a language whose common words are English and whose rare ones are invented.
type vocabulary struct {
	words     []string
	frequency *rand.Zipf
}

func newVocabulary(r *rand.Rand) vocabulary {
	var words []string
	for _, list := range [][]string{everydayWords, nouns, qualifiers, settings, services} {
		words = append(words, list...)
	}
	for range rareWords {
		words = append(words, pick(r, syllables...)+pick(r, syllables...)+pick(r, syllables...)+pick(r, "n", "x", "k", "m", "t"))
	}
	return vocabulary{words: words, frequency: rand.NewZipf(r, 1.3, 12, uint64(len(words)-1))}
}

func (v vocabulary) word() string { return v.words[v.frequency.Uint64()] }

// topicWord is a word that could name a bug's subject: seldom the commonest.
func (g *generator) topicWord() string {
	return g.words[min(len(g.words)-1, len(everydayWords)+int(g.frequency.Uint64())*(1+g.IntN(3)))]
}

// prose is sentences that now and then touch on a topic.
func (g *generator) prose(sentences int, topic []string) string {
	var text strings.Builder
	for s := range sentences {
		if s > 0 {
			text.WriteString(" ")
		}
		text.WriteString(pick(g.Rand, "The", "We", "After", "It", "When", "Our"))
		for range 8 + g.IntN(12) {
			text.WriteString(" ")
			switch roll := g.Float64(); {
			case roll < 0.5:
				text.WriteString(pick(g.Rand, glue...))
			case roll < 0.6 && len(topic) > 0:
				text.WriteString(pick(g.Rand, topic...))
			default:
				text.WriteString(g.word())
			}
		}
		text.WriteString(".")
	}
	return text.String()
}

// phrase is some of a topic's words, in any order.
func (g *generator) phrase(topic []string, length int) string {
	var words []string
	for _, i := range g.Perm(len(topic))[:length] {
		words = append(words, topic[i])
	}
	return strings.Join(words, " ")
}

// camel turns rule_set into RuleSet.
func camel(name string) string {
	var out strings.Builder
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || r == ' ' }) {
		out.WriteString(strings.ToUpper(part[:1]) + part[1:])
	}
	return out.String()
}
