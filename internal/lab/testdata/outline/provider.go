// Package acme outlines the types whose advice depends on the provider's source: which
// have an importer, and which a timeouts block. The lab's own provider builds its
// resources at run time, where no reader of source can follow.
package acme

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

func Provider() *schema.Provider {
	return &schema.Provider{
		ResourcesMap: map[string]*schema.Resource{
			"acme_cluster": resourceCluster(),
			"acme_ledger":  resourceImportable(),
			"acme_vault":   resourceImportable(),
			"acme_volume":  resourceImportable(),
		},
	}
}

func resourceImportable() *schema.Resource {
	return &schema.Resource{
		Create:   schema.Noop,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		Schema:   map[string]*schema.Schema{"name": {Type: schema.TypeString, Required: true, ForceNew: true}},
	}
}

func resourceCluster() *schema.Resource {
	return &schema.Resource{
		Create:   schema.Noop,
		Timeouts: &schema.ResourceTimeout{Create: schema.DefaultTimeout(1)},
		Schema:   map[string]*schema.Schema{"name": {Type: schema.TypeString, Required: true, ForceNew: true}},
	}
}
