package similar

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// These bound the work of a query, whatever the size of the repository.
const (
	// perSignature is how many of a signature's newest entries are compared. Its
	// oldest entry, the likely original, is compared too.
	perSignature = 12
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
	// now is the moment of triage, and horizon the position before which issues count.
	now     moment
	horizon position
	issues  int
	// rarities caches rarity; length is that of the subject's weighted words.
	rarities map[term]float64
	length   float64
}

func (x *Index) newSearch(subject *entry, now moment) *search {
	s := &search{Index: x, subject: subject, now: now, horizon: subject.position, rarities: make(map[term]float64, 1024)}
	if subject.issue == 0 || subject.at > now {
		s.horizon = position{at: now, issue: math.MaxInt}
	}
	s.issues = s.count(everyIssue)
	s.length = s.lengthOf(subject.words)
	return s
}

// count is the number of earlier entries under a key.
func (s *search) count(key term) int {
	return len(s.postings.before(key, s.horizon))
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
	return ok && (number < s.subject.issue || s.subject.issue == 0) && t.opened <= s.horizon.at
}

// candidates returns the entries worth comparing, oldest first.
func (s *search) candidates() []*entry {
	slots := s.sharingWords()
	for _, key := range s.subject.signatures() {
		list := s.postings.before(key, s.horizon)
		slots = append(slots, first(list, 1)...)
		slots = append(slots, last(list, perSignature)...)
		// When an issue is triaged again, earlier threads may have gained comments.
		since := s.postings.between(key, s.horizon.at, position{at: s.now, issue: math.MaxInt})
		slots = append(slots, first(since, perSignature)...)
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

// sharingWords returns the entries that have most of the subject's rare words.
func (s *search) sharingWords() []slot {
	words := s.subject.words
	order := make([]int, len(words.terms))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.rarity(words.terms[b]), s.rarity(words.terms[a])) })

	scores := map[slot]float64{}
	budget := perQuery
	for _, i := range order {
		list := last(s.postings.before(words.terms[i], s.horizon), min(perWord, budget))
		budget -= len(list)
		rarity := s.rarity(words.terms[i])
		for _, slot := range list {
			scores[slot] += float64(words.weights[i]) * rarity * rarity
		}
	}
	if len(scores) <= byWords {
		return slices.Collect(maps.Keys(scores))
	}

	floor := slices.Sorted(maps.Values(scores))[len(scores)-byWords]
	maps.DeleteFunc(scores, func(_ slot, score float64) bool { return score < floor })
	return first(slices.SortedFunc(maps.Keys(scores), func(a, b slot) int {
		if scores[a] != scores[b] {
			return cmp.Compare(scores[b], scores[a])
		}
		return s.postings.entries[b].compare(s.postings.entries[a].position)
	}), byWords)
}

func last[T any](list []T, limit int) []T {
	return list[max(0, len(list)-limit):]
}
