package evidence_test

import "testing"

func TestFunctionOfAShortTrace(t *testing.T) {
	const trace = "```\npanic: runtime error: index out of range [0] with length 0\n\ngoroutine 7 [running]:\nexample.com/acme/terraform-provider-acme/internal/dns."
	for _, c := range []struct{ title, body, want string }{
		{"Crash", trace + "flattenZone({0x0, 0x1\n```", "flattenZone"},
		{"Crash", trace + "flattenZone\n```", "flattenZone"},
		{"Crash", trace + "flattenZo...\n```", "flattenZo"},
		{"Crash in flattenZoneRules", trace + "flattenZo\n```", "flattenZoneRules"},
		{"Crash", trace + "(*ZoneResource).Read\n```", "(*ZoneResource).Read"},
		{"Crash", trace + "ZoneResource.Read.func1\n```", "ZoneResource.Read.func1"},
		{"panic: runtime error: index out of range (dns.flattenZone)", "", "flattenZone"},
		{"Crash in `dns.(*ZoneResource).Read`", "panic: boom", "(*ZoneResource).Read"},
		{"Crash in dns.expandZone", trace + "flattenZone(...)\n```", "flattenZone"},
		{"panic: interface conversion: interface {} is nil, not dns.Zone", "", ""},
		{"panic: nil map in acme_zone.main, see zone.go", "", ""},
	} {
		if panics := read(c.title, c.body).Panics; len(panics) != 1 || panics[0].Frame.Function != c.want {
			t.Errorf("%q, %q: got %+v, want one panic in %q", c.title, c.body, panics, c.want)
		}
	}
}
