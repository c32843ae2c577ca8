package similar

import "math"

// Shares of a text, as coverage measures them.
const (
	// allWords leaves room for a name that was not masked.
	allWords  = 0.85
	mostWords = 0.6
	someWords = 0.4
)

// wording is the cosine of two issues' words, weighted by prominence and rarity.
func (s *search) wording(other *entry) float64 {
	a, b := s.subject.words, other.words
	var product float64
	for i, j := 0, 0; i < len(a.terms) && j < len(b.terms); {
		switch {
		case a.terms[i] < b.terms[j]:
			i++
		case a.terms[i] > b.terms[j]:
			j++
		default:
			rarity := s.rarity(a.terms[i])
			product += float64(a.weights[i]) * float64(b.weights[j]) * rarity * rarity
			i, j = i+1, j+1
		}
	}
	if product == 0 {
		return 0
	}
	return product / (s.length * s.lengthOf(b))
}

func (s *search) lengthOf(v vector) float64 {
	var sum float64
	for i, t := range v.terms {
		value := float64(v.weights[i]) * s.rarity(t)
		sum += value * value
	}
	return math.Sqrt(sum)
}

// coverage is the share of some terms, by rarity, that occur among others.
func (s *search) coverage(terms termSet, among ...termSet) float64 {
	var found, all float64
	for _, t := range terms {
		rarity := s.rarity(t)
		all += rarity * rarity
		if anyHas(among, t) {
			found += rarity * rarity
		}
	}
	if all == 0 {
		return 0
	}
	return found / all
}

// topicMatch compares what two titles are about, beyond their resources.
type topicMatch struct {
	// ours is the share of the subject's topic that the other issue holds anywhere, and theirs the reverse.
	ours, theirs float64
	// shared counts the words in both topics, and plain those that are no part of an argument's name.
	shared, plain int
}

func (s *search) matchTopics(other *entry) topicMatch {
	ours, theirs := s.subject.topic.without(other.resourceWords), other.topic.without(s.subject.resourceWords)
	shared := ours.without(ours.without(theirs))
	return topicMatch{
		ours: s.coverage(ours, other.words.terms), theirs: s.coverage(theirs, s.subject.words.terms),
		shared: len(shared), plain: len(shared.without(s.subject.argumentWords, other.argumentWords)),
	}
}

func (t topicMatch) atLeast(share float64) bool { return min(t.ours, t.theirs) >= share }

// sharesWords reports that two issues share some number of words beyond a resource's name,
// which alone can make two terse reports look the same.
func (s *search) sharesWords(other *entry, count int) bool {
	for _, t := range s.subject.words.terms {
		if other.words.terms.has(t) && !s.subject.resourceWords.has(t) {
			if count--; count == 0 {
				return true
			}
		}
	}
	return false
}
