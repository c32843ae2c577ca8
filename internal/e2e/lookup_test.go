package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

const providerFile = `package provider

import (
	"github.com/acme/terraform-provider-acme/internal/services/dns"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func Provider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_dns_record": dns.ResourceDNSRecord()}}
}
`

func recordWith(attributes string) gittest.Files {
	return gittest.Files{
		"internal/provider/provider.go": providerFile,
		gittest.RecordFile:              gittest.Record("func resourceDNSRecord()", "func ResourceDNSRecord()", "// more attributes", attributes),
	}
}

// lineOf returns the number of the line of the resource that holds a text.
func lineOf(text string) string {
	before, _, _ := strings.Cut(gittest.Record(), text)
	return fmt.Sprint(1 + strings.Count(before, "\n"))
}

// newLookupWorld has a provider that renamed use_tls in 2.0.0, and is at 2.4.0.
func newLookupWorld(t *testing.T) *world {
	const tlsEnabled = `"tls_enabled": {Type: schema.TypeBool, Optional: true},`
	data := gittest.NewProvider(t)
	data.Commit("Deprecate use_tls (#20)", recordWith(tlsEnabled+
		"\n\"use_tls\": {Type: schema.TypeBool, Optional: true, Deprecated: \"This has been renamed to `tls_enabled`.\"},"))
	data.Tag("v1.9.0")
	data.Commit("Remove what was deprecated (#30)", recordWith(tlsEnabled))
	data.Tag("v2.0.0")
	data.Commit("Update the readme (#40)", gittest.Files{"README.md": "# acme\n"})
	data.Tag("v2.4.0")
	w := newWorld(t)
	w.serveGit(w.repo, data, false)
	return w.start()
}

var refusedArgument = fenced(versions) + fenced(`Error: Unsupported argument

  on main.tf line 3, in resource "acme_dns_record" "main":
   3:   use_tls = true

An argument named "use_tls" is not expected here.
`)

func TestARenamedArgumentIsAnsweredFromTheProvidersSource(t *testing.T) {
	w := newLookupWorld(t)
	body := w.awaitComment(w.open("The plan fails", refusedArgument), "**`use_tls` was renamed**")
	wantText(t, body, "2.0.0", "`tls_enabled`", "/acme/terraform-provider-acme/blob/", gittest.RecordFile)
	wantNoText(t, body, "Workaround", "Configuration does not fit")
}

func TestTheLineOfACrashEarnsACommentAndThatOfAnErrorOnlyJoinsOne(t *testing.T) {
	w := newLookupWorld(t)
	const blob = "/acme/terraform-provider-acme/blob/v2.4.0/" + gittest.RecordFile
	panics, raises := lineOf("*record.Owner.Email"), lineOf("from its primary zone")
	crash := w.open("The provider crashes", fenced(versions)+fenced(`panic: runtime error: invalid memory address or nil pointer dereference

goroutine 12 [running]:
github.com/acme/terraform-provider-acme/internal/services/dns.flattenOwner(...)
	github.com/acme/terraform-provider-acme/`+gittest.RecordFile+`:`+panics+` +0x1d
`))
	wantText(t, w.awaitComment(crash, "**Provider crashed** at [`flattenOwner`, line "+panics+"]"), blob+"#L"+panics+") in 2.4.0")

	report := fenced(versions) + fenced("Error: reading the record from its primary zone: unexpected status 500\n\n  with acme_dns_record.main,\n")
	first := w.open("Refresh fails", report)
	w.comments(first, 0)
	wantText(t, w.comment(w.open("Refresh fails", report)).Body,
		"Likely the same bug as", "[`resourceDNSRecordRead`, line "+raises+"]", blob+"#L"+raises+") in 2.4.0, while reading `acme_dns_record`")
}
