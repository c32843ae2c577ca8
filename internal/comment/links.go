package comment

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/triage"
)

const publicGitHub = "https://github.com"

// Links writes references that leave no backlink on what they point to. The zero
// value, which knows no repository, writes plain text.
type Links struct {
	// WebURL is the GitHub host's address, by default that of github.com.
	WebURL string
	// Repo is OWNER/NAME.
	Repo string
}

// Issue links to an issue.
func (l Links) Issue(number int) string {
	return l.link(fmt.Sprintf("#%d", number), l.quietURL(l.Repo, "issues", number))
}

// shortHash is how much of a commit's hash GitHub shows.
const shortHash = 7

// Pull links to a pull request, or to a commit that has none. Either may be an upstream provider's.
func (l Links) Pull(pull triage.Pull) string {
	if pull.Number == 0 {
		return l.link(markdown.Code(pull.Hash[:min(len(pull.Hash), shortHash)]), l.PullURL(pull))
	}
	return l.link(fmt.Sprintf("%s#%d", pull.Repo, pull.Number), l.quietURL(cmp.Or(pull.Repo, l.Repo), "pull", pull.Number))
}

// reference matches a code span, to pass over it, or a bare number.
var reference = regexp.MustCompile("`[^`]*`|#\\d+")

// quieten links the bare numbers in a reason, which would leave backlinks.
func (l Links) quieten(reason string) string {
	return reference.ReplaceAllStringFunc(reason, func(match string) string {
		if number, err := strconv.Atoi(match[1:]); err == nil {
			return l.Issue(number)
		}
		return match
	})
}

func (l Links) comment(text string, workaround triage.ThreadWorkaround) string {
	anchor := fmt.Sprintf("#issuecomment-%d", workaround.CommentID)
	if l.host() != publicGitHub {
		// No quiet form reaches one comment here, and the reader needs that comment.
		return l.link(text, fmt.Sprintf("%s/%s/issues/%d%s", l.host(), l.Repo, workaround.Issue, anchor))
	}
	return l.link(text, l.quietURL(l.Repo, "issues", workaround.Issue)+anchor)
}

// line links a text to a line of a file at a tag.
func (l Links) line(text string, line triage.SourceLine) string { return l.link(text, l.LineURL(line)) }

// LineURL is the address of a line of a file at a tag. Like PullURL and IssueURL, it is
// empty if the repository is unknown.
func (l Links) LineURL(line triage.SourceLine) string {
	file := url.URL{Path: strings.Join([]string{"", cmp.Or(line.Repo, l.Repo), "blob", line.Tag, line.File}, "/")}
	if strings.HasSuffix(line.File, ".md") || strings.HasSuffix(line.File, ".markdown") {
		file.RawQuery = "plain=1" // rendered Markdown has no line anchors
	}
	return l.address("%s#L%d", file.RequestURI(), line.Line)
}

// PullURL is the plain address of a pull request, or of a commit that has none. In a comment it leaves a backlink.
func (l Links) PullURL(pull triage.Pull) string {
	if pull.Number == 0 {
		return l.address("/%s/commit/%s", cmp.Or(pull.Repo, l.Repo), pull.Hash)
	}
	return l.address("/%s/pull/%d", cmp.Or(pull.Repo, l.Repo), pull.Number)
}

// IssueURL is the plain address of an issue. In a comment it leaves a backlink.
func (l Links) IssueURL(number int) string { return l.address("/%s/issues/%d", l.Repo, number) }

func (l Links) address(format string, args ...any) string {
	if l.Repo == "" {
		return ""
	}
	return l.host() + fmt.Sprintf(format, args...)
}

func (l Links) host() string { return cmp.Or(l.WebURL, publicGitHub) }

// quietURL goes through GitHub's redirect host, which leaves no backlink. Other
// hosts lack one, so there it opens a search for the number.
func (l Links) quietURL(repo, kind string, number int) string {
	if l.host() == publicGitHub {
		return fmt.Sprintf("https://redirect.github.com/%s/%s/%d", repo, kind, number)
	}
	return fmt.Sprintf("%s/%s/issues?q=%d", l.host(), repo, number)
}

func (l Links) link(text, address string) string {
	if l.Repo == "" {
		return text
	}
	return "[" + text + "](" + address + ")"
}
