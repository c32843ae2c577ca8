package similar

import (
	"iter"
	"slices"

	"github.com/tftriage/tftriage/triage"
)

const (
	// maxGroup bounds a walk along duplicate marks.
	maxGroup = 200
	// maxMarksRead bounds the search for one issue's duplicates, of which most may have been marked only later.
	maxMarksRead = 5 * maxGroup
)

// duplicateKey files the issues that were marked, at any time, as duplicates of another.
func duplicateKey(original int) term { return combine("duplicate of", term(original)) }

// node is an issue among the duplicate marks that one query sees. Its links are resolved on first
// use and kept, because the walks from a query's candidates mostly cover the same issues.
type node struct {
	number int
	// thread is nil for an issue that the index lacks.
	thread  *thread
	earlier bool

	original   *node
	duplicates []*node
	// lastWalk is the last walk that passed this node.
	lastWalk int
}

func (s *search) node(number int) *node {
	n, ok := s.nodes[number]
	if !ok {
		n = &node{number: number, thread: s.threads[number], earlier: s.earlier(number)}
		s.nodes[number] = n
	}
	return n
}

// originalOf returns the issue that a maintainer has marked n as repeating, or nil.
func (s *search) originalOf(n *node) *node {
	if t := n.thread; n.original == nil && t != nil && t.mark.of != 0 && t.mark.at <= s.now {
		n.original = s.node(t.mark.of)
	}
	return n.original
}

// duplicatesOf returns the issues before the subject that are marked as repeating n, oldest first.
func (s *search) duplicatesOf(n *node) []*node {
	if n.duplicates != nil {
		return n.duplicates
	}
	n.duplicates = []*node{}
	for _, slot := range first(s.postings.before(duplicateKey(n.number), s.cutoff), maxMarksRead) {
		if d := s.node(s.postings.entries[slot].issue); d.earlier && s.originalOf(d) == n {
			n.duplicates = append(n.duplicates, d)
		}
		if len(n.duplicates) == maxGroup {
			break
		}
	}
	return n.duplicates
}

// mainIssue follows duplicate marks for as long as they lead to issues before the subject.
// A cycle resolves to its oldest issue, wherever it is entered.
func (s *search) mainIssue(number int) int {
	s.walks++
	n := s.node(number)
	for range maxGroup - 1 {
		n.lastWalk = s.walks
		next := s.originalOf(n)
		if next != nil && next.lastWalk == s.walks {
			return oldestInCycle(next)
		}
		if next == nil || !next.earlier {
			break
		}
		n = next
	}
	return n.number
}

func oldestInCycle(start *node) int {
	oldest := start.number
	for n := start.original; n != start; n = n.original {
		oldest = min(oldest, n.number)
	}
	return oldest
}

// repeatsSubject reports an issue that was closed in favour of the subject.
// Pointing back to it would make a cycle.
func (s *search) repeatsSubject(number int) bool {
	n := s.node(number)
	for range maxGroup {
		if n = s.originalOf(n); n == nil || n.number == s.subject.issue {
			return n != nil
		}
	}
	return false
}

// markedOriginal returns the main issue that a maintainer named for the subject,
// or 0. That may be a later issue, once it exists.
func (s *search) markedOriginal(issue triage.Issue) int {
	m := markOf(issue)
	if t, known := s.threads[m.of]; m.of == 0 || m.at > s.now || known && t.opened > s.now {
		return 0
	}
	if main := s.mainIssue(m.of); !slices.Contains(issue.Verdicts.NotDuplicateOf, main) {
		return main
	}
	return m.of
}

// group returns the threads of a main issue and of its duplicates, main first.
func (s *search) group(main int) iter.Seq[*thread] {
	return func(yield func(*thread) bool) {
		var room [maxGroup]*node
		queue := append(room[:0], s.node(main))
		for i := 0; i < len(queue); i++ {
			if t := queue[i].thread; t != nil && !yield(t) {
				return
			}
			if len(queue) == maxGroup {
				continue
			}
			for _, d := range s.duplicatesOf(queue[i]) {
				// An issue has one mark, so only a cycle through the main issue can repeat one.
				if len(queue) < maxGroup && d != queue[0] {
					queue = append(queue, d)
				}
			}
		}
	}
}
