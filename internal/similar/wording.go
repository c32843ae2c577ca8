package similar

import (
	"math"
	"slices"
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
func (s *search) coverage(terms, among termSet) float64 {
	var found, all float64
	for _, t := range terms {
		rarity := s.rarity(t)
		all += rarity * rarity
		if among.has(t) {
			found += rarity * rarity
		}
	}
	if all == 0 {
		return 0
	}
	return found / all
}

// A word is distinctive while fewIssues hold it, or one in rareAmong.
const (
	fewIssues = 4
	rareAmong = 1000
)

// sharesRareTopic reports that both titles hold a word that the repository has hardly seen.
func (s *search) sharesRareTopic(other *entry) bool {
	return slices.ContainsFunc(s.subject.topic, func(t term) bool {
		return other.topic.has(t) && s.wordCount(t) <= max(fewIssues, s.issues/rareAmong)
	})
}

// sharedWords counts the words that two issues share beyond a resource's name,
// which alone can make two terse reports look the same.
func (s *search) sharedWords(other *entry) int {
	shared := 0
	for _, t := range s.subject.words.terms {
		if other.words.terms.has(t) && !s.subject.resourceWords.has(t) {
			shared++
		}
	}
	return shared
}
