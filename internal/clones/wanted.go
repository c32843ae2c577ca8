package clones

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
)

// Wanted asks GitHub for the clones that a repository's settings call for, and records
// why it leaves one out.
func (s *Set) Wanted(ctx context.Context, repo store.Repository, settings config.Settings) ([]store.Clone, error) {
	if !Enabled(settings) || repo.Archived || strings.EqualFold(repo.Name, gh.OwnerDefaults) {
		return nil, nil
	}
	own, err := s.opts.GitHub.Installation(repo.InstallationID).Repository(ctx, gh.Repo{ID: repo.ID, FullName: repo.FullName()})
	if err != nil {
		return nil, err
	}
	sources := []gh.Repository{own}
	for _, name := range settings.Upstreams {
		upstream, refusal, err := s.upstream(ctx, repo, name)
		if err != nil {
			return nil, err
		}
		if refusal != "" {
			s.opts.Record(ctx, repo, store.Skipped, "upstream "+name+" "+refusal)
		} else {
			sources = append(sources, upstream)
		}
	}
	var wanted []store.Clone
	for _, source := range sources {
		if !OnGitHubHost(s.opts.Server, source.CloneURL) {
			s.opts.Record(ctx, repo, store.Skipped, source.FullName+" is cloned from another host")
		} else {
			wanted = append(wanted, store.Clone{ID: source.ID, FullName: source.FullName, URL: source.CloneURL, DefaultBranch: source.DefaultBranch})
		}
	}
	return wanted, nil
}

func (s *Set) upstream(ctx context.Context, repo store.Repository, name string) (found gh.Repository, refusal string, err error) {
	return FindUpstream(ctx, s.opts.Server, s.opts.GitHub.Installation(repo.InstallationID), name)
}

// FindUpstream asks GitHub whether a module may use a provider now. If not, it says why.
func FindUpstream(ctx context.Context, server operator.Settings, client *gh.Client, name string) (found gh.Repository, refusal string, err error) {
	const notAllowed = "is not among TFTRIAGE_ALLOWED_UPSTREAMS"
	if !server.AllowsUpstream(name) {
		return found, notAllowed, nil
	}
	found, err = client.Repository(ctx, gh.Repo{FullName: name})
	switch {
	// Missing and private get the same answer, so that settings cannot probe for private repositories.
	case gh.IsGone(err), errors.Is(err, gh.ErrForbidden) && !gh.Classify(err).Retry, err == nil && found.Private:
		return gh.Repository{}, "is not a public repository", nil
	case err == nil && !server.AllowsUpstream(found.FullName): // The name redirects.
		return gh.Repository{}, notAllowed, nil
	}
	return found, "", err
}

// OnGitHubHost reports whether a URL has the host and scheme of the configured GitHub. A token
// is sent to no other.
func OnGitHubHost(server operator.Settings, address string) bool {
	clone, err := url.Parse(address)
	return err == nil && slices.ContainsFunc([]string{server.GitHubWebURL, server.GitHubAPIURL}, func(ours string) bool {
		known, err := url.Parse(ours)
		return err == nil && known.Scheme == clone.Scheme && strings.EqualFold(known.Hostname(), clone.Hostname())
	})
}
