package provider

import (
	"context"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// These resources break the promises that Terraform checks. It forgives the SDK
// the same faults, so they need the framework.

// dnsRecord saves ttl_policy as the API returns it, in upper case.
func dnsRecord(api remote.API) resource.Resource {
	return frameworkResource{api: api, kind: "dns_record", normalise: upperCase("ttl_policy"), attributes: attributes{
		"ttl_policy": schema.StringAttribute{Optional: true},
	}}
}

// zone saves the empty comment that the API returns for none.
func zone(api remote.API) resource.Resource {
	return frameworkResource{api: api, kind: "zone", normalise: byDefault("comment", ""), attributes: attributes{
		"comment": schema.StringAttribute{Optional: true},
	}}
}

// certificate never computes key_type.
func certificate(api remote.API) resource.Resource {
	return frameworkResource{api: api, kind: "certificate", attributes: attributes{
		"key_type": schema.StringAttribute{Optional: true, Computed: true},
	}}
}

// queue plans a default for an attribute that is not computed.
func queue(api remote.API) resource.Resource {
	return queueResource{frameworkResource{api: api, kind: "queue", attributes: attributes{
		"retention": schema.StringAttribute{Optional: true},
	}}}
}

type queueResource struct{ frameworkResource }

func (queueResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if !req.Plan.Raw.IsNull() {
		planDefault(ctx, req, resp, "retention", "P7D")
	}
}

// webhook reads events, which can be unknown, into a Go slice, which cannot.
func webhook(api remote.API) resource.Resource {
	return webhookResource{frameworkResource{api: api, kind: "webhook", attributes: attributes{
		"events": schema.ListAttribute{Optional: true, Computed: true, ElementType: types.StringType},
	}}}
}

type webhookResource struct{ frameworkResource }

func (r webhookResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var model struct {
		Name   string   `tfsdk:"name"`
		Events []string `tfsdk:"events"`
	}
	if resp.Diagnostics = req.Plan.Get(ctx, &model); !resp.Diagnostics.HasError() {
		r.frameworkResource.Create(ctx, req, resp)
	}
}

// endpoint is sound. Its url is unknown until it exists.
func endpoint(api remote.API) resource.Resource {
	return frameworkResource{api: api, kind: "endpoint", normalise: byDefault("url", "https://origin.acme.example"), attributes: attributes{
		"url": schema.StringAttribute{Computed: true},
	}}
}

// route derives protocol from target, and treats an unknown target as empty.
func route(api remote.API) resource.Resource {
	return routeResource{frameworkResource{api: api, kind: "route", attributes: attributes{
		"target":   schema.StringAttribute{Required: true},
		"protocol": schema.StringAttribute{Optional: true, Computed: true},
	}}}
}

type routeResource struct{ frameworkResource }

func (routeResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var target types.String
	resp.Diagnostics = req.Plan.GetAttribute(ctx, path.Root("target"), &target)
	protocol := "plain"
	if strings.HasPrefix(target.ValueString(), "https:") {
		protocol = "tls"
	}
	planDefault(ctx, req, resp, "protocol", protocol)
}

// planDefault plans a value for an attribute that the configuration leaves out.
func planDefault(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse, name, value string) {
	var configured types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root(name), &configured)...)
	if configured.IsNull() {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root(name), value)...)
	}
}

// secret saves the mask that the API returns in place of value.
func secret(api remote.API) resource.Resource {
	mask := func(fields remote.Fields) { fields["value"] = "****" }
	return frameworkResource{api: api, kind: "secret", normalise: mask, attributes: attributes{
		"value": schema.StringAttribute{Optional: true, Sensitive: true},
	}}
}

// alias has a comment, which the API drops.
func alias(api remote.API) resource.Resource {
	drop := func(fields remote.Fields) { fields["comment"] = nil }
	return frameworkResource{api: api, kind: "alias", normalise: drop, attributes: attributes{
		"comment": schema.StringAttribute{Optional: true},
	}}
}

// dashboard plans that edited_at stays, though the API sets it on every write.
func dashboard(api remote.API) resource.Resource {
	stamp := func(fields remote.Fields) { fields["edited_at"] = time.Now().UTC().Format(time.RFC3339Nano) }
	return frameworkResource{api: api, kind: "dashboard", normalise: stamp, attributes: attributes{
		"title":     schema.StringAttribute{Optional: true},
		"edited_at": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
	}}
}

// monitor reads region, which can be null, into a Go string, which cannot.
func monitor(api remote.API) resource.Resource {
	return monitorResource{frameworkResource{api: api, kind: "monitor", attributes: attributes{
		"region": schema.StringAttribute{Optional: true},
	}}}
}

type monitorResource struct{ frameworkResource }

func (r monitorResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var region string
	if resp.Diagnostics = req.Plan.GetAttribute(ctx, path.Root("region"), &region); !resp.Diagnostics.HasError() {
		r.frameworkResource.Create(ctx, req, resp)
	}
}
