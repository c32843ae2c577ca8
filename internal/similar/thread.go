package similar

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage"
)

// thread holds what happened to an issue after it was opened. Each event has a time, so that
// a query can ignore later ones. Verdicts have none, and always apply.
type thread struct {
	// slots are the issue's entry, then those of its comments.
	slots          []slot
	opened, closed moment
	// outcome is the state once closed.
	outcome triage.State
	mark    mark
	fixes   []fixNote
	offers  []offer

	fixedBy      int
	distinctFrom []int
	withdrawn    bool
}

const (
	always moment = math.MinInt64
	never  moment = math.MaxInt64
)

// mark says which issue another repeats, if any, and since when.
type mark struct {
	of int
	at moment
}

// markOf lets a verdict overrule GitHub's mark.
func markOf(issue triage.Issue) mark {
	var m mark
	if issue.Verdicts.DuplicateOf != 0 {
		m = mark{issue.Verdicts.DuplicateOf, always}
	} else if set := issue.DuplicateMark; set != nil && !slices.Contains(issue.Verdicts.NotDuplicateOf, set.Of) {
		m = mark{set.Of, momentOf(set.At)}
	}
	if m.of == issue.Number {
		return mark{}
	}
	return m
}

func readThread(repo string, issue triage.Issue) *thread {
	t := &thread{
		opened:       momentOf(issue.CreatedAt),
		closed:       never,
		mark:         markOf(issue),
		fixes:        readFixNotes(repo, issue.Comments),
		offers:       readOffers(repo, issue),
		fixedBy:      issue.Verdicts.FixedBy,
		distinctFrom: slices.Clone(issue.Verdicts.NotDuplicateOf),
		withdrawn:    issue.Verdicts.Withdrawn,
	}
	if issue.Closure != nil {
		t.closed, t.outcome = momentOf(issue.Closure.At), outcomeOf(issue)
	}
	return t
}

func (t *thread) stateAt(now moment) triage.State {
	if t.closed > now {
		return triage.Open
	}
	return t.outcome
}

var staleNotice = regexp.MustCompile(`(?i)\bstale\b|inactiv|no (?:recent )?activity|not had (?:any |recent )?activity`)

// outcomeOf also reads labels and comments, because older stale bots close issues as
// completed, and an export does not always say who closed one.
func outcomeOf(issue triage.Issue) triage.State {
	closure := issue.Closure
	calledStale := false
	for _, comment := range issue.Comments {
		if !comment.CreatedAt.After(closure.At) {
			calledStale = comment.Author.Bot && staleNotice.MatchString(clip(comment.Body, maxCommentBytes))
		}
	}
	labelledStale := slices.ContainsFunc(issue.Labels, func(label string) bool { return strings.Contains(strings.ToLower(label), "stale") })
	switch {
	case closure.Reason == "duplicate":
		return triage.Closed
	case closure.ByBot && (calledStale || labelledStale || closure.Reason == "not_planned"), calledStale && labelledStale:
		return triage.Stale
	case closure.Reason == "not_planned":
		return triage.NotPlanned
	default:
		return triage.Closed
	}
}

// maxCommentBytes is how much of a comment's own words we read.
const maxCommentBytes = 2000

var (
	notOwnWords = regexp.MustCompile("(?s)```.*?(?:```|$)|~~~.*?(?:~~~|$)|<!--.*?(?:-->|$)|(?m:^ {0,3}>[^\n]*)")
	sentenceEnd = regexp.MustCompile(`[.!?]+(?:\s+|$)|\n`)
)

// sentences returns what a comment's author says, in lower case and without code
// blocks, quotes and questions.
func sentences(body string) []string {
	text := strings.ToLower(clip(notOwnWords.ReplaceAllString(body, "\n"), maxCommentBytes))
	text = strings.NewReplacer("’", "'", "*", "", "`", "").Replace(text) + "\n"
	var said []string
	start := 0
	for _, end := range sentenceEnd.FindAllStringIndex(text, -1) {
		if sentence := strings.TrimSpace(text[start:end[1]]); sentence != "" && !strings.Contains(text[end[0]:end[1]], "?") {
			said = append(said, sentence)
		}
		start = end[1]
	}
	return said
}

// mentionsAny is a cheap test that spares most comments the regular expressions.
func mentionsAny(body string, signs ...string) bool {
	body = strings.ToLower(body)
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(body, sign) })
}
