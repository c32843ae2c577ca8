package similar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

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

// release is a version as a number that sorts. Zero means unknown.
type release uint64

func releaseOf(text string) release {
	var r release
	parts := strings.FieldsFunc(text+".0.0", func(c rune) bool { return c == '.' || c == '-' })
	for _, part := range first(parts, 3) {
		n, _ := strconv.ParseUint(part, 10, 16) // Zero for a suffix such as "beta".
		r = r<<16 | release(n)
	}
	return r
}

// identifiers returns the names with an underscore in a text, such as arguments and resource types.
func identifiers(text string) []string {
	var names []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if word = strings.Trim(word, "_"); strings.Contains(word, "_") {
			names = append(names, strings.ToLower(word))
		}
	}
	return names
}
