package ingest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

var issuePath = regexp.MustCompile(`(?i)^/([^/]+/[^/]+)/(?:issues|pull)/(\d{1,9})/?$`)

// ReadURL reads the issue whose page is at link, and returns it with its
// repository's OWNER/NAME. The link only names the issue: it must be on the host
// of webURL, and all requests go to the client's API.
func ReadURL(ctx context.Context, client *gh.Client, webURL, link string) (triage.Issue, string, error) {
	repo, number, err := parseIssueURL(webURL, link)
	if err != nil {
		return triage.Issue{}, "", err
	}
	found, err := client.Issue(ctx, repo, number)
	switch {
	case errors.Is(err, gh.ErrNotFound):
		return triage.Issue{}, "", fmt.Errorf("%s has no issue %d, or is private and needs a GITHUB_TOKEN that can read it", repo.FullName, number)
	case err != nil:
		return triage.Issue{}, "", err
	case found.PullRequest:
		return triage.Issue{}, "", fmt.Errorf("%s#%d is a pull request, not an issue", repo.FullName, number)
	}
	// The issue may have been transferred, or its repository renamed.
	if now, _, err := parseIssueURL(webURL, found.HTMLURL); err == nil {
		repo, number = now, found.Number
	}
	var comments []gh.Comment
	if found.Comments > 0 {
		if comments, err = client.Comments(ctx, repo, number); err != nil {
			return triage.Issue{}, "", err
		}
	}
	issue, _ := new(Reader).Convert(found, comments)
	return Assemble(repo.FullName, store.Thread{Issue: issue}), repo.FullName, nil
}

func parseIssueURL(webURL, link string) (gh.Repo, int, error) {
	web, err := url.Parse(webURL)
	if err != nil {
		return gh.Repo{}, 0, err
	}
	malformed := fmt.Errorf("an issue's URL looks like %s/OWNER/NAME/issues/123", webURL)
	page, err := url.Parse(strings.TrimSpace(link))
	if err != nil || page.Host == "" {
		return gh.Repo{}, 0, malformed
	}
	if host := strings.ToLower(page.Host); !strings.EqualFold(strings.TrimPrefix(host, "www."), web.Host) {
		return gh.Repo{}, 0, fmt.Errorf("the issue is on %q, not on %s: set TFTRIAGE_GITHUB_API_URL to that host's API", host, web.Host)
	}
	match := issuePath.FindStringSubmatch(strings.TrimPrefix(page.Path, web.Path))
	if match == nil {
		return gh.Repo{}, 0, malformed
	}
	number, _ := strconv.Atoi(match[2])
	repo, err := gh.ParseRepo(match[1])
	return repo, number, err
}
