package provider

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// arguments is an SDK schema, less the name that every resource has.
type arguments = map[string]*schema.Schema

// sdkResource is a sound SDKv2 resource whose ID is its name.
type sdkResource struct {
	api       remote.API
	kind      string
	arguments arguments
	// normalise, if set, is what the API does to fields before it stores them.
	normalise func(remote.Fields)
}

// build returns the resource, for the caller to replace a step with a faulty one.
func (r sdkResource) build() *schema.Resource {
	resource := &schema.Resource{
		Schema:               arguments{"name": {Type: schema.TypeString, Required: true, ForceNew: true}},
		CreateWithoutTimeout: steps(r.create, r.read),
		ReadContext:          steps(r.read),
		DeleteContext:        steps(r.delete),
		Importer:             &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
	for name, argument := range r.arguments {
		resource.Schema[name] = argument
		if !argument.ForceNew {
			resource.UpdateContext = steps(r.update, r.read)
		}
	}
	return resource
}

// steps makes one of the SDK's callbacks, which stops at the first error.
func steps(all ...func(*schema.ResourceData) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		for _, step := range all {
			if err := step(d); err != nil {
				return diag.FromErr(err)
			}
		}
		return nil
	}
}

func (r sdkResource) create(d *schema.ResourceData) error {
	name := d.Get("name").(string)
	if err := r.api.Create(r.kind, name, r.fields(d)); err != nil {
		return fmt.Errorf("creating %s %q: %w", r.kind, name, err)
	}
	d.SetId(name)
	return nil
}

func (r sdkResource) read(d *schema.ResourceData) error {
	err := r.readExisting(d)
	if errors.Is(err, remote.ErrNotFound) {
		d.SetId("")
		return nil
	}
	return err
}

// readExisting fails when the object is gone.
func (r sdkResource) readExisting(d *schema.ResourceData) error {
	object, err := r.api.Read(r.kind, d.Id())
	if err != nil {
		return fmt.Errorf("reading %s %q: %w", r.kind, d.Id(), err)
	}
	return r.store(d, object.Fields)
}

func (r sdkResource) store(d *schema.ResourceData, fields remote.Fields) error {
	err := d.Set("name", fields["name"])
	for name := range r.arguments {
		err = errors.Join(err, d.Set(name, fields[name]))
	}
	return err
}

func (r sdkResource) update(d *schema.ResourceData) error {
	return r.api.Update(r.kind, d.Id(), r.fields(d))
}

func (r sdkResource) delete(d *schema.ResourceData) error {
	return r.api.Delete(r.kind, d.Get("name").(string))
}

func (r sdkResource) fields(d *schema.ResourceData) remote.Fields {
	fields := remote.Fields{"name": d.Get("name")}
	for name := range r.arguments {
		fields[name] = d.Get(name)
	}
	if r.normalise != nil {
		r.normalise(fields)
	}
	return fields
}

func optionalString() *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true}
}

func fixedString() *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Required: true, ForceNew: true}
}

func optionalBlock(inside arguments) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: inside}}
}
