package gh

import (
	"context"
	"errors"
	"net/http"
	"net/url"
)

// CreatedApp is an App just made from a manifest, with its credentials.
type CreatedApp struct {
	Identity
	// PrivateKey is in PEM form.
	PrivateKey    string `json:"pem"`
	WebhookSecret string `json:"webhook_secret"`
}

// ConvertManifest trades the code from GitHub's redirect for the new App. A code
// works once, within an hour; after that it fails with ErrNotFound.
func (c *Client) ConvertManifest(ctx context.Context, code string) (CreatedApp, error) {
	var created CreatedApp
	_, err := c.do(ctx, request{method: http.MethodPost, path: "app-manifests/" + url.PathEscape(code) + "/conversions"}, &created)
	if e, ok := errors.AsType[*Error](err); ok {
		// Anyone with the code can get the credentials, so it stays out of error messages.
		e.op = "POST app-manifests/CODE/conversions"
		if withURL, ok := errors.AsType[*url.Error](e.cause); ok {
			e.cause = withURL.Err
		}
	}
	return created, err
}
