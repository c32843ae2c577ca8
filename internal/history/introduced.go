package history

import (
	"cmp"
	"slices"
	"sort"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage"
)

// turn is the commit and release at which something came or went.
type turn struct {
	position int
	// release is nil if there is none yet.
	release *record.Release
	name    string
	removed bool
}

// introductions finds the releases that added or removed what the issue misses.
// The first is the release that has them all.
func (q *Query) introductions(c *clues, missing []sought) []triage.Pull {
	var turns []turn
	for _, s := range missing {
		find := q.attributeTurn
		if s.attribute == "" {
			find = q.subjectTurn
		}
		if t, ok := find(c, s); ok && q.explains(c, s, t) {
			turns = append(turns, t)
		}
	}
	slices.SortStableFunc(turns, func(a, b turn) int {
		if a.removed != b.removed || a.release == nil || b.release == nil {
			return cmp.Or(count(a.removed)-count(b.removed), count(a.release != nil)-count(b.release != nil))
		}
		return slices.Compare(b.release.Number[:], a.release.Number[:])
	})
	var pulls []triage.Pull
	for _, t := range turns {
		number := q.Commits[t.position].Pull
		if i := slices.IndexFunc(pulls, func(p triage.Pull) bool { return p.Number == number && p.Removed == t.removed }); i >= 0 && number != 0 {
			pulls[i].Reason += " and `" + t.name + "`"
			continue
		}
		verb := "added `"
		if t.removed {
			verb = "removed `"
		}
		pulls = append(pulls, triage.Pull{
			Number: number, Relation: triage.Introduced, Release: t.release.Name(), Reason: verb + t.name + "`", Removed: t.removed,
		})
	}
	// Without the newest, the rest would name a release that is too old.
	if len(pulls) > 0 && pulls[0].Number == 0 {
		return nil
	}
	return pulls
}

// explains checks a turn against the reporter's version.
func (q *Query) explains(c *clues, s sought, t turn) bool {
	switch {
	case t.removed:
		return !s.requested && t.release != nil && (c.reported == nil || !c.reported.Before(t.release))
	case c.ahead && !s.requested:
		return false
	case s.requested && s.attribute == "":
		return asksForNothingElse(c, s)
	case t.release == nil, c.earliest != nil && c.earliest.Before(t.release):
		return true
	case s.requested:
		return asksForNothingElse(c, s)
	case c.earliest != nil:
		return false
	}
	// With no version given, something added long ago is more likely misplaced than missing.
	return t.release.Time.After(c.opened.AddDate(-2, 0, 0))
}

// subjectTurn finds where a type was registered, or where its files were deleted.
func (q *Query) subjectTurn(c *clues, s sought) (turn, bool) {
	found := q.lastScope(s.subject)
	if found == nil {
		return turn{}, false
	}
	registered := func(position int) bool {
		return len(q.tableEntries(s.subject, position)) > 0 || slices.ContainsFunc(found.parts, func(p *part) bool {
			return p.closeness == own && s.among(q.summary(p.lineage.at(position).blob).Types)
		})
	}
	born := found.born()
	if found.position < q.tip {
		t := turn{position: found.position + 1, name: s.typ, removed: true}
		t.release = q.firstRelease(t.position, nil)
		// Files that go between major versions are those of a type that a flag had already hidden.
		return t, t.release != nil && (t.release.Number[0] == 0 || t.release.Number[1]+t.release.Number[2] == 0)
	}
	// A file can be older than the type that it serves now.
	if registered(q.tip) {
		born += sort.Search(q.tip-born, func(i int) bool { return registered(born + i) })
	}
	return turn{position: born, release: q.firstRelease(born, q.releaseWithout(c, born)), name: s.typ}, !q.hadAlready(c, s, born)
}

// releaseWithout returns the reporter's release if it lacks a commit. They need a
// later one then, even if an older line has a backport.
func (q *Query) releaseWithout(c *clues, position int) *record.Release {
	if c.earliest == nil || q.holds(c.earliest, position) {
		return nil
	}
	return c.earliest
}

func (q *Query) hadAlready(c *clues, s sought, position int) bool {
	return !s.requested && c.earliest != nil && q.holds(c.earliest, position)
}

// attributeTurn finds where an attribute entered or left a schema. Terraform names
// only its last part, so of several paths it takes those that the reporter lacks,
// and of those the newest.
func (q *Query) attributeTurn(c *clues, s sought) (turn, bool) {
	now := q.scopeAt(s.subject, q.tip)
	if now == nil {
		return turn{}, false
	}
	major := q.majorAt(q.tip)
	current := q.schemaAt(now, q.tip, major)
	paths := current.Ending(s.attribute)
	if _, topLevel := current[s.attribute]; topLevel && (s.requested || c.earliest == nil) {
		paths = []string{s.attribute}
	}
	if len(paths) == 0 && len(current) > 0 {
		return q.removal(c, s, now)
	}
	var newest turn
	for _, path := range paths[:min(len(paths), maxSought)] {
		t, ok := q.addition(c, now, path, major)
		if ok && !q.hadAlready(c, s, t.position) && t.position >= newest.position {
			newest = t
		} else if !ok || s.requested {
			return turn{}, false
		}
	}
	return newest, newest.name != ""
}

// removal looks for an attribute in the last good release, and then at the end of
// each earlier major version.
func (q *Query) removal(c *clues, s sought, now *scope) (turn, bool) {
	probes := []*record.Release{c.good, q.previousMinor(q.previousMinor(c.earliest))}
	for i, r := range slices.Backward(q.released) {
		if i+1 < len(q.released) && q.released[i+1].Number[0] != r.Number[0] && len(probes) < 4 {
			probes = append(probes, r)
		}
	}
	for _, r := range probes {
		if r == nil || r.Base > q.tip {
			continue
		}
		paths := q.schemaAt(now, r.Base, r.Number[0]).Find(s.attribute)
		if len(paths) == 0 {
			continue
		}
		// Search the releases first, since a flag can hide it from one major version on.
		later := q.released[slices.Index(q.released, r)+1:]
		has := func(position, major int) bool { _, ok := q.schemaAt(now, position, major)[paths[0]]; return ok }
		i := sort.Search(len(later), func(i int) bool { return !has(min(later[i].Base, q.tip), later[i].Number[0]) })
		if i == len(later) {
			break
		}
		touched := slices.DeleteFunc(now.touched(kin, now.born()), func(position int) bool { return position > later[i].Base })
		for j, position := range slices.Backward(touched) {
			if len(touched)-j > maxExamined {
				break
			}
			if has(position-1, later[i].Number[0]) {
				return turn{position: position, release: later[i], name: paths[0], removed: true}, true
			}
		}
	}
	return turn{}, false
}

// addition finds the commit that added an attribute which a scope has now.
func (q *Query) addition(c *clues, s *scope, path string, major int) (turn, bool) {
	has := func(s *scope, position, major int) bool { _, ok := q.schemaAt(s, position, major)[path]; return ok }
	after := -1
	for range 5 {
		touched := s.touched(kin, max(after, s.born()-1))
		i := sort.Search(len(touched), func(i int) bool { return has(s, touched[i], major) })
		if i == len(touched) {
			break
		}
		position := touched[i]
		if revert := q.Commits[position].RevertedBy; q.reverted(position) && !has(s, revert, major) {
			after = revert
			continue
		}
		// The attribute may only have moved here, from a file that is no longer in the scope.
		if earlier := q.scopeAt(s.subject, position-1); earlier != nil {
			if before := q.schemaAt(earlier, position-1, major); len(before) == 0 || before.Unknown(path) {
				break
			}
			if has(earlier, position-1, major) {
				s = earlier
				continue
			}
		}
		t, above := turn{position: position, name: path}, q.releaseWithout(c, position)
		for _, r := range q.released {
			if t.release == nil && (above == nil || above.Before(r)) && q.holds(r, position) && has(s, position, r.Number[0]) {
				t.release = r
			}
		}
		return t, true
	}
	return turn{}, false
}
