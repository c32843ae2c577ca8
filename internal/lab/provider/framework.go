package provider

import (
	"context"
	"errors"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// frameworkProvider is a provider with these resources and no settings.
type frameworkProvider []resource.Resource

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "acme"
}

func (frameworkProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (frameworkProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p frameworkProvider) Resources(context.Context) []func() resource.Resource {
	var all []func() resource.Resource
	for _, r := range p {
		all = append(all, func() resource.Resource { return r })
	}
	return all
}

// attributes is a framework schema, less the name that every resource has.
type attributes = map[string]schema.Attribute

// frameworkResource is a sound framework resource, imported by name. Its string
// attributes go to the API; any other stays as planned. A faulty resource embeds
// it and overrides a method.
type frameworkResource struct {
	api        remote.API
	kind       string
	attributes attributes
	// normalise, if set, is what the API does to fields before it stores them.
	normalise     func(remote.Fields)
	schemaVersion int64
}

func (r frameworkResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "acme_" + r.kind
}

func (r frameworkResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = attributes{"name": schema.StringAttribute{
		Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}}
	resp.Schema.Version = r.schemaVersion
	maps.Copy(resp.Schema.Attributes, r.attributes)
}

func (r frameworkResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = r.write(ctx, r.api.Create, req.Plan, &resp.State)
}

func (r frameworkResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = r.write(ctx, r.api.Update, req.Plan, &resp.State)
}

func (r frameworkResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var name string
	resp.Diagnostics = req.State.GetAttribute(ctx, path.Root("name"), &name)
	switch object, err := r.api.Read(r.kind, name); {
	case errors.Is(err, remote.ErrNotFound):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Cannot read "+r.kind, err.Error())
	default:
		resp.Diagnostics.Append(storeFields(ctx, object.Fields, &resp.State)...)
	}
}

func (r frameworkResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var name string
	resp.Diagnostics = req.State.GetAttribute(ctx, path.Root("name"), &name)
	if err := r.api.Delete(r.kind, name); err != nil {
		resp.Diagnostics.AddError("Cannot delete "+r.kind, err.Error())
	}
}

func (frameworkResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}

// write sends a plan's known strings, and lays the API's answer over the plan.
func (r frameworkResource) write(ctx context.Context, send func(kind, name string, fields remote.Fields) error,
	plan tfsdk.Plan, state *tfsdk.State,
) diag.Diagnostics {
	var planned types.Object
	diags := plan.Get(ctx, &planned)
	fields := remote.Fields{}
	for name, value := range planned.Attributes() {
		if text, ok := value.(types.String); ok && !text.IsNull() && !text.IsUnknown() {
			fields[name] = text.ValueString()
		}
	}
	if r.normalise != nil {
		r.normalise(fields)
	}
	if err := send(r.kind, fields["name"].(string), fields); err != nil {
		diags.AddError("Cannot write "+r.kind, err.Error())
		return diags
	}
	state.Raw = plan.Raw
	return append(diags, storeFields(ctx, fields, state)...)
}

func storeFields(ctx context.Context, fields remote.Fields, state *tfsdk.State) diag.Diagnostics {
	var diags diag.Diagnostics
	for name, value := range fields {
		if value == nil {
			value = types.StringNull()
		}
		diags.Append(state.SetAttribute(ctx, path.Root(name), value)...)
	}
	return diags
}
