package classifiers

import "slices"

// hits is a set of phrase lists, one bit each: those that have a phrase in some text.
type hits []uint64

func (h hits) has(list *phraseList) bool {
	return list.number/64 < len(h) && h[list.number/64]&(1<<(list.number%64)) != 0
}

func (h hits) union(other hits) hits {
	if h == nil {
		return slices.Clone(other)
	}
	for i, bits := range other {
		h[i] |= bits
	}
	return h
}

// searcher finds phrases in one text after another, reusing its memory.
type searcher struct {
	indexes []*phraseIndex
	words   []wordID
	// denied holds, for each word, whether the one before it negates it.
	denied []bool

	found hits
	// begun holds the first parts found of phrases with several.
	begun []*phraseList
	// whole reports that something other than a part was found.
	whole bool
	// toldFailure reports that the last text had a word for a failure.
	toldFailure bool
}

func newSearcher(indexes []*phraseIndex) *searcher {
	return &searcher{indexes: indexes, found: make(hits, indexes[len(indexes)-1].lists/64+1)}
}

// inOutput returns the lists that have a phrase in a tool's output, or nil.
func (s *searcher) inOutput(text string) hits { return s.search(text, false) }

// inSentence is inOutput for people's words, where "no crash" reports no crash.
func (s *searcher) inSentence(text string) hits { return s.search(text, true) }

func (s *searcher) search(text string, heedDenial bool) hits {
	clear(s.found)
	s.begun, s.whole, s.toldFailure = s.begun[:0], false, false
	for _, index := range s.indexes {
		s.words, s.denied = append(s.words[:0], startOfText), append(s.denied[:0], false, false)
		eachWord(text, func(word []byte) {
			s.words = append(s.words, index.words[string(word)])
			s.denied = append(s.denied, heedDenial && (isDenial(word) || s.denied[len(s.denied)-1] && carriesDenial(word)))
			s.toldFailure = s.toldFailure || isFailure(word)
		})
		for i := range s.words {
			if !s.denied[i] && s.words[i] != 0 {
				s.follow(index, 0, s.words[i:])
			}
		}
	}
	for _, part := range s.begun {
		if !slices.ContainsFunc(part.others, func(other *phraseList) bool { return !s.found.has(other) }) {
			s.note(part.completes)
		}
	}
	if !s.whole {
		return nil
	}
	return slices.Clone(s.found)
}

func isDenial(word []byte) bool {
	switch string(word) {
	case "no", "not", "never", "without", "nothing", "nor", "neither":
		return true
	}
	return false
}

// carriesDenial reports a word that a denial reaches over: "no terraform diff", "no longer crashes",
// "does not cause a replacement".
func carriesDenial(word []byte) bool {
	switch string(word) {
	case "terraform", "any", "longer", "caus", "trigger", "produc":
		return true
	}
	return false
}

// isFailure takes a word in its plain form.
func isFailure(word []byte) bool {
	switch string(word) {
	case "error", "fail", "exception", "crash", "break", "not", "reject", "refus", "deny", "throw", "complain", "say", "messag":
		return true
	}
	return false
}

// follow notes the phrases that go on from a node with the given words.
func (s *searcher) follow(index *phraseIndex, at nodeID, words []wordID) {
	for ; len(words) > 0 && index.nodes[at].onward.mayHave(words[0]); words = words[1:] {
		if at = index.edges[edge{at, words[0]}]; at == 0 {
			return
		}
		for _, list := range index.nodes[at].ends {
			s.note(list)
		}
		if gaps := index.nodes[at].afterGap; len(gaps) > 0 {
			s.followGaps(index, gaps, words)
		}
	}
}

// followGaps goes on after the first of the words, skipping a few.
func (s *searcher) followGaps(index *phraseIndex, gaps []nodeID, words []wordID) {
	denied := s.denied[len(s.words)-len(words):]
	for skip := 1; skip <= longestGap+1 && skip < len(words); skip++ {
		// A denial inside the gap ends the phrase. One before the gap is part of it.
		if words[skip] == 0 || denied[skip] && !denied[1] {
			continue
		}
		for _, afterGap := range gaps {
			if index.nodes[afterGap].onward.mayHave(words[skip]) {
				s.follow(index, afterGap, words[skip:])
			}
		}
	}
}

func (s *searcher) note(list *phraseList) {
	if s.found.has(list) {
		return
	}
	s.found[list.number/64] |= 1 << (list.number % 64)
	s.whole = s.whole || !list.isPart
	if list.completes != nil {
		s.begun = append(s.begun, list)
	}
}
