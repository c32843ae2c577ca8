package classifiers

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// These limits keep the cost per word of text the same, whatever the phrases.
const (
	longestGap     = 6
	maxGaps        = 2
	maxParts       = 4
	maxPhraseWords = 16
	// maxWordings is how many wordings the alternatives between two gaps may spell.
	maxWordings = 2000
	// maxBranches is how many phrases may have a gap after the same words.
	maxBranches = 32
)

// phraseList stands for one list of phrases in a condition, or for one part of a
// phrase such as "a & b".
type phraseList struct {
	number int
	isPart bool
	// The first part of such a phrase knows the others, and the list that they complete.
	others    []*phraseList
	completes *phraseList
}

type (
	wordID int32
	nodeID int32
)

// startOfText comes before the first word. A word of no phrase is zero.
const startOfText wordID = -1

type edge struct {
	from nodeID
	word wordID
}

// wordFilter is a set of words that may have too many.
type wordFilter [2]uint64

func (f *wordFilter) add(word wordID) { f[word>>6&1] |= 1 << (word & 63) }

func (f *wordFilter) mayHave(word wordID) bool {
	return word != 0 && f[word>>6&1]&(1<<(word&63)) != 0
}

type node struct {
	// ends holds the lists that have a phrase ending here.
	ends []*phraseList
	// onward spares most words a look at the edges.
	onward wordFilter
	// afterGap holds the root of what follows, for each phrase that has a gap here.
	afterGap []nodeID
}

// phraseIndex is a trie of words that finds all its phrases in one pass.
type phraseIndex struct {
	words map[string]wordID
	edges map[edge]nodeID
	nodes []node
	// lists counts the phrase lists, with those of the indexes that are searched before this one.
	lists int
}

func newPhraseIndex() *phraseIndex {
	return &phraseIndex{words: map[string]wordID{}, edges: map[edge]nodeID{}, nodes: make([]node, 1)}
}

func (x *phraseIndex) newList() *phraseList {
	x.lists++
	return &phraseList{number: x.lists - 1}
}

// add indexes a phrase: words, (a|b c) for alternatives, ... for a few words of
// anything, ^ for the start, and & between parts that may stand anywhere.
func (x *phraseIndex) add(phrase string, list *phraseList) error {
	parts := strings.Split(phrase, "&")
	switch {
	case len(parts) == 1:
		return x.addPart(phrase, list)
	case len(parts) > maxParts:
		return fmt.Errorf("it has more than %d parts", maxParts)
	}
	lists := make([]*phraseList, len(parts))
	for i, part := range parts {
		lists[i] = x.newList()
		lists[i].isPart = true
		if err := x.addPart(strings.TrimSpace(part), lists[i]); err != nil {
			return err
		}
	}
	lists[0].others, lists[0].completes = lists[1:], list
	return nil
}

func (x *phraseIndex) addPart(phrase string, list *phraseList) error {
	phrase, anchored := strings.CutPrefix(phrase, "^")
	stretches := strings.Split(phrase, "...")
	if len(stretches) > maxGaps+1 {
		return fmt.Errorf("it has more than %d gaps", maxGaps)
	}
	var root nodeID
	if anchored {
		root = x.extend(root, []wordID{startOfText})
	}
	for i, stretch := range stretches {
		ends, err := x.addStretch(root, stretch)
		if err != nil {
			return err
		}
		root = x.newNode()
		for _, end := range ends {
			switch end := &x.nodes[end]; {
			case i == len(stretches)-1:
				if !slices.Contains(end.ends, list) {
					end.ends = append(end.ends, list)
				}
			case len(end.afterGap) == maxBranches:
				return fmt.Errorf("over %d phrases have a gap after the same words", maxBranches)
			default:
				end.afterGap = append(end.afterGap, root)
			}
		}
	}
	return nil
}

// addStretch spells out each wording of a phrase's part, and returns where they end.
func (x *phraseIndex) addStretch(root nodeID, stretch string) ([]nodeID, error) {
	groups, err := splitGroups(stretch)
	if err != nil {
		return nil, err
	}
	ends, length := []nodeID{root}, 0
	for _, group := range groups {
		alternatives, longest := x.alternatives(group)
		if length += longest; length > maxPhraseWords {
			return nil, fmt.Errorf("it has more than %d words in a row", maxPhraseWords)
		}
		if len(ends)*len(alternatives) > maxWordings {
			return nil, fmt.Errorf("its alternatives spell more than %d wordings", maxWordings)
		}
		var next []nodeID
		for _, from := range ends {
			for _, steps := range alternatives {
				next = append(next, x.extend(from, steps))
			}
		}
		slices.Sort(next)
		ends = slices.Compact(next)
	}
	if slices.Contains(ends, root) {
		return nil, errors.New("it needs a word on each side of any gap, other than an article or an auxiliary verb")
	}
	return ends, nil
}

func splitGroups(stretch string) ([]string, error) {
	var parts []string
	for stretch != "" {
		plain, rest, opened := strings.Cut(stretch, "(")
		group, rest, closed := strings.Cut(rest, ")")
		if opened != closed || strings.ContainsAny(plain, "|)") || strings.Contains(group, "(") {
			return nil, errors.New("alternatives are written (a|b), with no gap or group inside")
		}
		parts, stretch = append(parts, plain, group), rest
	}
	return parts, nil
}

func (x *phraseIndex) alternatives(group string) (alternatives [][]wordID, longest int) {
	for alternative := range strings.SplitSeq(group, "|") {
		var steps []wordID
		eachWord(alternative, func(word []byte) {
			if x.words[string(word)] == 0 {
				x.words[string(word)] = wordID(len(x.words) + 1)
			}
			steps = append(steps, x.words[string(word)])
		})
		alternatives = append(alternatives, steps)
		longest = max(longest, len(steps))
	}
	return alternatives, longest
}

func (x *phraseIndex) extend(at nodeID, steps []wordID) nodeID {
	for _, step := range steps {
		next, found := x.edges[edge{at, step}]
		if !found {
			next = x.newNode()
			x.edges[edge{at, step}] = next
			x.nodes[at].onward.add(step)
		}
		at = next
	}
	return at
}

func (x *phraseIndex) newNode() nodeID {
	x.nodes = append(x.nodes, node{})
	return nodeID(len(x.nodes) - 1)
}
