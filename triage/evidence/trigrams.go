package evidence

// trigrams is a set of the runs of three bytes in a text. It may have too many, never too few.
// Making it takes one pass, after which most phrases that the text lacks need no search.
type trigrams [1 << 8]uint64

func trigramsOf(text string) (set trigrams) {
	for i := 2; i < len(text); i++ {
		hash := trigramHash(text[i-2], text[i-1], text[i])
		set[hash/64] |= 1 << (hash % 64)
	}
	return set
}

// mayHold is false only for a phrase that the text lacks.
func (set *trigrams) mayHold(phrase string) bool {
	for i := 2; i < len(phrase); i++ {
		if hash := trigramHash(phrase[i-2], phrase[i-1], phrase[i]); set[hash/64]&(1<<(hash%64)) == 0 {
			return false
		}
	}
	return true
}

// trigramHash gives 14 bits, one value for each bit of the set.
func trigramHash(a, b, c byte) uint32 {
	return (uint32(a)<<16 | uint32(b)<<8 | uint32(c)) * 0x9e3779b1 >> 18
}
