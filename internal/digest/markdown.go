package digest

import (
	"cmp"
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
	const backlog = ": see `tftriage backlog`"
	text := fmt.Sprintf("### Triage digest, %s to %s: %s",
		d.Week.Start.Format(time.DateOnly), d.Week.last().Format(time.DateOnly), comment.Count(len(d.Opened), "new issue")) +
		section("Recurring bug classes", list(d.trends, maxTrends, w.trend, "")) +
		section("Likely regressions", list(d.regressions, maxItems, w.regression, "")) +
		section("Reported again and again", list(d.recurring, maxItems, w.recurring, backlog)) +
		section("No maintainer has answered", list(d.unanswered, maxItems, w.unanswered, "")) +
		section("Fixes to check", append(list(d.shipped, maxItems, w.shipped, backlog), list(d.returned, maxItems-1, w.returned, "")...))
	if len(d.Opened) == 0 {
		return text
	}
	return text + "\n\n" + d.Activity.line()
}

// section starts with a blank line, and is empty if it has no items.
func section(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "\n\n**" + title + "**\n- " + strings.Join(items, "\n- ")
}

// list describes the first items, and says how many more there are, and where.
func list[T any](items []T, limit int, describe func(T) string, where string) []string {
	lines := each(items[:min(len(items), limit)], describe)
	if len(items) > limit {
		lines[limit-1] += more(len(items)-limit, where)
	}
	return lines
}

func more(count int, where string) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf(" _(%d more not shown%s)_", count, where)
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
	return line + cmp.Or(w.suspects(b.suspects()), " Check what that release changed.")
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

func (w writer) issues(entries []*entry) string { return w.numbers(numbers(entries), maxItems) }

func (w writer) numbers(issues []int, limit int) string {
	return strings.Join(each(issues[:min(len(issues), limit)], w.links.Issue), ", ")
}

// inert changes the signs that GitHub acts on, although a code span should already stop it.
var inert = strings.NewReplacer("@", "＠", "#", "＃")

// pasted matches the values in a title: a printed cty value, a quoted string, or what follows a lone quote.
var pasted = regexp.MustCompile(`cty\.\w+\(.*|"[^"]*"?|“[^”]*”?|\B'[^']*'\B|\s=\s*\S+|=\S+`)

// plainTitle puts a title on one line, without its credentials, IDs and values.
func plainTitle(title string) string {
	title = pasted.ReplaceAllString(redact.Scrub(fmt.Sprintf("%.1000s", title)), "…")
	return strings.Join(strings.Fields(title), " ")
}

func (w writer) issue(number int, title string) string {
	title = inert.Replace(plainTitle(title))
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
