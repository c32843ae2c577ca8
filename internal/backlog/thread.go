package backlog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/triage"
)

// Releases holds the time of each of the repository's own releases, by version: "2.4.0".
type Releases map[string]time.Time

// MarkerPrefix starts the hidden marker in a comment that was posted to close an issue.
const MarkerPrefix = "<!-- tftriage:backlog"

// closedBefore is the doubt on an issue that someone has tried to close already, or is empty.
func closedBefore(issue triage.Issue) string {
	switch {
	case issue.Reopened:
		return "The issue was closed once, and someone reopened it."
	case slices.ContainsFunc(issue.Comments, func(c triage.Comment) bool { return strings.Contains(c.Body, MarkerPrefix) }):
		return "It already has a closing comment."
	}
	return ""
}

var (
	// quoted matches what a comment only repeats, and its links.
	quoted = regexp.MustCompile(`(?s)<!--.*?-->|(?m:^ {0,3}>[^\n]*)|https?://\S+`)
	// versionInText also takes the word before, which can show that it is Terraform's own.
	versionInText = regexp.MustCompile(`(\b(?:terraform|opentofu|tofu|core|cli)(?: version)?[ :=]*)?\bv?(\d+\.\d+(?:\.\d+)?)\b`)
	// The words of a comment that says the issue is over, and of one that says it is not.
	saysOver = regexp.MustCompile(`\b(?:fixe[ds]|resolved|solved|works|implemented|released|shipped|added|available|supported|be closed|please close|gone)\b|` +
		`\bno longer see|\b(?:no longer|not|cannot|can't) (?:be )?(?:reproduc|happen|occur)`)
	saysNotOver = regexp.MustCompile(`\b(?:still|same|again|too|also|but|however|only|except|not|no|never|cannot|un(?:able|fortunately)|` +
		`errors?|panic\w*|crash\w*|fail\w*|broken|persists?|remain\w*|missing|partial\w*|partly|workaround|reopen\w*|revert\w*|regress\w*|reproduced|keep\w*|when|any|would|need\w*)\b|n't\b|\+1`)
	// confirms is the only way to name the release, or a later one, that does not count as a report on it.
	confirms = regexp.MustCompile(`\b(?:fixed|resolved|released|shipped|added|implemented|available|works)(?: (?:for (?:me|us)|now|fine|well|great|correctly|as expected),?)* ` +
		`(?:in|on|with|since|as of) (?:version |release )?\W{0,2}v?\d+(?:\.\d+)+`)
	// comparesReleases marks a comment whose old version is the one that worked.
	comparesReleases = regexp.MustCompile(`\b(?:latest|newest|newer|current|work(?:s|ed)|fine|since|downgrad|upgrad|pinn|roll(?:ed)? back|revert)`)
)

// objection says how an issue goes on after the release that should have ended it, or is
// empty if nothing shows that. The versions are those that the report itself gives.
func (r Releases) objection(issue triage.Issue, versions []string, release string, at time.Time) string {
	if doubt := closedBefore(issue); doubt != "" {
		return doubt
	}
	if on := firstSince(versions, release); on != "" {
		return "The issue reports it on " + on + "."
	}
	released, known := r[release]
	for _, c := range slices.Backward(issue.Comments) {
		if c.Author.Bot || c.CreatedAt.After(at) || known && c.CreatedAt.Before(released) {
			continue
		}
		text := strings.ReplaceAll(strings.ToLower(quoted.ReplaceAllString(c.Body, " ")), "’", "'")
		complains := saysNotOver.MatchString(saysOver.ReplaceAllString(text, " "))
		named := r.namedIn(text)
		if !complains {
			named = r.namedIn(confirms.ReplaceAllString(text, " "))
		}
		date := c.CreatedAt.UTC().Format(time.DateOnly)
		if on := firstSince(named, release); on != "" {
			return fmt.Sprintf("A comment of %s may report it on %s.", date, on)
		}
		// What a maintainer writes without a complaint is a pointer to the release, or a question.
		if c.Hidden || !complains && (c.Author.Maintainer || saysOver.MatchString(text)) {
			continue
		}
		// A complaint from an older release shows nothing. A version over two years older is
		// more likely that of something else, such as TLS 1.2.
		isOlder := slices.ContainsFunc(named, func(v string) bool { return r[v].After(released.AddDate(-2, 0, 0)) })
		if !isOlder || comparesReleases.MatchString(text) {
			return fmt.Sprintf("A comment of %s, after that release, may report it again.", date)
		}
	}
	return ""
}

// namedIn lists the versions in a text in lower case that can be the repository's: those
// of a major version that it has. The clone may lack the very newest.
func (r Releases) namedIn(text string) []string {
	var named []string
	for _, match := range versionInText.FindAllStringSubmatch(text, maxVersions) {
		major, _, _ := strings.Cut(match[2], ".")
		for release := range r {
			if match[1] == "" && strings.HasPrefix(release, major+".") {
				named = append(named, match[2]+strings.Repeat(".0", 2-strings.Count(match[2], ".")))
				break
			}
		}
	}
	return named
}

// maxVersions bounds the numbers in one comment that are tried as releases.
const maxVersions = 50

// firstSince returns the first of some versions that is a release or a later one, or nothing.
func firstSince(versions []string, release string) string {
	least, err := version.NewVersion(release)
	if err != nil {
		return ""
	}
	for _, name := range versions {
		if v, err := version.NewVersion(name); err == nil && v.Core().GreaterThanOrEqual(least) {
			return v.Core().String()
		}
	}
	return ""
}
