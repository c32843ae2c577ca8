package digest

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/redact"
)

// These limits keep a digest to one screen, and far below GitHub's size limit.
const (
	maxTrends      = 4
	maxItems       = 3
	maxTitleLength = 70
)

// Markdown returns the digest's text, which mentions nobody and leaves no backlink.
func (d Digest) Markdown(links comment.Links) string {
	w := writer{links}
	blocks := []string{fmt.Sprintf("### Triage digest, %s to %s: %s",
		d.Week.Start.Format(time.DateOnly), d.Week.last().Format(time.DateOnly), comment.Count(len(d.Opened), "new issue"))}
	add := func(title string, items []string) {
		if len(items) > 0 {
			blocks = append(blocks, "**"+title+"**\n- "+strings.Join(items, "\n- "))
		}
	}
	add("Recurring bug classes", list(d.trends, maxTrends, w.trend))
	add("Likely regressions", list(d.regressions, maxItems, w.regression))
	add("Reported again and again", list(d.recurring, maxItems, w.recurring))
	add("No maintainer has answered", list(d.unanswered, maxItems, w.unanswered))
	add("Fixes to check", append(list(d.shipped, maxItems, w.shipped), list(d.returned, maxItems-1, w.returned)...))
	return strings.Join(append(blocks, d.Activity.line()), "\n\n")
}

// list describes the first items, and says how many more there are.
func list[T any](items []T, limit int, describe func(T) string) []string {
	var lines []string
	for _, item := range items[:min(len(items), limit)] {
		lines = append(lines, describe(item))
	}
	if more := len(items) - limit; more > 0 {
		lines[limit-1] += fmt.Sprintf(" _(%d more not shown)_", more)
	}
	return lines
}

type writer struct{ links comment.Links }

func (w writer) trend(t trend) string {
	name, next := markdown.Code(t.class), "Read"
	if t.rising {
		name, next = name+" is **rising**", "Look for a common cause in"
	}
	line := fmt.Sprintf("%s: %d this week, usually %s %s", name, len(t.reports), usual(t.usual), markdown.Code(t.sparkline()))
	resources, counts := t.commonResources()
	var named []string
	for _, resource := range resources {
		named = append(named, fmt.Sprintf("%s (%d)", markdown.Code(resource), counts[resource]))
	}
	if len(named) > 0 {
		line += " in " + strings.Join(named, ", ")
	}
	return line + ". " + next + " " + w.issues(t.reports) + "."
}

func usual(rate float64) string {
	if rate >= 9.95 {
		return strconv.FormatFloat(rate, 'f', 0, 64)
	}
	return strings.TrimSuffix(strconv.FormatFloat(rate, 'f', 1, 64), ".0")
}

func (w writer) regression(b bug) string {
	line := fmt.Sprintf("%s: first seen on %s, %s.", w.issue(b.main, b.title), b.firstVersion(), comment.Count(reporters(b.reports), "reporter"))
	var suspects []string
	for _, pull := range b.suspects() {
		suspects = append(suspects, w.links.Pull(pull))
	}
	if len(suspects) > 0 {
		return line + " Check whether " + strings.Join(suspects, " or ") + " caused it."
	}
	return line + " Check what that release changed."
}

func (w writer) recurring(b bug) string {
	var recent []*entry
	for _, e := range b.reports {
		if e.week == 0 && e.number != b.main {
			recent = append(recent, e)
		}
	}
	line := fmt.Sprintf("%s: %s, this week %s.", w.issue(b.main, b.title), comment.Count(b.timesReported(), "report"), w.issues(recent))
	pull, reports := b.openPull()
	switch fixedIn := b.reports[0].duplicateFixedIn; {
	case reports > 1:
		return line + fmt.Sprintf(" Review %s, which may close %d of them.", w.links.Pull(pull), reports)
	case fixedIn != "":
		return line + " It was fixed in " + fixedIn + ": point reporters to that release."
	case b.closed:
		return line + " It is closed: reopen it, or put its answer in the docs."
	}
	return line + " Consider fixing it next."
}

func (w writer) unanswered(e *entry) string {
	age := "this week"
	if e.week > 0 {
		age = comment.Count(e.week, "week") + " ago"
	}
	return fmt.Sprintf("%s: %s, opened %s. Reply to it.", w.issue(e.number, e.title), e.urgency, age)
}

func (w writer) shipped(e *entry) string {
	return fmt.Sprintf("%s: may be fixed in %s by %s. Ask the reporter to try that release.", w.issue(e.number, e.title), e.fix.Release, w.links.Pull(*e.fix))
}

func (w writer) returned(e *entry) string {
	return fmt.Sprintf("%s: seen on %s, though %s was fixed in %s. Check whether that fix still holds.",
		w.issue(e.number, e.title), e.version, w.links.Issue(e.regressionOf.Number), e.regressionOf.FixedIn)
}

func (w writer) issues(entries []*entry) string {
	var links []string
	for _, e := range entries[:min(len(entries), maxItems)] {
		links = append(links, w.links.Issue(e.number))
	}
	return strings.Join(links, ", ")
}

// inert changes the signs that GitHub acts on, although a code span should already stop it.
var inert = strings.NewReplacer("@", "＠", "#", "＃")

// pasted matches the values in a title: a printed cty value, a quoted string, or what follows a lone quote.
var pasted = regexp.MustCompile(`cty\.\w+\(.*|"[^"]*"?|“[^”]*”?|\B'[^']*'\B|\s=\s*\S+|=\S+`)

func (w writer) issue(number int, title string) string {
	title = pasted.ReplaceAllString(redact.Scrub(fmt.Sprintf("%.1000s", title)), "…")
	title = inert.Replace(strings.Join(strings.Fields(title), " "))
	if title == "" {
		return w.links.Issue(number)
	}
	if short := fmt.Sprintf("%.*s", maxTitleLength, title); len(short) < len(title) {
		title = short + "…"
	}
	return w.links.Issue(number) + " " + markdown.Code(title)
}

func (a Activity) line() string {
	if !a.Recorded {
		return fmt.Sprintf("The bot would have commented on %d and stayed silent on %d.", a.Commented, a.Silent)
	}
	line := fmt.Sprintf("The bot commented on %d, stayed silent on %d and was corrected on %d", a.Commented, a.Silent, a.Corrected)
	if a.Votes != nil {
		line += fmt.Sprintf("; its comments got %d 👍 and %d 👎", a.Votes.Up, a.Votes.Down)
	}
	return line + "."
}
