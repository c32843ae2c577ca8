package evidence

import (
	"slices"
	"strings"
)

// longText is the length from which choosing a byte to search for pays.
const longText = 200

// commonness ranks the bytes by how often reports hold them. Those not listed are the rarest.
var commonness = func() (rank [256]uint8) {
	for i, c := range []byte(`jqzxk/:=-w'b"yv_.hgfmpudlcsnioarte `) {
		rank[c] = uint8(i + 1)
	}
	return rank
}()

// indexOf is strings.Index for the many phrases that a text usually lacks. It jumps from one
// occurrence of the phrase's rarest byte to the next, where strings.Index stops at its first byte.
func indexOf(s, phrase string) int {
	if phrase == "" || len(s) < max(len(phrase), longText) {
		return strings.Index(s, phrase)
	}
	rarest, rank := 0, commonness[phrase[0]]
	for i := 1; i < len(phrase) && rank > 0; i++ {
		if commonness[phrase[i]] < rank {
			rarest, rank = i, commonness[phrase[i]]
		}
	}
	for start := 0; ; start++ {
		skipped := strings.IndexByte(s[start+rarest:], phrase[rarest])
		if skipped < 0 {
			return -1
		}
		if start += skipped; s[start] == phrase[0] && strings.HasPrefix(s[start:], phrase) {
			return start
		}
	}
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return indexOf(s, part) >= 0 })
}

// after returns what follows the first marker in s, or "".
func after(s, marker string) string {
	if at := indexOf(s, marker); at >= 0 {
		return s[at+len(marker):]
	}
	return ""
}
