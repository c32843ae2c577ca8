package provider

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// bucket compares tier exactly, though the API stores it in upper case.
func bucket(api remote.API) *schema.Resource {
	return sdkResource{api, "bucket", arguments{"tier": optionalString()}, upperCase("tier")}.build()
}

// database has the fault of bucket, on an argument that forces replacement.
func database(api remote.API) *schema.Resource {
	return sdkResource{api, "database", arguments{"collation": fixedString()}, upperCase("collation")}.build()
}

func upperCase(name string) func(remote.Fields) {
	return func(fields remote.Fields) {
		if value, ok := fields[name].(string); ok {
			fields[name] = strings.ToUpper(value)
		}
	}
}

func byDefault(name, value string) func(remote.Fields) {
	return func(fields remote.Fields) {
		if fields[name] == nil || fields[name] == "" {
			fields[name] = value
		}
	}
}

// gateway does not mark mode as computed, though the API fills it in.
func gateway(api remote.API) *schema.Resource {
	return sdkResource{api, "gateway", arguments{"mode": optionalString()}, byDefault("mode", "regional")}.build()
}

// disk does not mark encryption as computed, though the API fills it in.
func disk(api remote.API) *schema.Resource {
	encryption := optionalBlock(arguments{"algorithm": optionalString(), "key_source": optionalString()})
	return sdkResource{api, "disk", arguments{"encryption": encryption}, func(fields remote.Fields) {
		if len(fields["encryption"].([]any)) == 0 {
			fields["encryption"] = []remote.Fields{{"algorithm": "AES256", "key_source": "platform"}}
		}
	}}.build()
}

// policy compares a JSON document as text and a set as a list, though the API
// indents the one and sorts the other.
func policy(api remote.API) *schema.Resource {
	principals := &schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}
	return sdkResource{api, "policy", arguments{"document": optionalString(), "principals": principals}, func(fields remote.Fields) {
		slices.SortFunc(fields["principals"].([]any), func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
		if indented, err := json.MarshalIndent(json.RawMessage(fields["document"].(string)), "", "  "); err == nil {
			fields["document"] = string(indented)
		}
	}}.build()
}

// alarm never sends an update to the API.
func alarm(api remote.API) *schema.Resource {
	sound := sdkResource{api: api, kind: "alarm", arguments: arguments{"severity": optionalString()}}
	resource := sound.build()
	resource.UpdateContext = steps(sound.read)
	return resource
}

// cache has the fault of gateway, on an argument that forces replacement.
func cache(api remote.API) *schema.Resource {
	engine := &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true}
	return sdkResource{api, "cache", arguments{"engine": engine}, byDefault("engine", "standard")}.build()
}

// script compares body exactly, though the API trims it. It also plans a default for an
// attribute that is not computed, which Terraform only logs for the SDK.
func script(api remote.API) *schema.Resource {
	shell := &schema.Schema{Type: schema.TypeString, Optional: true, Default: "sh"}
	return sdkResource{api, "script", arguments{"body": optionalString(), "shell": shell}, func(fields remote.Fields) {
		fields["body"] = strings.TrimSpace(fields["body"].(string))
	}}.build()
}
