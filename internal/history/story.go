package history

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/history/schema"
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
	found := q.lastScope(s)
	if found == nil && !s.data {
		found = q.lastScope(subject{typ: s.typ, data: true})
	}
	var entries []Entry
	if found != nil {
		attribute = withoutLabel(q.schemaAt(found, found.position, q.majorAt(found.position)), attribute)
		for _, e := range q.story(found, attribute) {
			c := &q.Commits[e.position]
			entries = append(entries, Entry{Pull: q.backgroundPull(e), Commit: c.Hash, Merged: c.Time, Title: c.Title})
		}
	}
	switch err := q.Close(); {
	case err != nil:
		return nil, err
	case found == nil:
		return nil, &NotFoundError{fmt.Sprintf("no file of `%s` was found; for an uncommon layout, set `history.resource_files`", s.typ)}
	case len(entries) == 0:
		return nil, &NotFoundError{fmt.Sprintf("the code of `%s` has never mentioned `%s`", s.typ, attribute)}
	}
	return entries, nil
}

// withoutLabel drops the resource's own label from a pasted address, TYPE.LABEL.ATTRIBUTE.
func withoutLabel(current schema.Schema, attribute string) string {
	if label, rest, ok := strings.Cut(attribute, "."); ok && len(current.Find(label)) == 0 && len(current.Find(rest)) > 0 {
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
	pull := v.pull(e.position, triage.Background, e.reason, nil)
	if v.reverted(e.position) {
		pull.Reason += " (since reverted)"
	}
	return pull
}

// pull describes a commit, with its first release above another if one is given.
func (v view) pull(position int, relation triage.Relation, reason string, above *record.Release) triage.Pull {
	return triage.Pull{Number: v.Commits[position].Pull, Relation: relation, Reason: reason, Release: v.firstRelease(position, above).Name()}
}

type storyKey struct {
	scope     *scope
	attribute string
	// releases counts those known, since they decide each commit's major version.
	releases int
}

// story lists the changes to an attribute, or to the whole subject, newest first.
func (q *Query) story(s *scope, attribute string) []event {
	events := remember(q, q.answers.stories, storyKey{s, attribute, len(q.released)}, func() ([]event, int) {
		if attribute == "" {
			return q.subjectStory(s), 5
		}
		return q.attributeStory(s, attribute), 1
	})
	if s.position < q.tip && len(events) > 0 {
		events = append([]event{{s.position + 1, "removed `" + s.typ + "`"}}, events...)
	}
	return events
}

func (q *Query) subjectStory(s *scope) []event {
	var events []event
	for _, position := range slices.Backward(s.touched(kin, s.born()-1)) {
		e := q.effectOf(s, position)
		switch {
		case position == s.born():
			events = append(events, event{position, "added `" + s.typ + "`"})
		case len(e.schema) > 0:
			events = append(events, event{position, schema.Describe(e.schema)})
		case e.closeness >= kin && !e.mechanical:
			events = append(events, event{position, e.describe(s)})
		}
	}
	return events
}

// attributeStory compares the code that deals with an attribute from version to
// version, and parses schemas only where that differs.
func (q *Query) attributeStory(s *scope, attribute string) []event {
	mention := source.MentionOf(attribute)
	current := q.schemaAt(s, s.position, q.majorAt(s.position))
	uses := map[string]bool{}
	for path, a := range current {
		if schema.Within(path, attribute) {
			for _, name := range a.Uses {
				uses[name] = true
			}
		}
	}
	excerpts := map[*source.Decl][]string{}
	excerpt := func(decls []*source.Decl) []string {
		var lines []string
		for _, d := range decls {
			if _, known := excerpts[d]; !known && uses[d.Name()] {
				excerpts[d] = source.Code(d)
			} else if !known {
				excerpts[d] = mention.Excerpt(d)
			}
			lines = append(lines, excerpts[d]...)
		}
		return lines
	}
	type versions struct{ before, after []string }
	changed := map[int]versions{}
	for _, p := range s.parts {
		seen := false
		for _, rev := range slices.Backward(p.lineage) {
			if p.closeness == shared || rev.position < s.born() {
				break
			}
			after := q.file(rev.blob)
			// Going back, a file stops mattering where it first mentioned the attribute.
			mentions := len(excerpt(p.decls(after.Decls))) > 0
			if !mentions && after != unreadable && (seen || p.closeness != own) {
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

func (q *Query) attributeReason(s *scope, attribute string, position int, difference source.Difference) string {
	if position == s.born() {
		if len(q.schemaAt(s, position, q.majorAt(position)).Find(attribute)) == 0 {
			return ""
		}
		return "added `" + s.typ + "`, with `" + attribute + "`"
	}
	if changes := q.attributeChanges(s, attribute, position); len(changes) > 0 {
		return schema.Describe(changes)
	}
	if q.isMechanical(s, position) || onlyRenames(difference) {
		return ""
	}
	return "changed code that uses `" + attribute + "`"
}

// attributeChanges returns what a commit did to an attribute's schema, and to all inside it.
func (q *Query) attributeChanges(s *scope, attribute string, position int) []schema.Change {
	before, after := q.schemasAround(s, position)
	paths := slices.Concat(after.Find(attribute), before.Find(attribute))
	var changes []schema.Change
	for _, change := range compareKnown(before, after) {
		for _, path := range paths {
			if strings.HasPrefix(path, change.Path+".") && (change.Kind == schema.Added || change.Kind == schema.Removed) {
				change.Path = path // it came or went with its block
			}
			if strings.HasPrefix(change.Path+".", path+".") {
				changes = append(changes, change)
				break
			}
		}
	}
	return changes
}
