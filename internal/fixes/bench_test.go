package fixes_test

import (
	"os"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/fixes"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// openClone opens the clone of terraform-provider-azurerm that TFTRIAGE_BENCH_GIT_DIR names.
func openClone(b *testing.B, cache string) *history.Repository {
	b.Helper()
	dir := os.Getenv("TFTRIAGE_BENCH_GIT_DIR")
	if dir == "" {
		b.Skip("set TFTRIAGE_BENCH_GIT_DIR to a clone of terraform-provider-azurerm")
	}
	provider, err := history.Open(b.Context(), dir, history.Options{CacheDir: cache})
	if err != nil {
		b.Fatal(err)
	}
	return provider
}

func BenchmarkColdStart(b *testing.B) {
	for b.Loop() {
		openClone(b, b.TempDir())
	}
}

// BenchmarkQuestion asks about an ordinary resource and about the one with the
// longest history: first with no code read yet, then again.
func BenchmarkQuestion(b *testing.B) {
	cache := b.TempDir()
	openClone(b, cache)
	for _, about := range []struct{ resource, attribute string }{
		{"azurerm_container_app_environment", "workload_profile"},
		{"azurerm_kubernetes_cluster", "default_node_pool.upgrade_settings"},
	} {
		issue := triage.Reading{Classes: []triage.Class{{ID: "perpetual-diff"}}, Facts: evidence.Facts{
			Kind: evidence.Bug, Title: "Every plan shows a change", Resources: []string{about.resource},
			Attributes: []string{about.attribute}, Versions: evidence.Versions{Provider: []string{"3.100.0"}},
		}}
		for name, ask := range map[string]func(*testing.B, *history.Repository) int{
			"issue": func(b *testing.B, provider *history.Repository) int {
				return len(trace(b, fixes.Tracer{Repo: provider}, issue, time.Now()).Pulls)
			},
			"attribute": func(b *testing.B, provider *history.Repository) int {
				return len(story(b, provider, about.resource+"."+about.attribute, time.Now()))
			},
			"resource": func(b *testing.B, provider *history.Repository) int {
				return len(story(b, provider, about.resource, time.Now()))
			},
		} {
			b.Run(about.resource+"/"+name+"/first", func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					provider := openClone(b, cache)
					b.StartTimer()
					if ask(b, provider) < 2 {
						b.Fatal("no history was found")
					}
				}
			})
			b.Run(about.resource+"/"+name+"/repeated", func(b *testing.B) {
				provider := openClone(b, cache)
				ask(b, provider)
				for b.Loop() {
					ask(b, provider)
				}
			})
		}
	}
}
