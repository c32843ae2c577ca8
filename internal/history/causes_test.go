package history_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
)

func TestOnlyAnUpgradeOfTheProviderHasACause(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("acme_dns_record: fix reads (#2)", record(reading("settle(d)")))
	r.Tag("v1.1.0")
	causes := func(prose string) []string {
		issue := bug("1.1.0", "Apply fails", "")
		issue.Facts.Prose = prose
		return claims(trace(t, history.Tracer{Provider: open(t, r)}, issue, r.Now))
	}
	expect(t, causes("It began after upgrading from 1.0.0."), "cause #2 1.1.0: changed `resourceDNSRecordRead`")
	expect(t, causes("It began after upgrading the resolver from 9.18.4 to 9.20.1."))
}

func TestADataSourceNamedByItsFileIsNotTheResource(t *testing.T) {
	r := gittest.NewProvider(t)
	file := strings.Replace(gittest.RecordFile, "resource", "data_source", 1)
	r.Commit("Add the data source (#2)", files{file: gittest.Record("resourceDNS", "dataSourceDNS")})
	r.Tag("v1.1.0")
	r.Commit("Rework reads (#3)", record(reading("settle(d)")))
	r.Commit("Log (#4)", files{file: gittest.Record("resourceDNS", "dataSourceDNS", "// more reading", `log("data_source_acme_dns_record")`)})
	r.Tag("v1.2.0")
	issue := bug("1.2.0", "data_source_acme_dns_record broke in 1.2.0", "")
	expect(t, claims(trace(t, history.Tracer{Provider: open(t, r)}, issue, r.Now)), "cause #4 1.2.0: changed `dataSourceDNSRecordRead`")
}
