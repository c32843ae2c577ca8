// Package similar finds the earlier reports of a bug, and what helped there.
//
// An Index keeps an entry for each issue (entry.go): hashes of its pasted output
// (signature.go) and of its words (description.go), and no text. A query has three steps:
//
//   - Retrieve (search.go): look up the issue's facts and its rarest words in an
//     inverted index, reading a bounded part of each list.
//   - Compare (compare.go): set each candidate's signatures (agreement.go) and words
//     (wording.go) against the issue's, and score it for rank. A high score never makes a
//     duplicate: that takes one of the named rules (rules.go), and no contradiction.
//   - Resolve (match.go, original.go): pick the first report of the bug, follow the
//     maintainers' duplicate marks (marks.go), and add the fixes (fixes.go) and workarounds
//     (workaround.go) that their threads name.
//
// Lists are in order of time, and a query reads only what preceded it, word
// statistics included. So the answer does not depend on which later issues the
// index holds, and a replay shows what the App would have said.
package similar

import (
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
}

// NewIndex returns an empty index for the repository OWNER/NAME.
func NewIndex(repo string) *Index {
	return &Index{
		repo:     repo,
		postings: postings{lists: map[term]list{}},
		threads:  map[int]*thread{},
	}
}

// Put adds an issue with its thread, or replaces it. Issues may come in any order.
func (x *Index) Put(reading triage.Reading) {
	number := reading.Issue.Number
	entries := append([]*entry{x.lexicon.issueEntry(x.repo, reading)}, x.commentEntries(reading.Issue)...)
	t := readThread(x.repo, reading.Issue)
	entries[0].duplicateOf = t.mark.of

	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(number)
	for _, e := range entries {
		t.slots = append(t.slots, x.postings.add(e))
	}
	x.threads[number] = t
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
}

// lockForQuery locks the index with its lists in order, and returns the function that unlocks it.
func (x *Index) lockForQuery() (unlock func()) {
	x.mu.RLock()
	if len(x.postings.unsorted) == 0 {
		return x.mu.RUnlock
	}
	x.mu.RUnlock()
	// This query keeps the write lock, or a Put could disorder the lists again before it starts.
	x.mu.Lock()
	x.postings.sort()
	return x.mu.Unlock
}
