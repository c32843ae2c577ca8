package gh

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/google/go-github/v60/github"
)

// HookConfig is where and how GitHub sends the App's webhooks.
type HookConfig struct {
	URL                    string
	HasSecret, InsecureSSL bool
}

// HookConfig reads the webhook's settings.
func (a *App) HookConfig(ctx context.Context) (HookConfig, error) {
	var wire struct {
		URL, Secret string
		// InsecureSSL is 0 or 1, in quotes or not.
		InsecureSSL json.Number `json:"insecure_ssl"`
	}
	err := a.client.get(ctx, Repo{}, "app/hook/config", &wire)
	return HookConfig{URL: wire.URL, HasSecret: wire.Secret != "", InsecureSSL: wire.InsecureSSL == "1"}, err
}

// Delivery is one attempt to deliver a webhook.
type Delivery struct {
	// ID is the attempt's own. All attempts at one event share the GUID.
	ID   int64
	GUID string
	// StatusCode is 0 when there was no answer. Status says the same in words.
	StatusCode int
	Status     string
	At         time.Time
}

// Deliveries reads a page of the webhook's attempts, newest first. With next,
// from the page before, it continues. It is unfiltered, since GitHub's "failure"
// leaves out attempts that got no answer.
func (a *App) Deliveries(ctx context.Context, next string) (Page[Delivery], error) {
	return page(ctx, a.client, Repo{}, cmp.Or(next, "app/hook/deliveries?per_page=100"), func(wire *github.HookDelivery) Delivery {
		return Delivery{
			ID: wire.GetID(), GUID: wire.GetGUID(),
			StatusCode: wire.GetStatusCode(), Status: wire.GetStatus(), At: wire.GetDeliveredAt().Time,
		}
	})
}

// Redeliver asks GitHub to send an attempt's event again. It is a Write with no Repo.
func (a *App) Redeliver(ctx context.Context, id int64) error {
	return a.client.write(ctx, request{
		method: http.MethodPost, path: fmt.Sprintf("app/hook/deliveries/%d/attempts", id),
	}, nil)
}
