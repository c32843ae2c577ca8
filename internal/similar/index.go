// Package similar finds the earlier reports of a bug, and what helped there.
//
// An Index keeps hashes of each issue's words and facts, and no text. A query
// has three steps:
//
//   - Retrieve (search.go): look up the issue's signatures and its rarest words
//     in an inverted index, reading a bounded part of each list.
//   - Compare (compare.go, agreement.go, claim.go, doubt.go): score each candidate for
//     rank, and apart from that decide whether it is the same bug. A high score never makes
//     a duplicate: that takes one of a few kinds of evidence, and no contradiction.
//   - Resolve (match.go, group.go): follow the maintainers' duplicate marks to
//     the main issue, and add what its thread says of fixes and workarounds.
//
// Lists are in order of time, and a query reads only what preceded it, word
// statistics included. So the answer does not depend on which later issues the
// index holds, and a replay shows what the App would have said.
package similar

import (
	"slices"
	"sync"

	"github.com/tftriage/tftriage/triage"
)

// Index is a triage.Archive for one repository. It is safe for concurrent use.
type Index struct {
	repo    string
	lexicon lexicon

	mu       sync.RWMutex
	postings postings
	threads  map[int]*thread
	// repeats lists the issues that were marked as duplicates of an issue, at any time.
	repeats map[int][]int
}

// NewIndex returns an empty index for the repository OWNER/NAME.
func NewIndex(repo string) *Index {
	return &Index{
		repo:     repo,
		postings: postings{lists: map[term][]slot{}},
		threads:  map[int]*thread{},
		repeats:  map[int][]int{},
	}
}

// Put adds an issue with its thread, or replaces it. Issues may come in any order.
func (x *Index) Put(reading triage.Reading) {
	number := reading.Issue.Number
	entries := append([]*entry{x.lexicon.issueEntry(x.repo, reading)}, x.commentEntries(reading.Issue)...)
	t := readThread(x.repo, reading.Issue)

	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(number)
	for _, e := range entries {
		t.slots = append(t.slots, x.postings.add(e))
	}
	x.threads[number] = t
	if t.mark.of != 0 {
		at, _ := slices.BinarySearch(x.repeats[t.mark.of], number)
		x.repeats[t.mark.of] = slices.Insert(x.repeats[t.mark.of], at, number)
	}
}

// Remove forgets an issue.
func (x *Index) Remove(number int) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(number)
}

func (x *Index) remove(number int) {
	t, ok := x.threads[number]
	if !ok {
		return
	}
	for _, s := range t.slots {
		x.postings.remove(s)
	}
	delete(x.threads, number)
	if rest := slices.DeleteFunc(x.repeats[t.mark.of], func(n int) bool { return n == number }); len(rest) > 0 {
		x.repeats[t.mark.of] = rest
	} else {
		delete(x.repeats, t.mark.of)
	}
}
