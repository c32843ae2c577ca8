package similar

import (
	"regexp"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/similar/allowlist"
	"github.com/tftriage/tftriage/triage"
)

// support is why a workaround may be linked, weakest first.
type support uint8

const (
	upvoted support = iota
	confirmed
	fromMaintainer
	endorsed
)

func (s support) reason() string {
	const unchecked = ", but unchecked: read the plan before you apply it"
	return [...]string{
		upvoted:        "upvoted by others" + unchecked,
		confirmed:      "confirmed in a reply" + unchecked,
		fromMaintainer: "written by a maintainer",
		endorsed:       "endorsed by a maintainer",
	}[s]
}

// offer is a comment with a workaround, and the period in which it may be linked.
type offer struct {
	issue        int
	comment      int64
	date         time.Time
	support      support
	since, until moment
}

func (o offer) validAt(now moment) bool { return o.since <= now && now < o.until }

const (
	minUpvotes = 3
	// maxOffers bounds the cost of a thread, since each offer is checked against its other comments.
	maxOffers = 20
	// minAge gives maintainers time to see a stranger's comment before it is linked.
	minAge     = 7 * day
	workaround = `work[- ]?arounds?`
)

var (
	// offering matches a sentence that goes on to say what to do. The word "workaround"
	// alone is as often in a request for one, a complaint or thanks.
	offering = regexp.MustCompile(`\bas an? (?:\w+ )?` + workaround + `|` + workaround + `(?: [\w ]{0,30})?(?::|\b(?:is|was|would be)(?: \w+)? to\b|\b(?:is|was) \w+ing\b)|` +
		`^\W*(?:(?:my|our|a|temporary|possible) )*` + workaround + `\W*$|\b(?:here(?: is|'s)|following|(?:i|we) found) (?:\w+ ){0,2}` + workaround + `|` +
		`\b(?:work(?:ed|ing)?|get|got) (?:(?:it|this) )?around\b.*\b(?:by|with|using)\b|\b(?:you can|to) (?:work|get) around (?:it|this)(?: \w+)?[,:]|` +
		`temporary (?:fix|solution)(?::| is to)|(?:in the meantime|for now|until then),? (?:you can|try|use|pin|set)|` +
		`\byou can (?:use|set|add|pin|remove)\b.*\b(?:until|for now|in the meantime)\b|` +
		`what (?:worked|works|fixed it) for (?:me|us)|(?:fixed|solved|resolved) (?:it|this) by|` +
		`^(?:downgrading|pinning|setting|adding|removing|reverting)\b.*\b(?:fixed|fixes|solved|solves|avoids) (?:it|this|the (?:issue|problem|error))`)
	// notOffering matches a sentence that asks for a workaround, refers to someone else's, or says that it fails.
	notOffering = regexp.MustCompile(`\b(?:no|any|without|need|needs|looking for|hoping for|thanks?|thx|your|above|neither|none)\b[^,;:]*work(?:ed|ing)?[- ]?around|` +
		`(?:n't|\bnot|\bnever|cannot|unable)\b[^,;:]{0,30}work[- ]?around|\btried\b|` +
		workaround + ` (?:above|from|posted|mentioned|suggested|described|by @|is (?:annoying|frustrating|failing|breaking))|` +
		workaround + `.*(?:n't|\bnot|no longer) (?:\w+ )?(?:work|help|an option)`)
)

// readOffers finds the comments that may be linked as workarounds. GitHub gives no time for
// reactions, edits or hiding, so those count from the comment's own.
func readOffers(repo string, issue triage.Issue) []offer {
	var offers []offer
	if w := issue.Verdicts.Workaround; w != nil {
		offers = append(offers, offer{issue: w.Issue, comment: w.CommentID, date: w.Date, support: endorsed, since: momentOf(w.Date), until: never})
	}
	read := 0
	for i, comment := range issue.Comments {
		if comment.Author.Bot || comment.Edited || comment.Hidden || 2*comment.Downvotes > comment.Upvotes ||
			!offersWorkaround(comment.Body) || warns(comment.Body) {
			continue
		}
		if read++; read > maxOffers {
			break
		}
		earlier, later, posted := issue.Comments[:i], issue.Comments[i+1:], momentOf(comment.CreatedAt)
		add := func(s support, since moment) {
			offers = append(offers, offer{
				issue: issue.Number, comment: comment.ID, date: comment.CreatedAt, support: s, since: since, until: objectionTime(comment, later),
			})
		}
		switch {
		case comment.Author.Maintainer && isOwnOffer(repo, comment.Body, issue, earlier):
			add(fromMaintainer, posted)
		case allowlist.Permits(repo, issue.Body, comment.Body):
			if comment.Upvotes >= minUpvotes {
				add(upvoted, posted+minAge)
			}
			if reply, ok := confirmation(comment, later); ok {
				add(confirmed, max(posted+minAge, momentOf(reply.CreatedAt)))
			}
		}
	}
	return offers
}

func offersWorkaround(body string) bool {
	return mentionsAny(body, "around", "temporary", "meantime", "for now", "until then", "what work", "what fixed", " it by", " this by",
		"you can ", "fixed ", "fixes ", "solve", "avoids ") &&
		slices.ContainsFunc(sentences(body), isOffer)
}

func isOffer(sentence string) bool {
	return offering.MatchString(sentence) && !notOffering.MatchString(sentence)
}
