package provider

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// ledger spells its identity in upper case from the Next release on.
func ledger(api remote.API, release Release) *schema.Resource {
	sound := sdkResource{api: api, kind: "ledger"}
	setIdentity := func(d *schema.ResourceData) error {
		identity, err := d.Identity()
		if err != nil {
			return err
		}
		if release == Next {
			return identity.Set("name", strings.ToUpper(d.Id()))
		}
		return identity.Set("name", d.Id())
	}
	resource := sound.build()
	resource.Identity = &schema.ResourceIdentity{SchemaFunc: func() arguments {
		return arguments{"name": {Type: schema.TypeString, RequiredForImport: true}}
	}}
	resource.CreateWithoutTimeout = steps(sound.create, sound.read, setIdentity)
	resource.ReadContext = steps(sound.read, setIdentity)
	return resource
}
