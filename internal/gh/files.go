package gh

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/url"
)

// File reads a file from the default branch. It fails with ErrNotFound if there
// is none, and with ErrInvalid for a directory or a file of over 1 MB.
func (c *Client) File(ctx context.Context, repo Repo, path string) ([]byte, error) {
	address := repo.path("/contents/%s", (&url.URL{Path: path}).EscapedPath())
	var raw json.RawMessage // A directory is an array.
	if err := c.get(ctx, repo, address, &raw); err != nil {
		return nil, err
	}
	var file struct{ Type, Encoding, Content string }
	if json.Unmarshal(raw, &file) == nil && file.Type == "file" && file.Encoding == "base64" {
		if content, err := base64.StdEncoding.DecodeString(file.Content); err == nil {
			return content, nil
		}
	}
	return nil, &Error{op: "GET " + address, message: "not a file of at most 1 MB", cause: ErrInvalid}
}
