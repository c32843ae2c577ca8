package similar

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// These bound the work of a query, whatever the size of the repository.
const (
	// perKey is how many of a fact's newest entries are compared. Its
	// oldest entry, the likely original, is compared too.
	perKey = 12
	// perWord and perQuery bound the postings read, rarest word first.
	perWord  = 400
	perQuery = 3000
	// byWords is how many entries are compared for their words alone.
	byWords = 25
)

const (
	// unseenIssues pads a small repository, where any word would look common.
	unseenIssues = 30
	// maxRarity keeps one typing error from outweighing the rest of an issue in a
	// large repository. It is that of a word in one issue of a thousand.
	maxRarity = 7
)

// search is one query, under the index's read lock.
type search struct {
	*Index
	subject *entry
	// now is the moment of triage, and cutoff the position before which issues count.
	now    moment
	cutoff position
	issues int
	// rarities caches rarity.
	rarities map[term]float64
	// length is that of the subject's weighted words.
	length float64
	// nodes holds the issues that walks along duplicate marks have reached, and walks counts those.
	nodes map[int]*node
	walks int
}

func (x *Index) newSearch(subject *entry, now moment) *search {
	s := &search{Index: x, subject: subject, now: now, cutoff: subject.position, rarities: make(map[term]float64, 1024), nodes: map[int]*node{}}
	if subject.issue == 0 || subject.at > now {
		s.cutoff = position{at: now, issue: math.MaxInt}
	}
	s.issues = s.count(everyIssue)
	s.length = s.lengthOf(subject.words)
	return s
}

// count is the number of earlier entries under a key.
func (s *search) count(key term) int {
	return len(s.postings.before(key, s.cutoff))
}

// rarity is a term's inverse document frequency among earlier issues.
func (s *search) rarity(t term) float64 {
	rarity, ok := s.rarities[t]
	if !ok {
		rarity = min(maxRarity, math.Log(float64(s.issues+unseenIssues)/float64(max(s.count(t), 1)+1)))
		s.rarities[t] = rarity
	}
	return rarity
}

// earlier reports an issue that the subject may be pointed to.
func (s *search) earlier(number int) bool {
	t, ok := s.threads[number]
	return ok && (number < s.subject.issue || s.subject.issue == 0) && t.opened <= s.cutoff.at
}

// candidates returns the entries worth comparing, oldest first.
func (s *search) candidates() []*entry {
	slots := s.sharingWords()
	for _, key := range s.subject.factKeys() {
		list := s.postings.before(key, s.cutoff)
		slots = append(slots, first(list, 1)...)
		slots = append(slots, last(list, perKey)...)
		// When an issue is triaged again, earlier threads may have gained comments.
		since := s.postings.between(key, s.cutoff.at, position{at: s.now, issue: math.MaxInt})
		slots = append(slots, first(since, perKey)...)
	}
	for _, number := range s.subject.mentions {
		if s.earlier(number) {
			slots = append(slots, s.threads[number].slots[0])
		}
	}
	slices.Sort(slots)
	var entries []*entry
	for _, slot := range slices.Compact(slots) {
		if e := s.postings.entries[slot]; s.earlier(e.issue) {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b *entry) int { return a.compare(b.position) })
	return entries
}

// scoreBuffers hold a zero for each slot. Allocating one for each query would cost time in
// proportion to the index.
var scoreBuffers = sync.Pool{New: func() any { return new([]float32) }}

// sharingWords returns the entries that have most of the subject's rare words.
func (s *search) sharingWords() []slot {
	type word struct {
		term           term
		rarity, weight float64
	}
	words := make([]word, len(s.subject.words.terms))
	for i, t := range s.subject.words.terms {
		words[i] = word{t, s.rarity(t), float64(s.subject.words.weights[i])}
	}
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(b.rarity, a.rarity) })

	buffer := scoreBuffers.Get().(*[]float32)
	if len(*buffer) < len(s.postings.entries) {
		*buffer = make([]float32, 2*len(s.postings.entries))
	}
	scores := *buffer
	scored := make([]slot, 0, perQuery)
	defer func() {
		for _, slot := range scored {
			scores[slot] = 0
		}
		scoreBuffers.Put(buffer)
	}()
	budget := perQuery
	for _, w := range words {
		if budget == 0 {
			break
		}
		list := last(s.postings.before(w.term, s.cutoff), min(perWord, budget))
		budget -= len(list)
		for _, slot := range list {
			if scores[slot] == 0 {
				scored = append(scored, slot)
			}
			scores[slot] += float32(w.weight * w.rarity * w.rarity)
		}
	}
	return leading(scored, byWords, func(a, b slot) int {
		if scores[a] != scores[b] {
			return cmp.Compare(scores[b], scores[a])
		}
		return s.postings.compare(b, a)
	})
}

// leading returns the slots that would come first in an order, without sorting the rest.
func leading(slots []slot, limit int, order func(a, b slot) int) []slot {
	best := make([]slot, 0, limit+1)
	// Newer entries win ties and tend to come last, so going backward displaces fewer.
	for _, s := range slices.Backward(slots) {
		if len(best) < limit || order(s, best[limit-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, s, order)
			best = first(slices.Insert(best, at, s), limit)
		}
	}
	return best
}
