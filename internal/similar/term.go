package similar

import "slices"

// term is the hash of a word, an identifier or a signature. The index holds
// terms in place of text. Zero means unknown.
type term uint32

// termOf hashes with FNV-1a, written out because hash/fnv would allocate for
// each of the millions of words in a replay.
func termOf(text string) term {
	if text == "" {
		return 0
	}
	hash := uint32(2166136261)
	for i := range len(text) {
		hash = (hash ^ uint32(text[i])) * 16777619
	}
	return term(hash)
}

// combine makes one term of several, or zero if any is unknown.
func combine(name string, parts ...term) term {
	hash := uint64(termOf(name))
	for _, part := range parts {
		if part == 0 {
			return 0
		}
		hash = (hash ^ uint64(part)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 32
	}
	return term(hash)
}

// same and differ are both false when either side is unknown.
func same(a, b term) bool   { return a != 0 && a == b }
func differ(a, b term) bool { return a != 0 && b != 0 && a != b }

// termSet is sorted, and holds neither repeats nor zero.
type termSet []term

func setOf(terms ...term) termSet {
	terms = slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t == 0 })
	slices.Sort(terms)
	return slices.Clone(slices.Compact(terms))
}

func setOfNames(names []string) termSet {
	terms := make([]term, len(names))
	for i, name := range names {
		terms[i] = termOf(name)
	}
	return setOf(terms...)
}

func (s termSet) has(t term) bool {
	_, found := slices.BinarySearch(s, t)
	return found
}

func (s termSet) overlaps(other termSet) bool {
	return slices.ContainsFunc(s, other.has)
}

// excludes reports two known sets with nothing in common.
func (s termSet) excludes(other termSet) bool {
	return len(s) > 0 && len(other) > 0 && !s.overlaps(other)
}

// diverges reports that each set has something that the other lacks.
func (s termSet) diverges(other termSet) bool {
	return !s.within(other) && !other.within(s)
}

// without returns the terms that none of the other sets has.
func (s termSet) without(others ...termSet) termSet {
	return slices.DeleteFunc(slices.Clone(s), func(t term) bool { return anyHas(others, t) })
}

func anyHas(sets []termSet, t term) bool {
	return slices.ContainsFunc(sets, func(set termSet) bool { return set.has(t) })
}

func (s termSet) within(other termSet) bool {
	return !slices.ContainsFunc(s, func(t term) bool { return !other.has(t) })
}
