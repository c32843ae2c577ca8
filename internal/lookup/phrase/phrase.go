// Package phrase compares a request's words with a provider's names and docs, however each
// is spelt: "Event hub" and eventhub, ttlPolicy and ttl_policy, "TLS 1.3" and TLS1_3.
package phrase

import (
	"regexp"
	"strings"

	"github.com/kljensen/snowball/english"
)

// Word is one word of a phrase.
type Word struct {
	// Text is in lower case.
	Text string
	stem string
	// capitals marks a word that may be an acronym.
	capitals bool
}

// Phrase is a run of words.
type Phrase []Word

// word matches a number with its dots, or letters up to the next capital.
var word = regexp.MustCompile(`\d+(?:[._]\d+)*|[A-Z]+[a-z]*|[a-z]+`)

// abbreviations are those that names commonly use for a word in prose, by its stem.
var abbreviations = map[string]string{
	"authent": "auth", "certif": "cert", "configur": "config", "databas": "db", "environ": "env",
	"maximum": "max", "minimum": "min", "repositori": "repo", "applic": "app", "administr": "admin", "automat": "auto", //nolint:misspell // These are stems.
}

// spelledOut writes out punctuation that no identifier can hold.
var spelledOut = strings.NewReplacer(".NET", " dotnet", ".Net", " dotnet")

// Of splits a text or a name into words.
func Of(text string) Phrase {
	var p Phrase
	for _, found := range word.FindAllString(spelledOut.Replace(text), -1) {
		w := Word{Text: strings.ToLower(found), capitals: found == strings.ToUpper(found)}
		if w.stem = english.Stem(w.Text, true); w.IsNumber() {
			w.stem = strings.TrimSuffix(strings.ReplaceAll(found, "_", "."), ".0")
		} else if short, ok := abbreviations[w.stem]; ok {
			w.stem = short
		}
		p = append(p, w)
	}
	return p
}

// IsNumber reports a number or a version.
func (w Word) IsNumber() bool { return w.Text[0] <= '9' }

// maxJoined is the most words that another spelling runs together, or takes the initials of.
const maxJoined = 4

// joined runs words together, as a name without underscores does.
func (p Phrase) joined() string {
	var text string
	for _, w := range p[:len(p)-1] {
		text += w.Text
	}
	return text + p[len(p)-1].stem
}

// Set holds the words of some phrases, for looking others up.
type Set map[string]bool

// SetOf returns the words of some texts.
func SetOf(texts ...string) Set {
	s := Set{}
	for _, text := range texts {
		p := Of(text)
		for i, w := range p {
			s[w.stem] = true
			if i > 0 && !w.IsNumber() {
				s[p[i-1:i+1].joined()] = true
			}
		}
	}
	return s
}

// SetOfNames is SetOf with the names' acronyms, which in a long text would match by chance.
func SetOfNames(names ...string) Set {
	s := SetOf(names...)
	for _, name := range names {
		p := Of(name)
		for i := range p {
			initials := ""
			for n, w := range p[i:min(len(p), i+maxJoined)] {
				if initials += strings.ToUpper(w.Text[:1]); n > 0 {
					s[initials] = true
				}
			}
		}
	}
	return s
}

// In says of each word whether one of some sets has it, alone or run together with its neighbours.
func (p Phrase) In(sets ...Set) []bool {
	found := make([]bool, len(p))
	for _, s := range sets {
		for i, w := range p {
			found[i] = found[i] || s[w.stem] || w.capitals && !w.IsNumber() && s[strings.ToUpper(w.Text)]
			for end := i + 2; end <= min(len(p), i+maxJoined) && !p[end-1].IsNumber(); end++ {
				if s[p[i:end].joined()] {
					for j := i; j < end; j++ {
						found[j] = true
					}
				}
			}
		}
	}
	return found
}

// Topic is a phrase of which only some words tell what it is about.
type Topic struct {
	words       Phrase
	significant []bool
}

// TopicOf makes a topic of a text, in which the words that isFiller accepts tell nothing.
func TopicOf(text string, isFiller func(word string) bool) Topic {
	t := Topic{words: Of(text)}
	for _, w := range t.words {
		t.significant = append(t.significant, !isFiller(w.Text) && (len(w.Text) > 1 || w.IsNumber()))
	}
	return t
}

// Without returns the topic less the words that some sets have. Its Len is zero if they cover it.
func (t Topic) Without(sets ...Set) Topic {
	rest := Topic{words: t.words, significant: t.words.In(sets...)}
	for i, found := range rest.significant {
		rest.significant[i] = t.significant[i] && !found
	}
	return rest
}

// Words lists the significant words, each once.
func (t Topic) Words() Phrase {
	var words Phrase
	seen := map[string]bool{}
	for i, w := range t.words {
		if t.significant[i] && !seen[w.stem] {
			words, seen[w.stem] = append(words, w), true
		}
	}
	return words
}

// Len counts the significant words.
func (t Topic) Len() int { return len(t.Words()) }

// Shared counts the significant words that some sets have.
func (t Topic) Shared(sets ...Set) int { return t.Len() - t.Without(sets...).Len() }
