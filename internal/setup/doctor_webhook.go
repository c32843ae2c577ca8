package setup

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
)

func (d *doctor) checkWebhook(ctx context.Context) {
	const subject = "webhook"
	hook, err := d.github.HookConfig(ctx)
	if err != nil && !errors.Is(err, gh.ErrNotFound) {
		d.unanswered(subject, err)
		return
	}
	address, err := url.Parse(hook.URL)
	switch {
	case err != nil || address.Host == "":
		d.fail(subject, "it has no URL", "Make it active, with this server's https://HOST/webhook, at "+d.settingsPage())
	case !hook.HasSecret:
		d.fail(subject, "it has no secret, so every delivery is refused", "Enter TFTRIAGE_WEBHOOK_SECRET's value at "+d.settingsPage())
	case hook.InsecureSSL || address.Scheme != "https" && !isLoopback(hook.URL):
		d.warn(subject, address.Redacted()+" is not protected by TLS", "Use https, with SSL verification on, at "+d.settingsPage())
	default:
		d.ok(subject, address.Redacted())
	}
}

// checkDeliveries is also the only test of the webhook secret, which GitHub never shows.
func (d *doctor) checkDeliveries(ctx context.Context) {
	const subject = "deliveries"
	page, err := d.github.Deliveries(ctx, "")
	if err != nil {
		d.unanswered(subject, err)
		return
	}
	if len(page.Items) == 0 {
		d.warn(subject, "there are none lately, so the webhook and its secret are untested", "Edit an issue, then run doctor again.")
		return
	}
	arrived := map[string]bool{}
	for _, attempt := range page.Items {
		arrived[attempt.GUID] = arrived[attempt.GUID] || accepted(attempt)
	}
	lost := 0
	for _, ok := range arrived {
		if !ok {
			lost++
		}
	}
	switch latest := page.Items[0]; {
	case !accepted(latest):
		finding := fmt.Sprintf("the latest, at %s, failed: %d %.100q", latest.At.UTC().Format(time.RFC3339), latest.StatusCode, latest.Status)
		d.fail(subject, finding, d.mendDelivery(latest.StatusCode))
	case lost > 0:
		d.warn(subject, fmt.Sprintf("%d of the last %d have not arrived", lost, len(arrived)),
			"`tftriage serve` asks for those of the last three days again. See "+d.settingsPage()+"/advanced")
	default:
		d.ok(subject, fmt.Sprintf("the last %d arrived; the webhook secret is judged by these, so a change since then is untested", len(arrived)))
	}
}

func accepted(attempt gh.Delivery) bool {
	return http.StatusOK <= attempt.StatusCode && attempt.StatusCode < http.StatusMultipleChoices
}

func (d *doctor) mendDelivery(status int) string {
	switch {
	case status == http.StatusUnauthorized:
		return "The secrets differed at that time. Set TFTRIAGE_WEBHOOK_SECRET, and enter the same at " + d.settingsPage() +
			". Then edit an issue: doctor judges the secret by past deliveries."
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status/100 == 3:
		return "The URL must lead to this server's /webhook with no redirect. Change it at " + d.settingsPage()
	case status/100 == 4:
		return "Something refused the request. Read its answer at " + d.settingsPage() + "/advanced"
	}
	return "Check that `tftriage serve` is running, that /readyz answers, and that GitHub can reach the webhook's URL."
}
