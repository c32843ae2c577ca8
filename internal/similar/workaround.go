package similar

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// backing is why a workaround can be trusted, weakest first.
type backing uint8

const (
	upvoted backing = iota
	confirmed
	fromMaintainer
	endorsed
)

func (b backing) reason() string {
	return [...]string{
		upvoted:        "upvoted by others",
		confirmed:      "confirmed in a reply",
		fromMaintainer: "written by a maintainer",
		endorsed:       "endorsed by a maintainer",
	}[b]
}

// offer is a comment with a workaround, and the moment from which it has its backing.
type offer struct {
	issue   int
	comment int64
	date    time.Time
	backing backing
	since   moment
}

const (
	minUpvotes = 3
	// replyWindow is how many later comments are searched for a confirmation.
	replyWindow = 20
	workaround  = `work[- ]?arounds?`
)

var (
	// offering needs a form that goes on to say what to do. The bare word is as
	// often a plea, a complaint or thanks.
	offering = regexp.MustCompile(`\bas an? (?:\w+ )?` + workaround + `|` + workaround + `(?: [\w ]{0,30})?(?::|\b(?:is|was|would be)(?: \w+)? to\b|\b(?:is|was) \w+ing\b)|` +
		`^\W*(?:(?:my|our|a|temporary|possible) )*` + workaround + `\W*$|\b(?:here(?: is|'s)|following|(?:i|we) found) (?:\w+ ){0,2}` + workaround + `|` +
		`\b(?:work(?:ed|ing)?|get|got) (?:(?:it|this) )?around\b.*\b(?:by|with|using)\b|\b(?:you can|to) (?:work|get) around (?:it|this)(?: \w+)?[,:]|` +
		`temporary (?:fix|solution)(?::| is to)|(?:in the meantime|for now|until then),? (?:you can|try|use|pin|set)|` +
		`\byou can (?:use|set|add|pin|remove)\b.*\b(?:until|for now|in the meantime)\b|` +
		`what (?:worked|works|fixed it) for (?:me|us)|(?:fixed|solved|resolved) (?:it|this) by|` +
		`^(?:downgrading|pinning|setting|adding|removing|reverting)\b.*\b(?:fixed|fixes|solved|solves|avoids) (?:it|this|the (?:issue|problem|error))`)
	// notOffering lacks a workaround, speaks of someone else's, or says that it fails.
	notOffering = regexp.MustCompile(`\b(?:no|any|without|need|needs|looking for|hoping for|thanks?|thx|your|above|neither|none)\b[^,;:]*work(?:ed|ing)?[- ]?around|` +
		`(?:n't|\bnot|\bnever|cannot|unable)\b[^,;:]{0,30}work[- ]?around|\btried\b|` +
		workaround + ` (?:above|from|posted|mentioned|suggested|described|by @|is (?:annoying|frustrating|failing|breaking))|` +
		workaround + `.*(?:n't|\bnot|no longer) (?:\w+ )?(?:work|help|an option)`)
	confirming = regexp.MustCompile(`\b(?:work(?:s|ed) (?:for (?:me|us)|great|perfectly|well|like a charm)|did the trick|(?:that|this|` +
		workaround + `) (?:works|worked|helped|fixed it|solved it))\b`)
	denying = regexp.MustCompile(`n't\b|\b(?:not|never|no longer|nothing|neither|none)\b`)

	// outsideSign is anything that leads elsewhere, with or without a scheme, in
	// prose or in code: a reader may paste that into a shell.
	outsideSign = regexp.MustCompile(`(?i)://|\bwww\.|\]\s*\(\s*[^\s)]|\]:\s*\S|<(?:a|img|video|source)\b|\bgit@|` +
		`\b[a-z0-9-]+\.[a-z]{2,}/|\b(?:curl|wget|iwr|irm)\s|[\w.-]+/[\w.-]+[#@]\w|\b[a-z0-9-]+\.(?:com|io|net|org|dev)\b`)
	// sourceOwner finds whose provider or module a configuration would install.
	sourceOwner = regexp.MustCompile(`\bsource\s*=\s*"([^"/]*)`)
)

// readOffers finds the comments that may be shown as workarounds. Reactions have
// no time, so they count from the comment's.
func readOffers(repo string, issue triage.Issue) []offer {
	var offers []offer
	if w := issue.Verdicts.Workaround; w != nil {
		offers = append(offers, offer{issue: w.Issue, comment: w.CommentID, date: w.Date, backing: endorsed, since: momentOf(w.Date)})
	}
	for i, comment := range issue.Comments {
		if comment.Author.Bot || 2*comment.Downvotes > comment.Upvotes || !offersWorkaround(comment.Body) {
			continue
		}
		add := func(b backing, since time.Time) {
			offers = append(offers, offer{issue: issue.Number, comment: comment.ID, date: comment.CreatedAt, backing: b, since: momentOf(since)})
		}
		if comment.Author.Maintainer {
			add(fromMaintainer, comment.CreatedAt)
			continue
		}
		if leadsOutside(repo, comment.Body) {
			continue // Reactions and replies can be faked.
		}
		if comment.Upvotes >= minUpvotes {
			add(upvoted, comment.CreatedAt)
		}
		if reply, ok := confirmation(comment, issue.Comments[i+1:]); ok {
			add(confirmed, reply.CreatedAt)
		}
	}
	return offers
}

func offersWorkaround(body string) bool {
	return mentionsAny(body, "around", "temporary", "meantime", "for now", "until then", "what work", "what fixed", " it by", " this by",
		"you can ", "fixed ", "fixes ", "solve", "avoids ") &&
		slices.ContainsFunc(sentences(body), func(sentence string) bool {
			return offering.MatchString(sentence) && !notOffering.MatchString(sentence)
		})
}

// leadsOutside allows links to the repository's own issues and pull requests only.
// Its other addresses can serve attachments and the commits of any fork.
func leadsOutside(repo, body string) bool {
	owner, _, _ := strings.Cut(repo, "/")
	for _, source := range sourceOwner.FindAllStringSubmatch(body, -1) {
		if !strings.EqualFold(source[1], owner) && source[1] != "." && source[1] != ".." {
			return true
		}
	}
	return outsideSign.MatchString(link.ReplaceAllStringFunc(body, func(found string) string {
		if _, _, ok := ownThread(repo, page(found)); ok && !strings.Contains(found, "..") && !strings.Contains(found, "%") {
			return ""
		}
		return found
	}))
}

// confirmation finds someone else who says that an offer worked: in the next
// comment, or later by naming its author.
func confirmation(offered triage.Comment, later []triage.Comment) (triage.Comment, bool) {
	mention := "@" + strings.ToLower(offered.Author.Login)
	for i, reply := range first(later, replyWindow) {
		if reply.Author.Bot || strings.EqualFold(reply.Author.Login, offered.Author.Login) {
			continue
		}
		addressed := mentionsAny(reply.Body, mention+" ", mention+",", mention+"!", mention+".", mention+":") ||
			strings.HasSuffix(strings.ToLower(reply.Body), mention)
		if !addressed && (i > 0 || strings.Contains(reply.Body, "@") || offersWorkaround(reply.Body)) {
			continue
		}
		if slices.ContainsFunc(sentences(reply.Body), func(sentence string) bool {
			return confirming.MatchString(sentence) && !denying.MatchString(sentence)
		}) {
			return reply, true
		}
	}
	return triage.Comment{}, false
}
