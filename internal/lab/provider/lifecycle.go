package provider

import (
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// topic fails to read an object that is gone, where it should drop it from state.
func topic(api remote.API) *schema.Resource {
	sound := sdkResource{api: api, kind: "topic"}
	resource := sound.build()
	resource.ReadContext = steps(sound.readExisting)
	return resource
}

// network cannot be deleted while a subnet is in it.
func network(api remote.API) *schema.Resource {
	sound := sdkResource{api: api, kind: "network"}
	resource := sound.build()
	resource.DeleteContext = steps(func(d *schema.ResourceData) error {
		subnets, err := api.List("subnet")
		for _, subnet := range subnets {
			if subnet.Fields["network"] == d.Id() {
				return fmt.Errorf("deleting network %q: unexpected status 400 Bad Request: ResourceInUse: the network is in use by subnet %q",
					d.Id(), subnet.Fields["name"])
			}
		}
		return err
	}, sound.delete)
	return resource
}

// subnet is sound.
func subnet(api remote.API) *schema.Resource {
	return sdkResource{api: api, kind: "subnet", arguments: arguments{"network": fixedString()}}.build()
}

// vault saves the ID that the API returns, "/Vaults/NAME", but can only parse
// "/vaults/NAME".
func vault(api remote.API) *schema.Resource {
	sound := sdkResource{api: api, kind: "vault"}
	resource := sound.build()
	resource.CreateWithoutTimeout = steps(sound.create, func(d *schema.ResourceData) error {
		d.SetId("/Vaults/" + d.Id())
		return nil
	})
	resource.ReadContext = steps(func(d *schema.ResourceData) error {
		name, ok := strings.CutPrefix(d.Id(), "/vaults/")
		if !ok {
			return fmt.Errorf("parsing vault ID %q: the segment \"vaults\" was not found", d.Id())
		}
		object, err := api.Read("vault", name)
		if err != nil {
			return err
		}
		return sound.store(d, object.Fields)
	})
	return resource
}
