package command

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/spelling"
)

// tidy removes what people put around an argument: quotes, brackets, backticks
// and the end of a sentence.
func tidy(word string) string {
	return strings.ToLower(strings.Trim(word, "`\"'“”‘’<>(),."))
}

func parseClass(words []string, repo Repository) (Command, error) {
	if len(words) == 0 {
		return nil, errors.New("name one class")
	}
	id := tidy(strings.ReplaceAll(strings.Join(words, "-"), "_", "-"))
	if slices.Contains(repo.Classes, id) {
		return Class{ID: id}, nil
	}
	if nearest, ok := spelling.Nearest(id, repo.Classes); ok {
		return nil, fmt.Errorf("there is no such class; the nearest is `%s`", nearest)
	}
	return nil, fmt.Errorf("there is no such class; choose from `%s`", strings.Join(repo.Classes, "`, `"))
}

// cutClose takes "close" or "and close" off the end of a command.
func cutClose(words []string) (rest []string, closing bool) {
	if len(words) < 2 || tidy(words[len(words)-1]) != "close" {
		return words, false
	}
	return slices.DeleteFunc(slices.Clone(words[:len(words)-1]), func(word string) bool { return tidy(word) == "and" }), true
}

func parseDup(words []string, repo Repository) (Command, error) {
	words, closing := cutClose(words)
	number, err := reference(words, repo, "issue")
	return Dup{Of: number, Close: closing}, err
}

func parseNotDup(words []string, repo Repository) (Command, error) {
	number, err := reference(words, repo, "issue")
	return NotDup{Of: number}, err
}

func parseFixedBy(words []string, repo Repository) (Command, error) {
	words, closing := cutClose(words)
	number, err := reference(words, repo, "pull request")
	return FixedBy{Pull: number, Close: closing}, err
}

var (
	shortReference = regexp.MustCompile(`^(?:([\w.-]+/[\w.-]+)#|#|gh-)?([1-9]\d{0,8})$`)
	linkReference  = regexp.MustCompile(`^/(?:issues|pull)/([1-9]\d{0,8})(?:[/?#].*)?$`)
	commentLink    = regexp.MustCompile(`^/issues/([1-9]\d{0,8})/?(?:\?[^#]*)?#issuecomment-([1-9]\d{0,17})$`)
	attributePath  = regexp.MustCompile(`^(?:data\.)?([a-z][a-z0-9_]{0,127})(?:\.([a-z][a-z0-9_.]{0,255}))?$`)
)

// reference reads the one issue or pull request that words name, in any of the
// ways that GitHub links.
func reference(words []string, repo Repository, what string) (int, error) {
	if len(words) == 2 && tidy(words[0]) == "of" {
		words = words[1:]
	}
	if len(words) == 1 {
		word := tidy(words[0])
		if match := shortReference.FindStringSubmatch(word); match != nil && (match[1] == "" || match[1] == repo.fullName()) {
			return strconv.Atoi(match[2])
		}
		if match := linkReference.FindStringSubmatch(repo.within(word)); match != nil {
			return strconv.Atoi(match[1])
		}
	}
	return 0, fmt.Errorf("name one %s of this repository", what)
}

func parseWorkaround(words []string, repo Repository) (Command, error) {
	if len(words) == 1 {
		if match := commentLink.FindStringSubmatch(repo.within(tidy(words[0]))); match != nil {
			issue, _ := strconv.Atoi(match[1])
			id, _ := strconv.ParseInt(match[2], 10, 64)
			return Workaround{Issue: issue, CommentID: id}, nil
		}
	}
	return nil, errors.New("give the link to one comment on an issue of this repository, from **Copy link** in its menu")
}

func parseHistory(words []string, _ Repository) (Command, error) {
	if len(words) == 0 {
		return History{}, nil
	}
	if match := attributePath.FindStringSubmatch(tidy(words[0])); match != nil && len(words) == 1 {
		return History{Resource: match[1], Attribute: match[2]}, nil
	}
	return nil, errors.New("name one resource type, with or without an attribute")
}

// within returns the rest of a link into the repository, or "" for any other.
func (r Repository) within(link string) string {
	if rest, ok := strings.CutPrefix(link, strings.ToLower(r.URL)); ok && r.URL != "" {
		return rest
	}
	return ""
}

func (r Repository) fullName() string {
	u, err := url.Parse(r.URL)
	if err != nil {
		return ""
	}
	return strings.ToLower(strings.Trim(u.Path, "/"))
}
