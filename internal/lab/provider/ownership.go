package provider

import (
	"errors"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// firewall owns all of its rules, including those that firewallRule adds. With
// no rule block at all it leaves them alone.
func firewall(api remote.API) *schema.Resource {
	rule := optionalBlock(arguments{"port": optionalString()})
	rule.Computed = true
	return sdkResource{api: api, kind: "firewall", arguments: arguments{"rule": rule}}.build()
}

// firewallRule is one rule in a firewall's list.
func firewallRule(api remote.API) *schema.Resource {
	var editing sync.Mutex
	// edit gives change the firewall's rules and this rule's index in them, or -1.
	edit := func(change func(d *schema.ResourceData, rules []any, index int) []any) func(*schema.ResourceData) error {
		return func(d *schema.ResourceData) error {
			editing.Lock()
			defer editing.Unlock()
			name := d.Get("firewall_id").(string)
			object, err := api.Read("firewall", name)
			if err != nil {
				return err
			}
			rules, _ := object.Fields["rule"].([]any)
			index := slices.IndexFunc(rules, func(rule any) bool { return rule.(map[string]any)["port"] == d.Get("port") })
			object.Fields["rule"] = change(d, rules, index)
			return api.Update("firewall", name, object.Fields)
		}
	}
	return &schema.Resource{
		Schema: arguments{"firewall_id": fixedString(), "port": fixedString()},
		CreateContext: steps(edit(func(d *schema.ResourceData, rules []any, index int) []any {
			d.SetId(d.Get("port").(string))
			if index >= 0 {
				return rules
			}
			return append(rules, remote.Fields{"port": d.Get("port")})
		})),
		ReadContext: steps(edit(func(d *schema.ResourceData, rules []any, index int) []any {
			if index < 0 {
				d.SetId("")
			}
			return rules
		})),
		DeleteContext: steps(edit(func(_ *schema.ResourceData, rules []any, index int) []any {
			return slices.Delete(rules, index, index+1)
		})),
	}
}

// setting overwrites an existing object when created, so two resources can share one.
func setting(api remote.API) *schema.Resource {
	sound := sdkResource{api: api, kind: "setting", arguments: arguments{"value": optionalString()}}
	resource := sound.build()
	resource.CreateWithoutTimeout = steps(func(d *schema.ResourceData) error {
		if err := sound.create(d); !errors.Is(err, remote.ErrExists) {
			return err
		}
		d.SetId(d.Get("name").(string))
		return sound.update(d)
	})
	return resource
}
