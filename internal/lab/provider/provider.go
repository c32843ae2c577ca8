// Package provider is a Terraform provider that is wrong on purpose.
//
// Two sound resources, sdkResource and frameworkResource, copy their arguments
// to the remote API and back. Each resource type is one of those with a mistake
// planted in it, of a kind that real providers ship. The provider never prints
// one of Terraform's own errors: Terraform has to find the fault by itself.
package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// Release is a version of the provider.
type Release string

// The releases. Most faults are in all three.
const (
	Previous Release = "2.3.0"
	Current  Release = "2.4.0"
	Next     Release = "2.6.0"
)

// New joins the SDK's resources and the framework's in one provider.
func New(ctx context.Context, api remote.API, release Release) (func() tfprotov5.ProviderServer, error) {
	sdk := &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"acme_bucket":        bucket(api),
		"acme_gateway":       gateway(api),
		"acme_grant":         grant(api),
		"acme_disk":          disk(api),
		"acme_policy":        policy(api),
		"acme_database":      database(api),
		"acme_alarm":         alarm(api),
		"acme_firewall":      firewall(api),
		"acme_firewall_rule": firewallRule(api),
		"acme_setting":       setting(api),
		"acme_user":          user(api),
		"acme_role":          role(api),
		"acme_cluster":       cluster(api),
		"acme_token":         crowded(api, "token", errThrottled),
		"acme_peering":       crowded(api, "peering", errBusy),
		"acme_network":       network(api),
		"acme_subnet":        subnet(api),
		"acme_topic":         topic(api),
		"acme_event_topic":   topic(api), // the same objects under a new name
		"acme_cache":         cache(api),
		"acme_script":        script(api),
		"acme_ledger":        ledger(api, release),
		"acme_vault":         vault(api),
		"acme_instance":      instance(api, release),
		"acme_function":      function(api, release),
	}}
	framework := frameworkProvider{
		dnsRecord(api), zone(api), certificate(api), queue(api), webhook(api), endpoint(api), route(api), volume(api, release),
		secret(api), alias(api), dashboard(api), monitor(api),
	}
	mux, err := tf5muxserver.NewMuxServer(ctx, sdk.GRPCProvider, providerserver.NewProtocol5(framework))
	if err != nil {
		return nil, err
	}
	return mux.ProviderServer, nil
}
