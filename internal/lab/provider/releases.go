package provider

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// instance panics in the Current release when it has no scheduling block, after
// the API has made the object.
func instance(api remote.API, release Release) *schema.Resource {
	scheduling := optionalBlock(arguments{"priority": optionalString()})
	sound := sdkResource{api: api, kind: "instance", arguments: arguments{"scheduling": scheduling}}
	resource := sound.build()
	if release == Current {
		resource.CreateWithoutTimeout = steps(sound.create, flattenScheduling)
	}
	return resource
}

func flattenScheduling(d *schema.ResourceData) error {
	return d.Set("scheduling", []any{d.Get("scheduling").([]any)[0]})
}

// function loses a runtime after the Previous release, and gains another and an
// argument in the Next. The API has accepted them all along.
func function(api remote.API, release Release) *schema.Resource {
	runtimes := []string{"lua5.3", "lua5.4"}
	all := arguments{"runtime": optionalString()}
	switch release {
	case Previous:
		runtimes = append(runtimes, "lua5.1")
	case Next:
		runtimes = append(runtimes, "lua5.5")
		all["architecture"] = optionalString()
	}
	all["runtime"].ValidateFunc = validation.StringInSlice(runtimes, false)
	return sdkResource{api: api, kind: "function", arguments: all}.build()
}

// volume raises its schema version in the Next release, and has no upgrader.
func volume(api remote.API, release Release) resource.Resource {
	sound := frameworkResource{api: api, kind: "volume"}
	if release == Next {
		sound.schemaVersion = 1
	}
	return sound
}
