package similar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/triage"
)

// replyWindow is how many later comments are searched for a confirmation.
const replyWindow = 20

var (
	// confirming matches "This works, thanks", and not "This works by ...".
	confirming = regexp.MustCompile(`\b(?:work(?:s|ed) (?:for (?:me|us)|great|perfectly|well|like a charm)|did the trick|(?:that|this|` +
		workaround + `) (?:works|worked|helped|fixed it|solved it))(?: too| as well| now| thanks)?\s*(?:[^\w\s]|$)`)
	denying = regexp.MustCompile(`n['’]t\b|\b(?:not|dont|cannot|never|no longer|nothing|neither|none)\b`)
	// doubting matches the other ways in which a reply disagrees.
	doubting = regexp.MustCompile(`\b(?:no|but|however|instead|wrong|incorrect|bad|avoid|careful|caution|warning|risk\w*|unsupported|` +
		`breaks?|destroy\w*|delet\w+|recreat\w+|los[es]\w*)\b`)
	warning = regexp.MustCompile(`(?:n['’]t|\bnot|\bdont|\bnever|\b(?:nobody|no one) should) (?:\w+ )?` +
		`(?:run|use|try|do|follow|apply|install|execute|download|click|open|copy|trust) (?:this|that|these|those|it|any|the (?:above|command|link|script|` + workaround + `))\b|` +
		`\b(?:malicious|malware|spam\w*|scam\w*|phish\w*|steal\w*|stole\w*|exfiltrat\w+|backdoor|trojan|virus|suspicious|harmful|dangerous|unsafe|insecure|beware|` +
		`data loss|advise against|discourage\w*|(?:ignore|disregard) the (?:above|comment|previous))\b|(?:n['’]t|\bnot) (?:be )?(?:safe|recommend\w*|a ` + workaround + `)`)
)

// warns reports a comment that calls something harmful, or tells people not to do it.
func warns(body string) bool {
	return warning.MatchString(strings.NewReplacer("*", "", "_", "").Replace(strings.ToLower(body)))
}

// addresses reports a reply that names an offer's author, links to it, or quotes it.
func addresses(reply string, offered triage.Comment) bool {
	mention := "@" + strings.ToLower(offered.Author.Login)
	return mentionsAny(reply+" ", mention+" ", mention+",", mention+"!", mention+".", mention+":", mention+"'", mention+"\n", mention+"\r",
		"#issuecomment-"+strconv.FormatInt(offered.ID, 10)) ||
		slices.ContainsFunc(quoteBlock.FindAllString(reply, replyWindow), func(line string) bool {
			line = strings.Trim(line, "> \r")
			return strings.Count(line, " ") >= 2 && strings.Contains(offered.Body, line)
		})
}

// confirmation finds someone else who says that an offer worked, and nothing against it: in the
// next comment, or in a later one that addresses it.
func confirmation(offered triage.Comment, later []triage.Comment) (triage.Comment, bool) {
	for i, reply := range first(later, replyWindow) {
		if reply.Author.Bot || reply.Edited || reply.Hidden || strings.EqualFold(reply.Author.Login, offered.Author.Login) {
			continue
		}
		if !addresses(reply.Body, offered) && (i > 0 || strings.Contains(reply.Body, "@") || offersWorkaround(reply.Body)) {
			continue
		}
		if slices.ContainsFunc(sentences(reply.Body), confirming.MatchString) && !disagrees(reply.Body) && !warns(reply.Body) {
			return reply, true
		}
	}
	return triage.Comment{}, false
}

// objectionTime returns when a maintainer first objected to an offer, or never. A warning ends every
// earlier offer in its thread. Milder disagreement must address the offer, follow it directly, or
// speak of a workaround. Both err towards dropping a link.
func objectionTime(offered triage.Comment, later []triage.Comment) moment {
	for i, reply := range later {
		if !reply.Author.Maintainer || reply.Author.Bot {
			continue
		}
		// A maintainer's next comment after their own workaround is seldom about it.
		follows := i == 0 && reply.Author.Login != offered.Author.Login
		about := follows || addresses(reply.Body, offered) || mentionsAny(reply.Body, "workaround", "work-around", "work around")
		if warns(reply.Body) || about && disagrees(reply.Body) {
			return momentOf(reply.CreatedAt)
		}
	}
	return never
}

func disagrees(body string) bool {
	own := strings.ToLower(notOwnWords.ReplaceAllString(body, "\n"))
	return denying.MatchString(own) || doubting.MatchString(own)
}
