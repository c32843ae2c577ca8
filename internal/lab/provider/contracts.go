package provider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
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
