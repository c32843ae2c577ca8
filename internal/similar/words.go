package similar

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/kljensen/snowball/english"
)

// fillerWords occur in any report, whatever its subject. A large repository's
// statistics would discount them anyway; a small one's cannot.
var fillerWords = setOfNames(strings.Fields(`
	ability able actual actually add added adding allow already also always another anything appear appears
	apply argument ask attribute back behavior behaviour bug cannot could currently dear describe description
	didn doesn don done either else enhancement error errors even ever expect expected fail failed failing fails
	feature following get gets getting give given gives go goes got great happen happens hashicorp hello help hi
	however http https instead isn issue issues kindly know let like look looks make makes many may maybe might
	much must need needed needs new nice none one opentofu option options parameter please possible problem
	property provider providers really report reported request resource resources run running runs say says see
	seem seems shouldn show shows since something specify specifying still support supported supports sure take
	terraform tf thank thanks thing things think though tofu tried try trying us use used uses using ve version
	versions via want wants way well within without won work worked working works would wouldn yes yet`))

// maxCachedWords bounds a lexicon at about a megabyte.
const maxCachedWords = 60_000

// lexicon turns words into terms. It caches them because stemming would
// otherwise be most of the cost of indexing.
type lexicon struct {
	mu    sync.Mutex
	stems map[term]term
}

// stem returns a word's stem, or zero for a stop word, a filler word or a number.
func (l *lexicon) stem(word string) term {
	key := termOf(word)
	l.mu.Lock()
	defer l.mu.Unlock()
	stem, ok := l.stems[key]
	if ok {
		return stem
	}
	// The number of "python3" or "v2" is read apart. That of "s3" or "ipv6" is part of the name.
	if name := strings.TrimRight(word, digits); len(name) > 3 || name == "v" {
		word = name
	}
	if isWord(word) && !fillerWords.has(termOf(word)) && !english.IsStopWord(word) {
		stem = termOf(english.Stem(word, true))
	}
	if l.stems == nil || len(l.stems) >= maxCachedWords {
		l.stems = map[term]term{}
	}
	l.stems[key] = stem
	return stem
}

// isWord accepts "ipv6" and "sha256", but not numbers and generated names.
func isWord(word string) bool {
	count := 0
	for _, r := range word {
		if unicode.IsDigit(r) {
			count++
		}
	}
	return len(word) > 1 && len(word) <= 40 && count <= 3 && count < len(word) && !unicode.IsDigit(rune(word[0]))
}

// split returns the first words of a text in lower case. It takes identifiers
// apart, so that `dns_config` meets "DNS config" and dnsConfig, and blanks stock phrases.
func split(text string, limit int) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(words) >= limit {
			break
		}
		words = appendCamelCase(words, word)
	}
	blankStockPhrases(words)
	return words
}

// appendCamelCase takes an API's field name apart. A product's, such as BigQuery,
// starts with a capital and has two parts, and stays whole.
func appendCamelCase(words []string, word string) []string {
	whole, start := len(words), 0
	for i := 2; i < len(word)-1; i++ {
		if isLower(word[i-1]) && 'A' <= word[i] && word[i] <= 'Z' && isLower(word[i+1]) {
			words, start = append(words, strings.ToLower(word[start:i])), i
		}
	}
	if len(words) == whole+1 && !isLower(word[0]) {
		words, start = words[:whole], 0
	}
	return append(words, strings.ToLower(word[start:]))
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// terms returns the stems of the first words of a text.
func (l *lexicon) terms(text string, limit int) []term {
	var terms []term
	for _, word := range split(text, limit) {
		if stem := l.stem(word); stem != 0 {
			terms = append(terms, stem)
		}
	}
	return terms
}

// compounds joins neighbouring words, so that "event hub" meets "eventhub" and
// a shared phrase counts for more than its words.
func (l *lexicon) compounds(text string) []term {
	var terms []term
	words := split(text, maxTitleWords)
	for i := 1; i < len(words); i++ {
		if l.stem(words[i-1]) != 0 && l.stem(words[i]) != 0 {
			terms = append(terms, l.stem(words[i-1]+words[i]))
		}
	}
	return terms
}

// bag collects an issue's terms with their weights.
type bag map[term]weight

// weight says how prominent a term is in its issue.
type weight uint8

const (
	faint     weight = 1
	ordinary  weight = 2
	repeated  weight = 3
	prominent weight = 5
)

func (b bag) add(w weight, terms ...term) {
	for _, t := range terms {
		if w == ordinary && b[t] == ordinary {
			b[t] = repeated
		} else if t != 0 {
			b[t] = max(b[t], w)
		}
	}
}

// maxTerms bounds what one issue costs, in memory and in each comparison.
const maxTerms = 128

// vector is a bag in compact form.
type vector struct {
	terms   termSet
	weights []weight
}

// vector keeps the heaviest terms. Ties go by hash, so that two long issues keep
// the same ones.
func (b bag) vector() vector {
	terms := make([]term, 0, len(b))
	for t := range b {
		terms = append(terms, t)
	}
	if len(terms) > maxTerms {
		slices.SortFunc(terms, func(x, y term) int { return cmp.Or(cmp.Compare(b[y], b[x]), cmp.Compare(x, y)) })
		terms = terms[:maxTerms]
	}
	v := vector{terms: setOf(terms...), weights: make([]weight, len(terms))}
	for i, t := range v.terms {
		v.weights[i] = b[t]
	}
	return v
}
