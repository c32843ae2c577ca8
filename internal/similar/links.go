package similar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	link = regexp.MustCompile(`https?://[^\s<>()\[\]"'` + "`" + `]+`)
	// locale is the "/en-us" by which one page of documentation has several addresses.
	locale       = regexp.MustCompile(`/[a-z]{2}-[a-z]{2}/`)
	issueMention = regexp.MustCompile(`(?:^|[\s(\[])#(\d{1,9})\b`)
	issuePath    = regexp.MustCompile(`^github\.com/([^/]+/[^/]+)/(issues|pull)/(\d{1,9})(?:/|$)`)
)

// page reduces a link to its host and path.
func page(link string) string {
	_, address, _ := strings.Cut(strings.ToLower(link), "://")
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	return strings.TrimRight(locale.ReplaceAllString(strings.TrimPrefix(address, "www."), "/"), "/.,;:_*")
}

// ownThread returns the issue or pull request of the repository that a page shows.
func ownThread(repo, page string) (number int, pull, ok bool) {
	match := issuePath.FindStringSubmatch(page)
	if match == nil || !strings.EqualFold(match[1], repo) {
		return 0, false, false
	}
	number, _ = strconv.Atoi(match[3]) // Nine digits at most.
	return number, match[2] == "pull", true
}

const maxLinks = 8

// citedPages returns the pages that a text links to, and the text without links.
func citedPages(text string) (pages []string, rest string) {
	rest = link.ReplaceAllStringFunc(text, func(found string) string {
		if address := page(found); strings.Contains(address, "/") {
			pages = append(pages, address)
		}
		return " "
	})
	return first(pages, maxLinks), rest
}

// mentionedIssues takes links from the whole body, but "#12" only from prose,
// since build logs number their steps that way.
func mentionedIssues(repo, body, prose string) []int {
	var issues []int
	for _, found := range link.FindAllString(body, 4*maxLinks) {
		if number, _, ok := ownThread(repo, page(found)); ok {
			issues = append(issues, number)
		}
	}
	if strings.Contains(prose, "#") {
		for _, match := range issueMention.FindAllStringSubmatch(prose, maxLinks) {
			number, _ := strconv.Atoi(match[1]) // Nine digits at most.
			issues = append(issues, number)
		}
	}
	return slices.Clone(first(issues, maxLinks))
}

// mentionKey files the issues that mention another.
func mentionKey(number int) term {
	return combine("mention", term(number))
}
