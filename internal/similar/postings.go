package similar

import (
	"cmp"
	"slices"
)

// slot names an entry in four bytes, which the garbage collector need not follow.
type slot int32

// postings is an inverted index. Every list is in order of position, so what the
// index held at any moment is a prefix of it.
type postings struct {
	entries []*entry
	// moments repeats each entry's time. Searches read little else, and this fits the processor's cache.
	moments []moment
	free    []slot
	lists   map[term]list
	// unsorted holds the additions that belong before the end of their lists. Call sort before reading.
	unsorted map[term][]slot
}

// list holds the entries of one key.
type list struct {
	slots []slot
	// newest is no earlier than any of them. A later query takes the whole list without reading it.
	newest moment
}

func (p *postings) add(e *entry) slot {
	var s slot
	if last := len(p.free) - 1; last >= 0 {
		s, p.free = p.free[last], p.free[:last]
		p.entries[s], p.moments[s] = e, e.at
	} else {
		s, p.entries, p.moments = slot(len(p.entries)), append(p.entries, e), append(p.moments, e.at)
	}
	for _, key := range e.keys() {
		if l := p.lists[key]; len(l.slots) == 0 || l.newest < e.at || p.compare(l.slots[len(l.slots)-1], s) < 0 {
			p.lists[key] = list{append(l.slots, s), e.at}
			continue
		}
		if p.unsorted == nil {
			p.unsorted = map[term][]slot{}
		}
		p.unsorted[key] = append(p.unsorted[key], s)
	}
	return s
}

// sort merges the entries that came out of order into their lists. Inserting each at once
// would make filling the index newest first quadratic.
func (p *postings) sort() {
	if len(p.unsorted) == 0 {
		return
	}
	for key, added := range p.unsorted {
		slices.SortFunc(added, p.compare)
		// Merge from the end, so that the part of the list before the oldest addition stays in place.
		l := p.lists[key]
		end := len(l.slots)
		l.slots = append(l.slots, added...)
		for i, s := range slices.Backward(added) {
			at := p.countBefore(l.slots[:end], p.entries[s].position)
			copy(l.slots[at+i+1:], l.slots[at:end])
			l.slots[at+i], end = s, at
		}
		p.lists[key] = l
	}
	p.unsorted = nil
}

func (p *postings) remove(s slot) {
	p.sort()
	e := p.entries[s]
	for _, key := range e.keys() {
		l := p.lists[key]
		if len(l.slots) == 1 {
			delete(p.lists, key)
			continue
		}
		at := p.countBefore(l.slots, e.position)
		p.lists[key] = list{slices.Delete(l.slots, at, at+1), l.newest}
	}
	p.entries[s], p.free = nil, append(p.free, s)
}

// compare orders two entries by position.
func (p *postings) compare(a, b slot) int {
	if order := cmp.Compare(p.moments[a], p.moments[b]); order != 0 {
		return order
	}
	return p.entries[a].compare(p.entries[b].position)
}

// countBefore searches back from the end of the list in growing steps, since most
// queries are about a recent issue.
func (p *postings) countBefore(slots []slot, end position) int {
	order := func(s slot, end position) int {
		if order := cmp.Compare(p.moments[s], end.at); order != 0 {
			return order
		}
		return p.entries[s].compare(end)
	}
	low, high := len(slots), len(slots)
	for step := 1; low > 0 && order(slots[low-1], end) >= 0; step *= 2 {
		low, high = max(0, low-step), low-1
	}
	n, _ := slices.BinarySearchFunc(slots[low:high], end, order)
	return low + n
}

// before returns the entries of a key that precede a position, oldest first.
func (p *postings) before(key term, end position) []slot {
	l := p.lists[key]
	if l.newest < end.at {
		return l.slots
	}
	return l.slots[:p.countBefore(l.slots, end)]
}

// between returns the entries of a key from one moment until before a position.
func (p *postings) between(key term, start moment, end position) []slot {
	slots := p.before(key, end)
	return slots[p.countBefore(slots, position{at: start}):]
}
