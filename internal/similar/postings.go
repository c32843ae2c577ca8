package similar

import "slices"

// slot names an entry in four bytes, which the garbage collector need not follow.
type slot int32

// postings is an inverted index. Every list is in order of position, so what the
// index held at any moment is a prefix of it.
type postings struct {
	entries []*entry
	free    []slot
	lists   map[term][]slot
	// unsorted holds the additions that belong before the end of their lists. Call sort before reading.
	unsorted map[term][]slot
}

func (p *postings) add(e *entry) slot {
	var s slot
	if last := len(p.free) - 1; last >= 0 {
		s, p.free = p.free[last], p.free[:last]
		p.entries[s] = e
	} else {
		s, p.entries = slot(len(p.entries)), append(p.entries, e)
	}
	for _, key := range e.keys() {
		if list := p.lists[key]; len(list) == 0 || p.entries[list[len(list)-1]].compare(e.position) < 0 {
			p.lists[key] = append(list, s)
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
		slices.SortFunc(added, func(a, b slot) int { return p.entries[a].compare(p.entries[b].position) })
		// Merge from the end, so that the part of the list before the oldest addition stays in place.
		list := p.lists[key]
		end := len(list)
		list = append(list, added...)
		for i, s := range slices.Backward(added) {
			at := p.countBefore(list[:end], p.entries[s].position)
			copy(list[at+i+1:], list[at:end])
			list[at+i], end = s, at
		}
		p.lists[key] = list
	}
	p.unsorted = nil
}

func (p *postings) remove(s slot) {
	p.sort()
	e := p.entries[s]
	for _, key := range e.keys() {
		list := p.lists[key]
		if len(list) == 1 {
			delete(p.lists, key)
			continue
		}
		at := p.countBefore(list, e.position)
		p.lists[key] = slices.Delete(list, at, at+1)
	}
	p.entries[s], p.free = nil, append(p.free, s)
}

// countBefore searches back from the end of the list in growing steps, since most
// queries are about a recent issue.
func (p *postings) countBefore(list []slot, end position) int {
	order := func(s slot, end position) int { return p.entries[s].compare(end) }
	low, high := len(list), len(list)
	for step := 1; low > 0 && order(list[low-1], end) >= 0; step *= 2 {
		low, high = max(0, low-step), low-1
	}
	n, _ := slices.BinarySearchFunc(list[low:high], end, order)
	return low + n
}

// before returns the entries of a key that precede a position, oldest first.
func (p *postings) before(key term, end position) []slot {
	list := p.lists[key]
	return list[:p.countBefore(list, end)]
}

// between returns the entries of a key from one moment until before a position.
func (p *postings) between(key term, start moment, end position) []slot {
	list := p.before(key, end)
	return list[p.countBefore(list, position{at: start}):]
}
