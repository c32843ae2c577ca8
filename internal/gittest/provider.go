package gittest

import (
	"strings"
	"testing"
)

// RecordFile is where NewProvider keeps acme_dns_record.
const RecordFile = "internal/services/dns/dns_record_resource.go"

// NewProvider makes acme/terraform-provider-acme, with acme_dns_record added by
// pull request 1 and released in 1.0.0.
func NewProvider(t testing.TB) *Repo {
	t.Helper()
	r := New(t)
	r.Commit("Add acme_dns_record (#1)", Files{
		"go.mod":   "module github.com/acme/terraform-provider-acme\n",
		RecordFile: Record(),

		"internal/services/dns/registration.go": "package dns\n\nvar resources = map[string]*schema.Resource{\"acme_dns_record\": resourceDNSRecord()}\n",
	})
	r.Tag("v1.0.0")
	return r
}

// Record is the source of acme_dns_record after the given replacements, which
// are pairs of old and new text.
func Record(replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(`package dns

import (
	"fmt"

	"github.com/acme/terraform-provider-acme/internal/services/dns/helpers"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func resourceDNSRecord() *schema.Resource {
	return &schema.Resource{
		Create: createRecord,
		Read:   resourceDNSRecordRead,
		Schema: map[string]*schema.Schema{
			"name": {
				Type:     schema.TypeString,
				Required: true,
			},
			"ttl_policy": {
				Type:     schema.TypeString,
				Optional: true,
				ForceNew: true,
			},
			// more attributes
		},
	}
}

func resourceDNSRecordRead(d *schema.ResourceData, meta any) error {
	record, err := meta.(*Client).Get(d.Id())
	if err != nil {
		return fmt.Errorf("reading the record from its primary zone: %w", err)
	}
	d.Set("name", record.Name)
	d.Set("ttl_policy", record.TTLPolicy)
	// more reading
	return d.Set("owner", flattenOwner(record))
}

func flattenOwner(record *Record) string {
	return *record.Owner.Email
}
`)
}
