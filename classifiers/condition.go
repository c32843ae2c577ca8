package classifiers

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// condition is a Condition with its phrases indexed and its ranges parsed.
type condition struct {
	Condition
	error, with, without, words, unless, title *phraseList
	providerRange, moduleRange                 version.Constraints
}

// pointsToClue reports whether the condition is about one piece of pasted evidence.
func (c *condition) pointsToClue() bool {
	return c.error != nil || len(c.Problem)+len(c.Status)+len(c.Shows)+len(c.Change) > 0 || c.Overlap != nil
}

// holdsInIssue checks what concerns the issue as a whole.
func (c *condition) holdsInIssue(d *matchContext) bool {
	said := func(list *phraseList) bool { return d.title.has(list) || d.prose.has(list) }
	return (c.error == nil || d.anywhere.has(c.error)) &&
		(c.words == nil || said(c.words)) &&
		(c.title == nil || d.title.has(c.title)) &&
		(c.unless == nil || !said(c.unless)) &&
		inRange(c.providerRange, d.Versions.Provider) &&
		inRange(c.moduleRange, d.Versions.Module)
}

// holdsFor checks what concerns one clue. Where the clue names no resource or
// attribute, the issue's own stand in.
func (c *condition) holdsFor(d *matchContext, clue *clue) bool {
	return (c.error == nil || clue.hits.has(c.error)) &&
		(len(c.Problem) == 0 || slices.Contains(c.Problem, clue.problem)) &&
		(len(c.Status) == 0 || slices.Contains(c.Status, clue.status)) &&
		(len(c.Shows) == 0 || shareAny(c.Shows, clue.shows)) &&
		(len(c.Change) == 0 || shareAny(c.Change, clue.changes)) &&
		(c.with == nil || clue.hits.has(c.with)) &&
		(c.without == nil || !clue.hits.has(c.without)) &&
		(len(c.Resource) == 0 || coversAny(c.Resource, clue.resource, d.Resources)) &&
		(len(c.Attribute) == 0 || coversAny(c.Attribute, clue.attribute, d.Attributes))
}

func shareAny[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(item T) bool { return slices.Contains(b, item) })
}

func coversAny(globs []string, own string, others []string) bool {
	if own != "" {
		return covers(globs, own)
	}
	return slices.ContainsFunc(others, func(name string) bool { return covers(globs, name) })
}

// covers reports whether a glob matches a name, or a block that the name is nested in.
func covers(globs []string, name string) bool {
	for !matchesAny(globs, name) {
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 {
			return false
		}
		name = name[:dot]
	}
	return true
}

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		// The globs were checked when the catalog was made.
		matched, _ := path.Match(glob, name)
		return matched
	})
}

// inRange checks the first version that the reporter names. An unknown version is in no range.
func inRange(allowed version.Constraints, versions []string) bool {
	if allowed == nil {
		return true
	}
	if len(versions) == 0 {
		return false
	}
	parsed, err := version.NewVersion(versions[0])
	return err == nil && allowed.Check(parsed.Core())
}
