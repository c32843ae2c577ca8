package lookup_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/lookup"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// BenchmarkRefusal times a first look-up, with nothing cached but the index, in the clone
// of azurerm that TFTRIAGE_BENCH_GIT_DIR names.
func BenchmarkRefusal(b *testing.B) {
	dir := os.Getenv("TFTRIAGE_BENCH_GIT_DIR")
	if dir == "" {
		b.Skip("TFTRIAGE_BENCH_GIT_DIR is not set")
	}
	options := history.Options{CacheDir: b.TempDir()}
	inCluster := strings.NewReplacer("acme_bucket", "azurerm_kubernetes_cluster").Replace
	for name, body := range map[string]string{
		"removed-type":   unsupportedType("", "azurerm_dashboard"),
		"misspelt-type":  unsupportedType("", "azurerm_storage_acount"),
		"four-arguments": inCluster(unsupportedArguments("3.10.0", "cost_analysis_enabled", "oidc_issuer_enabled", "addon_profile", "image_cleaner_enabled")),
	} {
		reading := triage.Reading{Facts: evidence.Extract(evidence.Source{Repo: "hashicorp/terraform-provider-azurerm", Body: body})}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				clone, err := history.Open(b.Context(), dir, options)
				if err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				if found, err := (lookup.Source{Provider: clone}).Lookup(b.Context(), reading, time.Now()); err != nil || len(found.Findings) == 0 {
					b.Fatalf("got %+v, %v", found, err)
				}
			}
		})
	}
}
