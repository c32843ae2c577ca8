package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxBody bounds the words kept of one commit.
const maxBody = 1500

// Message is a parsed commit message. Title and Body are untrusted text.
type Message struct {
	// Pull is the pull request's number, or 0.
	Pull int
	// Title has no pull request numbers at its end.
	Title, Body string
	// Closes are the issues of this repository that it says it fixes.
	Closes []int
	// Reverts and Picks are the commits that it says it reverts and cherry-picks.
	Reverts, Picks []string
	// Numbers are all those in parentheses in the subject. A cherry-pick repeats
	// its original's among them.
	Numbers []int
}

// hedge matches words before "fix #N" that weaken or negate it.
const hedge = `(?:\b(?:not|will|would|might|may|helps?|attempt\w*|try|tries|trying|partial|partially|partly|revert)|n't) "?(?:\w+ )?`

var (
	revertWord      = regexp.MustCompile(`(?i)\brevert(?:s|ed|ing)?\b`)
	mergeSubject    = regexp.MustCompile(`^Merge pull request #(\d{1,9}) `)
	subjectNumber   = regexp.MustCompile(`\(#(\d{1,9})\)`)
	trailingNumbers = regexp.MustCompile(`(?:\s*\(#\d{1,9}\))+$`)
	closingWords    = regexp.MustCompile(`(?i)(` + hedge + `)?\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +` +
		`(?:#|https?://[^/\s]+/[\w.-]+/([\w.-]+)/issues/|[\w.-]+/([\w.-]+)#)(\d{1,9})\b`)
	revertedCommit = regexp.MustCompile(`This reverts commit ([0-9a-f]{40,64})`)
	pickedCommit   = regexp.MustCompile(`cherry picked from commit ([0-9a-f]{40,64})`)
	trailer        = regexp.MustCompile(`(?im)^(?:[a-z-]+-by:|\[upstream:).*\n?`)
)

// parseMessage reads a commit message in the repository with the given name.
func parseMessage(text, repoName string) Message {
	subject, body, _ := strings.Cut(strings.TrimSpace(text), "\n")
	subject, body = strings.TrimSpace(subject), strings.TrimSpace(trailer.ReplaceAllString(body, ""))
	var m Message
	for _, match := range subjectNumber.FindAllStringSubmatch(subject, -1) {
		m.Numbers = append(m.Numbers, atoi(match[1]))
	}
	ending := trailingNumbers.FindString(subject)
	m.Title = strings.TrimSuffix(subject, ending)
	if merge := mergeSubject.FindStringSubmatch(subject); merge != nil && ending == "" {
		m.Pull = atoi(merge[1])
		m.Title, body, _ = strings.Cut(body, "\n")
	} else if ending != "" {
		m.Pull = m.Numbers[len(m.Numbers)-1]
	}
	// Two numbers mark a copy of another repository's commit, whose bare issue
	// numbers are that repository's too.
	copied := strings.Count(ending, "#") > 1
	claims := m.Title + "\n" + body
	if m.isRevert() {
		claims = body // its title quotes what the reverted commit claimed
	}
	if strings.ContainsAny(claims, "#/") {
		hedged := map[int]bool{}
		for _, match := range closingWords.FindAllStringSubmatch(claims, -1) {
			if named, issue := match[2]+match[3], atoi(match[4]); named == "" && !copied || named != "" && strings.EqualFold(named, repoName) {
				m.Closes = append(m.Closes, issue)
				hedged[issue] = hedged[issue] || match[1] != ""
			}
		}
		m.Closes = slices.DeleteFunc(m.Closes, func(issue int) bool { return hedged[issue] })
	}
	for _, match := range revertedCommit.FindAllStringSubmatch(body, -1) {
		m.Reverts = append(m.Reverts, match[1])
	}
	for _, match := range pickedCommit.FindAllStringSubmatch(body, -1) {
		m.Picks = append(m.Picks, match[1])
	}
	m.Title, m.Body = clip(strings.TrimSpace(m.Title), 300), clip(body, maxBody)
	return m
}

func (m Message) isRevert() bool {
	return strings.HasPrefix(strings.ToLower(m.Title), "revert")
}

// quotedTitle returns the title that a revert's own title quotes, or nothing.
func (m Message) quotedTitle() string {
	first, last := strings.IndexByte(m.Title, '"'), strings.LastIndexByte(m.Title, '"')
	if !m.isRevert() || first == last {
		return ""
	}
	return trailingNumbers.ReplaceAllString(m.Title[first+1:last], "")
}

func clip(text string, limit int) string {
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), limit)], ""))
}

// atoi reads digits that a pattern has matched.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
