package analysis_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/triage"
)

// firstReports each take another way through the source of azurerm.
var firstReports = map[string]string{
	"error": "azurerm v3.100.0\n```\nError: waiting for the last pool: context deadline exceeded\n\n  with azurerm_container_app_environment.main,\n```",
	"diff-in-largest-resource": "azurerm v3.100.0\nEvery plan shows a change.\n```\n  # azurerm_kubernetes_cluster.main will be updated in-place\n" +
		"  ~ resource \"azurerm_kubernetes_cluster\" \"main\" {\n      ~ default_node_pool {\n          - upgrade_settings {\n              - max_surge = \"10%\" -> null\n            }\n        }\n    }\n```",
	"removed-argument": "azurerm v4.1.0\n```\nError: Unsupported argument\n\n  on main.tf line 5, in resource \"azurerm_storage_account\" \"main\":\n" +
		"   5:   enable_https_traffic_only = true\n\nAn argument named \"enable_https_traffic_only\" is not expected here.\n```",
	"error-without-type-or-version": "```\nError: expanding `site_config`: something that no line of the provider says\n```",
	"object-without-version": "```\nError: Provider produced inconsistent final plan\n\nWhen expanding the plan for azurerm_route_table.main to include new values learned so far during apply, " +
		`provider "registry.terraform.io/hashicorp/azurerm" produced an invalid new value for .route: planned set element cty.ObjectVal(map[string]cty.Value{` +
		`"address_prefix":cty.StringVal("a"), "name":cty.StringVal("b"), "next_hop_in_ip_address":cty.UnknownVal(cty.String), "next_hop_type":cty.StringVal("c")}) ` +
		"does not correlate with any element in actual.\n```",
	"crash-without-version": "```\npanic: runtime error: index out of range [0] with length 0\n\ngoroutine 7 [running]:\n" + strings.ReplaceAll(
		"P/internal/services/network.resourceSubnetRead(0x0)\n\tP/internal/services/network/subnet_resource.go:600 +0x1\n```", "P/", "github.com/hashicorp/terraform-provider-azurerm/"),
}

// BenchmarkFirstComment triages a report as the App does, with only the index of the
// clone in TFTRIAGE_BENCH_GIT_DIR loaded, and none of its code.
func BenchmarkFirstComment(b *testing.B) {
	dir := os.Getenv("TFTRIAGE_BENCH_GIT_DIR")
	if dir == "" {
		b.Skip("set TFTRIAGE_BENCH_GIT_DIR to a clone of terraform-provider-azurerm")
	}
	options := history.Options{CacheDir: b.TempDir(), Frugal: true}
	for name, body := range firstReports {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				clone, err := history.Open(b.Context(), dir, options)
				if err != nil {
					b.Fatal(err)
				}
				analyzer, err := analysis.New(analysis.Options{
					Repo: "hashicorp/terraform-provider-azurerm", Settings: config.DefaultSettings(), Clones: analysis.Clones{Own: analysis.Clone{Repo: clone}},
				})
				if err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				report, err := analyzer.Triage(b.Context(), triage.Issue{Title: "Apply fails", Body: body, CreatedAt: time.Now()}, time.Now())
				if err != nil || report.Faults != nil {
					b.Fatal(err, report.Faults)
				}
			}
		})
	}
}
