package classifiers

import "slices"

// token is one word of a text.
type token struct {
	id wordID
	// denies marks a word that negates the phrase after it.
	denies bool
}

// searcher finds phrases in one text after another, reusing its memory.
type searcher struct {
	indexes []*phraseIndex
	tokens  []token
}

// inOutput returns the lists that have a phrase in a tool's output.
func (s *searcher) inOutput(text string) hits { return s.search(text, false) }

// inSentence is inOutput for people's words, where "no crash" reports no crash.
func (s *searcher) inSentence(text string) hits { return s.search(text, true) }

func (s *searcher) search(text string, heedDenial bool) hits {
	var found hits
	for _, index := range s.indexes {
		s.tokens = append(s.tokens[:0], token{id: startOfText})
		eachWord(text, func(word []byte) {
			s.tokens = append(s.tokens, token{index.words[string(word)], heedDenial && isDenial(word)})
		})
		for i := range s.tokens {
			if i == 0 || !s.tokens[i-1].denies {
				found = index.follow(0, s.tokens[i:], found)
			}
		}
	}
	for _, part := range found {
		if part.completes != nil && !slices.ContainsFunc(part.others, func(other *phraseList) bool { return !found.has(other) }) {
			found = found.plus(part.completes)
		}
	}
	return slices.DeleteFunc(found, func(list *phraseList) bool { return list.isPart })
}

func isDenial(word []byte) bool {
	switch string(word) {
	case "no", "not", "never", "without":
		return true
	}
	return false
}

// follow adds the phrases that go on from a node with the given words.
func (x *phraseIndex) follow(at nodeID, tokens []token, found hits) hits {
	for ; len(tokens) > 0 && tokens[0].id != 0; tokens = tokens[1:] {
		if at = x.edges[edge{at, tokens[0].id}]; at == 0 {
			break
		}
		found = found.plus(x.nodes[at].ends...)
		for _, afterGap := range x.nodes[at].afterGap {
			for skip := 1; skip <= longestGap+1 && skip < len(tokens); skip++ {
				found = x.follow(afterGap, tokens[skip:], found)
			}
		}
	}
	return found
}
