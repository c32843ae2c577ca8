package history

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/source"
	"github.com/tftriage/tftriage/triage"
)

// Entry is one change in the story of a resource or attribute. A commit that was
// pushed without a pull request has the Number 0.
type Entry struct {
	triage.Pull
	Commit string    `json:"commit"`
	Merged time.Time `json:"merged_at"`
	// Title is the commit's, in its author's words: unsafe in Markdown or a terminal.
	Title string `json:"title"`
}

// NotFoundError reports a name that the provider never had.
// Its text is Markdown that repeats only checked identifiers.
type NotFoundError struct{ reason string }

func (e *NotFoundError) Error() string { return e.reason }

// Story lists what happened to a resource or attribute by a moment, newest first.
func (r *Repository) Story(ctx context.Context, name Name, at time.Time) ([]Entry, error) {
	s, attribute := name.subject, name.attribute
	q := r.Query(ctx, at)
	found := q.ScopeOf(s)
	if found == nil && !s.Data {
		found = q.ScopeOf(Subject{Type: s.Type, Data: true})
	}
	var entries []Entry
	if found != nil {
		attribute = withoutLabel(q.TypeAt(found, found.position), attribute)
		for _, e := range q.story(found, attribute) {
			c := &q.Commits[e.position]
			entries = append(entries, Entry{Pull: q.backgroundPull(e), Commit: c.Hash, Merged: c.Time, Title: c.Title})
		}
	}
	switch err := q.Close(); {
	case err != nil:
		return nil, err
	case found == nil:
		return nil, &NotFoundError{fmt.Sprintf("no file of `%s` was found; for an uncommon layout, set `history.resource_files`", s.Type)}
	case len(entries) == 0:
		return nil, &NotFoundError{fmt.Sprintf("the code of `%s` has never mentioned `%s`", s.Type, attribute)}
	}
	return entries, nil
}

// withoutLabel drops the resource's own label from a pasted address, TYPE.LABEL.ATTRIBUTE.
func withoutLabel(current *provider.Type, attribute string) string {
	if label, rest, ok := strings.Cut(attribute, "."); ok && len(find(current, label)) == 0 && len(find(current, rest)) > 0 {
		return rest
	}
	return attribute
}

// Pulls returns the pull requests among entries.
func Pulls(entries []Entry) []triage.Pull {
	var pulls []triage.Pull
	for _, e := range entries {
		if e.Number != 0 {
			pulls = append(pulls, e.Pull)
		}
	}
	return pulls
}

// event is a commit in a story.
type event struct {
	position int
	// reason says what the commit did.
	reason string
}

func (v view) backgroundPull(e event) triage.Pull {
	pull := v.Pull(e.position, triage.Background, e.reason, nil)
	if v.Reverted(e.position) {
		pull.Reason += " (since reverted)"
	}
	return pull
}

// AttributePulls lists the changes to an attribute, those nearest a position first, without
// any that were reverted before a release had them. It lists none unless the type has the attribute.
func (q *Query) AttributePulls(s *Scope, attribute string, around int) []triage.Pull {
	if len(find(q.TypeAt(s, s.position), attribute)) == 0 {
		return nil
	}
	distance := func(e event) int { return max(e.position-around, around-e.position) }
	var pulls []triage.Pull
	for _, e := range slices.SortedStableFunc(slices.Values(q.story(s, attribute)), func(a, b event) int { return distance(a) - distance(b) }) {
		if pull := q.backgroundPull(e); pull.Release != "" || !q.Reverted(e.position) {
			pulls = append(pulls, pull)
		}
	}
	return pulls
}

type storyKey struct {
	scope     *Scope
	attribute string
}

// story lists the changes to an attribute, or to the whole subject, newest first.
func (q *Query) story(s *Scope, attribute string) []event {
	events := remember(q, q.answers.stories, storyKey{s, attribute}, func() ([]event, int) {
		if attribute == "" {
			return q.subjectStory(s), 5
		}
		return q.attributeStory(s, attribute), 1
	})
	if s.position < q.tip && len(events) > 0 {
		events = append([]event{{s.position + 1, "removed `" + s.Type + "`"}}, events...)
	}
	return events
}

// maxDetailed is how many of a type's newest changes get a schema diff. Each diff reads the
// schema twice, and a few types have several hundred changes.
const maxDetailed = 80

func (q *Query) subjectStory(s *Scope) []event {
	var events []event
	for _, position := range slices.Backward(s.Touched(Helper, s.born()-1)) {
		change := q.Change(s, position)
		var schemaChanges []schema.Change
		if len(events) < maxDetailed {
			schemaChanges = q.SchemaChanges(s, position)
		}
		switch {
		case position == s.born():
			events = append(events, event{position, "added `" + s.Type + "`"})
		case len(schemaChanges) > 0:
			events = append(events, event{position, schema.Describe(schemaChanges)})
		case change.Closeness >= Helper && !change.Mechanical:
			events = append(events, event{position, change.Place()})
		}
	}
	return events
}

// attributeStory compares the code that deals with an attribute from version to
// version, and parses schemas only where that differs.
func (q *Query) attributeStory(s *Scope, attribute string) []event {
	excerpt := s.excerpter(attribute)
	type versions struct{ before, after []string }
	changed := map[int]versions{}
	for _, p := range s.parts {
		seen := false
		for _, rev := range slices.Backward(p.lineage) {
			if p.closeness == Shared || rev.position < s.born() {
				break
			}
			after := q.file(rev.blob)
			// Walking backwards, stop at the version in which the file first mentioned the
			// attribute.
			mentions := len(excerpt(p.decls(after.Decls))) > 0
			if !mentions && after != unreadable && (seen || p.closeness != Own) {
				break
			}
			seen = seen || mentions
			if before := q.file(p.lineage.at(rev.position - 1).blob); before != unreadable && after != unreadable {
				gone, come := source.Changed(before, after)
				v := changed[rev.position]
				changed[rev.position] = versions{append(v.before, excerpt(p.decls(gone))...), append(v.after, excerpt(p.decls(come))...)}
			}
		}
	}
	var events []event
	for _, position := range slices.Backward(slices.Sorted(maps.Keys(changed))) {
		difference := source.Subtract(changed[position].before, changed[position].after)
		if difference.Size() == 0 && position != s.born() {
			continue
		}
		if reason := q.attributeReason(s, attribute, position, difference); reason != "" {
			events = append(events, event{position, reason})
		}
	}
	return events
}

func (q *Query) attributeReason(s *Scope, attribute string, position int, difference source.Difference) string {
	if position == s.born() {
		if len(find(q.TypeAt(s, position), attribute)) == 0 {
			return ""
		}
		return "added `" + s.Type + "`, with `" + attribute + "`"
	}
	if changes := q.AttributeChanges(s, position, attribute); len(changes) > 0 {
		return schema.Describe(changes)
	}
	if q.isMechanical(s, position) || onlyRenames(difference) {
		return ""
	}
	return "changed code that uses `" + attribute + "`"
}
