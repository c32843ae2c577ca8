package eval

import (
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// hide removes the answers that could still leak to the analyzer. A replay already hides an
// issue's own labels, comments, closure and mark, and all that is dated later in other issues.
// That leaves items with a missing or wrong date, and references that were edited into the
// text.
func (t *truth) hide(issue triage.Issue) triage.Issue {
	issue.Verdicts = triage.Verdicts{}
	issue.Comments = slices.DeleteFunc(slices.Clone(issue.Comments), func(c triage.Comment) bool { return c.CreatedAt.IsZero() })
	if mark := issue.DuplicateMark; mark != nil {
		dated := *mark
		if dated.At.IsZero() {
			dated.At = endOfTime
		} else if opened := t.opened[mark.Of]; !dated.At.After(opened) {
			dated.At = opened.Add(time.Second)
		}
		issue.DuplicateMark = &dated
	}
	f := t.fixOf(issue.Number)
	isAnswer := func(number int) bool {
		return t.groups.Same(number, issue.Number) || f != nil && (slices.Contains(f.names, reference(number)) || slices.Contains(f.causes, reference(number)))
	}
	issue.Title, issue.Body = withoutReferences(issue.Title, isAnswer), withoutReferences(issue.Body, isAnswer)
	return issue
}

var issueReference = regexp.MustCompile(`(?i)(?:#|\bGH-|https?://[^\s/]+/[\w.-]+/[\w.-]+/(?:issues|pull)/)(\d{1,9})\b`)

func withoutReferences(text string, unwanted func(number int) bool) string {
	return issueReference.ReplaceAllStringFunc(text, func(found string) string {
		if number, _ := strconv.Atoi(issueReference.FindStringSubmatch(found)[1]); unwanted(number) {
			return ""
		}
		return found
	})
}
