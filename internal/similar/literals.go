package similar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

var (
	link = regexp.MustCompile(`https?://[^\s<>()\[\]"'` + "`" + `]+`)
	// locale is the "/en-us" by which one page of documentation has several addresses.
	locale       = regexp.MustCompile(`/[a-z]{2}-[a-z]{2}/`)
	issueMention = regexp.MustCompile(`(?:^|[\s(\[])#(\d{1,9})\b`)
	issuePath    = regexp.MustCompile(`^github\.com/([^/]+/[^/]+)/(issues|pull)/(\d{1,9})(?:/|$)`)
	// literal is a name with a number in it, such as nodejs12.x or Standard_D2s_v5, or a number.
	literal = regexp.MustCompile(`^(?:[a-z][a-z_.-]*)?\d{1,4}(?:[a-z_.-]+\d{0,4}){0,3}$`)
	// releaseName is a version of Terraform or of a provider, or a file named after one.
	releaseName = regexp.MustCompile(`(?:^|[_-])v\d+\.\d|^\d+\.\d+\.\d|^[01]\.\d+(?:\.x)?$`)
)

// page reduces a link to its host and path.
func page(link string) string {
	_, address, _ := strings.Cut(strings.ToLower(link), "://")
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	return strings.TrimRight(locale.ReplaceAllString(strings.TrimPrefix(address, "www."), "/"), "/.,;:")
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

// references returns the outside pages and the repository's issues that a text
// points to, and the text without links.
func references(repo, text string) (pages []string, issues []int, rest string) {
	rest = link.ReplaceAllStringFunc(text, func(found string) string {
		address := page(found)
		if number, _, ok := ownThread(repo, address); ok {
			issues = append(issues, number)
		} else if strings.Contains(address, "/") {
			pages = append(pages, address)
		}
		return " "
	})
	if strings.Contains(rest, "#") {
		for _, match := range issueMention.FindAllStringSubmatch(rest, maxLinks) {
			number, _ := strconv.Atoi(match[1]) // Nine digits at most.
			issues = append(issues, number)
		}
	}
	return first(pages, maxLinks), slices.Clone(first(issues, maxLinks)), rest
}

// literals returns the words of a text of which one can decide between two bugs,
// as nodejs12.x does against nodejs10.x. Releases do not: bugs outlive them.
func literals(text string, versions evidence.Versions) termSet {
	releases := slices.Concat(versions.Core, versions.Provider, versions.Module, []string{versions.LastGood})
	var found []term
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		word = strings.Trim(word, "`\"'()[]{}.,:;!?*+")
		if !strings.ContainsAny(word, "0123456789") || !literal.MatchString(word) || releaseName.MatchString(word) {
			continue
		}
		if !slices.ContainsFunc(releases, func(release string) bool { return strings.HasPrefix(release, word+".") }) {
			found = append(found, termOf(word))
		}
	}
	return setOf(found...)
}

func first[T any](list []T, limit int) []T {
	return list[:min(len(list), limit)]
}

// clip bounds the cost of a text. It may cut a character in two, which spoils one word.
func clip(text string, limit int) string {
	return text[:min(len(text), limit)]
}
