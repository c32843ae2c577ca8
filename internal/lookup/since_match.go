package lookup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/lookup/phrase"
	"github.com/tftriage/tftriage/internal/rule"
)

// match is a gain that fits a request.
type match struct {
	*gain
	grade grade
	// closeness orders matches of one grade: the title's words in the name, less the name's that the issue lacks.
	closeness int
	// timeline and boundary are set once the gain is dated.
	timeline
	boundary
	doubt string
}

// matcher compares one request with what was added after it.
type matcher struct {
	*sinceCheck
	request
	gains []*gain
	// context holds the words that describe the subject, and so tell nothing. oldDocs are all those of its page then.
	context, oldDocs phrase.Set
	// unknownNames are those in the prose that the subject did not have.
	unknownNames []string
}

func (c *sinceCheck) shipped() *Change {
	m := matcher{sinceCheck: c, request: c.readRequest()}
	m.gains = c.gainedTypes(m.request)
	if len(m.subjects) > 0 {
		subject := m.subjects[0]
		page := c.docsOf(subject, c.then)
		m.context, m.oldDocs = phrase.SetOfNames(subject.typeName), phrase.SetOf(page)
		maps.Copy(m.context, phrase.SetOf(introOf(page)))
		m.unknownNames = m.unknownOf(slices.Clone(m.proseNames))
		gains := c.gainsIn(subject)
		if m.gains = append(m.gains, gains...); len(gains) > 0 {
			c.addChangelog(subject, gains, c.topicOf(m.title).Without(m.context))
		}
	}
	found, complete := m.findAll()
	if len(found) == 0 {
		return nil
	}
	// The request was met when its last part was.
	last := slices.MaxFunc(found, func(a, b match) int { return compareReleases(a.after, b.after) })
	position, _ := c.definition(last.target, last.after.Commit)
	change := &Change{Pull: pullAt(last.timeline, last.boundary, true, position.File, rule.BacklogNameAdded, last.describe()), Resource: last.typeName}
	for _, part := range found {
		if part.gain != last.gain {
			change.Pull.Reason += ". " + part.quoted() + " came in " + part.after.Version
		}
		if part.grade <= described {
			change.Pull.Rule = rule.BacklogDescribedAdded
		} else if last.path == "" {
			change.Pull.Rule = rule.BacklogTypeAdded
		}
		if now, exists := m.presentPath(part); exists && now != part.path {
			change.Renames += " " + part.name() + " is now called " + part.at(now).name() + "."
		}
		change.Doubt = cmp.Or(change.Doubt, part.doubt)
		change.Links = append(change.Links, c.linkTo(part.target, part.seen)...)
	}
	missing := m.missingPart(found)
	if !complete {
		missing = "The title lists several things, and not all of them were found."
	}
	change.Doubt, change.Partial = cmp.Or(missing, change.Doubt), missing != ""
	return change
}

// findAll matches the whole title or, if that lists several things, each of them.
func (m *matcher) findAll() (found []match, complete bool) {
	whole, ok := m.find(m.title)
	parts := slices.DeleteFunc(listOfThings.Split(m.title, maxSubjects), func(part string) bool { return m.topicOf(part).Without(m.context).Len() == 0 })
	if ok && whole.doubt == "" && (len(parts) < 2 || whole.unexplained(m.wordingOf(m.title).topic).Len() == 0) {
		return []match{whole}, true
	}
	missing := false
	for _, part := range parts {
		if len(parts) < 2 {
			break
		}
		next, ok := m.find(part)
		if missing = missing || !ok; ok && !slices.ContainsFunc(found, func(f match) bool { return f.gain == next.gain }) {
			found = append(found, next)
		}
	}
	if len(found) == 0 && ok {
		found = []match{whole}
	}
	return found, !missing
}

// maxDated bounds the rivals whose releases are looked for.
const maxDated = 3

// find picks the gain that fits a title best, and dates it.
func (m *matcher) find(title string) (match, bool) {
	w := m.wordingOf(title)
	var fitting []match
	for _, g := range m.gains {
		if f := m.fit(g, w); f.grade > unrelated {
			fitting = append(fitting, f)
		}
	}
	better := func(a, b match) int { return cmp.Or(int(b.grade-a.grade), b.closeness-a.closeness) }
	slices.SortStableFunc(fitting, better)
	var dated []match
	for _, f := range fitting[:min(len(fitting), maxNames)] {
		if len(dated) == maxDated || len(dated) > 0 && (better(dated[0], f) < 0 || f.grade == resembles) {
			break
		}
		// What lies in a block that fits as well is a detail of it, and a longer type a part of the shorter.
		isDetail := slices.ContainsFunc(dated, func(d match) bool {
			return f.path != "" && f.value == "" && isInside(f.path, d.path) || f.path == "" && strings.HasPrefix(f.typeName, d.typeName+"_")
		})
		if !isDetail && m.date(&f, w.topic) {
			dated = append(dated, f)
		}
	}
	if len(dated) == 0 {
		return match{}, false
	}
	first := slices.MinFunc(dated, func(a, b match) int { return compareReleases(a.after, b.after) })
	for _, rival := range dated {
		if rival.after != first.after && !sameWords(rival.label(), first.label()) {
			first.doubt = cmp.Or(first.doubt, rival.fitsAsWell())
		}
	}
	// Docs that merely speak of a thing yield to a name that is that thing.
	inDocsAlone := first.grade == described && first.changelog == nil && w.topic.Shared(first.names) == 0
	if i := slices.IndexFunc(fitting, func(f match) bool { return f.grade == resembles }); inDocsAlone && i >= 0 && m.date(&fitting[i], w.topic) && fitting[i].after != first.after {
		first = fitting[i]
	}
	if first.grade == resembles {
		first.doubt = "Only some of the title's words fit it."
	}
	first = m.widen(first, w.topic)
	first.doubt = cmp.Or(first.doubt, m.existedThen(first, w.topic), m.inOtherFeature(first, w.topic))
	return first, true
}

// widen looks for a new block around a match that has as much of the topic in its name. If
// the two came together it is the better name, and if the block came first it may be the answer.
func (m *matcher) widen(f match, topic phrase.Topic) match {
	for _, g := range m.gains {
		if g.path == "" || g.value != "" || g.path == f.path || !isInside(f.path, g.path) || topic.Shared(g.own) == 0 || topic.Without(g.names).Shared(f.own) > 0 {
			continue
		}
		block := match{gain: g, grade: f.grade, doubt: f.doubt}
		switch {
		case !m.date(&block, topic):
			continue
		case block.after != f.after:
			f.doubt = cmp.Or(f.doubt, block.fitsAsWell())
		case topic.Without(g.names).Shared(f.names) == 0:
			return block
		}
		break
	}
	return f
}

func (f match) fitsAsWell() string {
	return f.quoted() + ", from " + f.after.Version + ", fits as well."
}

// date finds the release that brought a gain. It fails if the reader may only have missed it before.
func (m *matcher) date(f *match, topic phrase.Topic) (found bool) {
	f.timeline = m.timelineOfGain(f.gain, topic)
	if !f.has(f.seen.Commit) || f.has(m.then.Commit) {
		return false
	}
	if f.boundary, found = f.addedAfter(m.then); !found || f.after == nil {
		return false
	}
	// A backport to an old major version is not where it first shipped.
	if next := slices.Index(m.Released(), f.after) + 1; next < len(m.Released()) && m.Released()[next].Time.Before(f.after.Time) && !f.has(m.Released()[next].Commit) {
		if first, found := f.addedAfter(m.Released()[next]); found && first.after != nil {
			f.boundary = first
		}
	}
	if m.defines(f.target, f.before.Commit) {
		return len(m.attributeAt(f.target, f.before.Commit).Allowed) > 0
	}
	return m.confirmsAbsence(f.target, f.before.Commit, f.after.Commit)
}
