package gh

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// The values of Client.addressing.
const (
	// addressingUnknown lasts until an answer shows whether repositories/{id} exists.
	addressingUnknown int32 = iota
	addressingByID
	addressingByName
)

// do sends a request. One that addresses a repository by ID goes by name if the server
// lacks that undocumented route, as Enterprise Server may.
func (c *Client) do(ctx context.Context, req request, result any) (http.Header, error) {
	rest, byID := strings.CutPrefix(strings.TrimPrefix(req.path, c.base.String()), req.repo.path(""))
	if req.repo.ID == 0 || !byID {
		return c.call(ctx, req, result)
	}
	if c.addressing.Load() != addressingByName {
		header, err := c.call(ctx, req, result)
		if err == nil {
			c.addressing.Store(addressingByID)
		}
		if !errors.Is(err, ErrNotFound) {
			return header, err
		}
		if err := c.learnAddressing(ctx, req.repo); err != nil {
			return nil, err
		}
		if c.addressing.Load() != addressingByName {
			return nil, err
		}
	}
	// The name can pass to another repository at any time, so every request checks it.
	name, err := c.currentName(ctx, req.repo)
	if err != nil {
		return nil, err
	}
	req.path = Repo{FullName: name}.path("") + rest
	return c.call(ctx, req, result)
}

// learnAddressing finds out, after a 404, whether it was the route that was missing. It
// was if the repository answers to its name and not to its ID. If it answers to neither,
// the error is ErrNotFound and nothing is learnt.
func (c *Client) learnAddressing(ctx context.Context, repo Repo) error {
	if c.addressing.Load() != addressingUnknown {
		return nil
	}
	learnt := addressingByID
	_, err := c.call(ctx, request{method: http.MethodGet, repo: repo, path: repo.path("")}, nil)
	if errors.Is(err, ErrNotFound) {
		learnt = addressingByName
		_, err = c.currentName(ctx, repo)
	}
	if err == nil {
		c.addressing.CompareAndSwap(addressingUnknown, learnt)
	}
	return err
}

// currentName looks a repository up by name, following a rename. It fails with
// ErrNotFound if the name now leads to a repository with another ID.
func (c *Client) currentName(ctx context.Context, repo Repo) (string, error) {
	req := request{method: http.MethodGet, path: Repo{FullName: repo.FullName}.path("")}
	var found Repository
	if _, err := c.call(ctx, req, &found); err != nil {
		return "", err
	}
	if found.ID != repo.ID {
		return "", &Error{op: req.String(), message: fmt.Sprintf("the name no longer belongs to repository %d", repo.ID), cause: ErrNotFound}
	}
	return found.FullName, nil
}
