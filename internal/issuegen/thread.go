package issuegen

import (
	"fmt"
	"strings"

	"github.com/tftriage/tftriage/triage"
)

var (
	maintainer = triage.User{Login: "acme-maintainer", Maintainer: true}
	automation = triage.User{Login: "github-actions[bot]", Bot: true}
)

// addThread adds labels, comments and an ending, which can lie long after the
// last issue opens.
func (g *generator) addThread(issue *triage.Issue, b *bug) {
	issue.Labels = g.labels(b)
	at := issue.CreatedAt
	say := func(author triage.User, body string) *triage.Comment {
		g.comments++
		at = at.Add(g.days(6))
		issue.Comments = append(issue.Comments, triage.Comment{ID: g.comments, Author: author, Body: body, CreatedAt: at})
		return &issue.Comments[len(issue.Comments)-1]
	}

	for range int(g.ExpFloat64() * 2) {
		switch roll := g.Float64(); {
		case roll < 0.1 && b.symptom > described:
			// "Same here" is often another bug.
			pasted := pick(g.Rand, b, b, g.inventBug(b.symptom, b.resource))
			say(g.user(), "Same here:\n\n```\n"+g.output(pasted, g.release(0))+"```")
		case roll < 0.2:
			say(g.user(), "As a workaround, set `"+b.attribute+"` explicitly. "+g.prose(1, b.topic)).Upvotes = g.IntN(8)
		case roll < 0.4:
			say(g.user(), pick(g.Rand, "+1", "Any update on this?", "Is there a workaround?"))
		default:
			say(pick(g.Rand, g.user(), issue.Author, maintainer), g.prose(1+g.IntN(3), b.topic))
		}
	}

	switch roll := g.Float64(); {
	case b.original != issue.Number && roll < 0.5:
		say(maintainer, fmt.Sprintf("Duplicate of #%d", b.original))
		issue.DuplicateMark = &triage.DuplicateMark{Of: b.original, At: at}
		issue.Closure = &triage.Closure{At: at, Reason: "duplicate"}
	case roll < 0.35:
		say(maintainer, fmt.Sprintf("Fixed by #%d.", 100000+issue.Number))
		issue.Closure = &triage.Closure{At: at, Reason: "completed"}
		weeksLater := 1 + int(at.Sub(g.now).Hours()/(7*24))
		say(automation, "This has been released in v"+g.release(-weeksLater)+" of the provider.")
	case roll < 0.55:
		issue.Closure = &triage.Closure{At: at.Add(g.days(20)), Reason: pick(g.Rand, "completed", "not_planned")}
	case roll < 0.65:
		at = at.AddDate(0, 6, 0)
		say(automation, "Closing this issue as stale, since it has had no activity for months.")
		issue.Labels = append(issue.Labels, "stale")
		issue.Closure = &triage.Closure{At: at, Reason: "not_planned", ByBot: true}
	}
}

// labels are as people leave them: mostly right, sometimes missing.
func (g *generator) labels(b *bug) []string {
	var labels []string
	add := func(p float64, label string) {
		if g.chance(p) {
			labels = append(labels, label)
		}
	}
	switch b.symptom {
	case request:
		add(0.95, "enhancement")
	case question:
		add(0.9, "question")
	default:
		add(0.95, "bug")
		major, _, _ := strings.Cut(b.release, ".")
		add(0.9, "v/"+major+".x")
	}
	if b.symptom == crash {
		add(0.9, "crash")
	}
	add(0.93, "service/"+b.resource.service)
	add(0.02, "service/"+pick(g.Rand, services...)+"-legacy")
	add(0.15, "waiting-response")
	return labels
}
