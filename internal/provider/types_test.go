package provider_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/provider"
)

func readerOf(ctx context.Context, t *testing.T, files gittest.Files) (reader *provider.Reader, commit string) {
	t.Helper()
	repo := gittest.New(t)
	commit = repo.Commit("Add the provider", files)
	clone, err := git.Open(t.Context(), repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return provider.NewReader(ctx, clone, provider.NewCache(1<<20)), commit
}

func releaseWith(t *testing.T, files gittest.Files) *provider.Release {
	t.Helper()
	reader, commit := readerOf(t.Context(), t, files)
	t.Cleanup(func() {
		if err := reader.Close(); err != nil {
			t.Error(err)
		}
	})
	return reader.At(commit)
}

// outline writes what was read of a type, with a line for each attribute.
func outline(t *provider.Type) string {
	var out strings.Builder
	add := func(holds bool, format string, args ...any) {
		if holds {
			fmt.Fprintf(&out, format, args...)
		}
	}
	add(t.Data, "data.")
	add(true, "%s importer=%s timeouts=%s", t.Name, t.Importer, t.Timeouts)
	add(!t.Complete, " incomplete")
	add(t.Deprecation != "", " deprecated=%q", t.Deprecation)
	for _, o := range t.Operations {
		add(true, " %s=%s", o.Name, o.Function)
	}
	for _, a := range t.Attributes {
		add(true, "\n  %s %s:%d %s", a.Path, filepath.Base(a.File), a.Line, a.Kind)
		for i, holds := range []bool{a.Block, a.Required, a.Optional, a.Computed, a.Sensitive, a.ForceNew, a.MayForceNew, a.SuppressesDiff, a.OwnHash, a.IgnoresCase, a.Partial} {
			add(holds, " %s", strings.Fields("block required optional computed sensitive force-new may-force-new suppresses-diff own-hash ignores-case partial")[i])
		}
		add(a.Default != "", " default=%s", a.Default)
		add(a.Allowed != nil, " allowed=%v", a.Allowed)
		add(a.Deprecated, " deprecated=%q", a.Deprecation)
	}
	return out.String() + "\n"
}

// TestLayouts reads each provider in testdata/layouts, whose file "want" holds the answer.
func TestLayouts(t *testing.T) {
	names, _ := filepath.Glob(filepath.Join("testdata", "layouts", "*.txtar"))
	if len(names) == 0 {
		t.Fatal("no layouts")
	}
	for _, name := range names {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			t.Run(fmt.Sprintf("%s %q", filepath.Base(name), lineEnd), func(t *testing.T) {
				t.Parallel()
				archive, err := txtar.ParseFile(name)
				if err != nil {
					t.Fatal(err)
				}
				files, want := gittest.Files{}, string(archive.Files[0].Data)
				for _, file := range archive.Files[1:] {
					files[file.Name] = strings.ReplaceAll(string(file.Data), "\n", lineEnd)
				}
				all, one := releaseWith(t, files), releaseWith(t, files)
				var got strings.Builder
				for _, typ := range all.Types() {
					got.WriteString(outline(typ))
					if alone := one.Type(typ.Name, typ.Data); alone == nil || outline(alone) != outline(typ) {
						t.Errorf("%s is read differently on its own: %+v", typ.Name, alone)
					}
				}
				if config := all.Config(); config != nil {
					got.WriteString("provider " + outline(config))
				}
				if diff := cmp.Diff(want, got.String()); diff != "" {
					t.Errorf("-want +got:\n%s\nwhole:\n%s", diff, &got)
				}
			})
		}
	}
}

func TestLacksOnlyWhatWasRead(t *testing.T) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "layouts", "doubts.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	files := gittest.Files{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	release := releaseWith(t, files)
	for path, want := range map[string]bool{
		"acme_partly.other": true, "acme_partly.name": false, "acme_partly.name.inner": true,
		"acme_partly.foreign.inner": false, "acme_partly.rule.other": false, "acme_extended.other": false,
	} {
		name, attribute, _ := strings.Cut(path, ".")
		if got := release.Type(name, false).Lacks(attribute); got != want {
			t.Errorf("Lacks(%s) = %t", path, got)
		}
	}
	if release.Type("other_partly", false) != nil || release.Type("acme_partly", true) != nil {
		t.Error("found another provider's type, or a data source that does not exist")
	}
}

func TestFingerprintsFollowCodeAndNotLayout(t *testing.T) {
	comparison := func(function string) string {
		code := gittest.Record("ForceNew: true,", "DiffSuppressFunc: same,", "Read: ", "Update: ") + function
		table := "package dns\n\nvar types = map[string]*schema.Resource{\"acme_dns_record\": resourceDNSRecord()}\n"
		a, _ := releaseWith(t, gittest.Files{gittest.RecordFile: code, "internal/services/dns/registration.go": table}).Type("acme_dns_record", false).Attribute("ttl_policy")
		if !slices.Equal(a.Code.Functions, []string{"same"}) {
			t.Errorf("functions: %v", a.Code.Functions)
		}
		return a.Code.Comparison
	}
	first := comparison("\nfunc same(k, a, b string) bool {\n\treturn a == b\n}\n")
	if moved := comparison("\n\n// same compares.\nfunc same(k, a, b string) bool {\n\t// exactly\n\treturn a == b\n}\n"); moved != first {
		t.Error("comments changed the fingerprint")
	}
	if changed := comparison("\nfunc same(k, a, b string) bool {\n\treturn fold(a, b)\n}\n"); changed == first {
		t.Error("other code has the same fingerprint")
	}
}

// BenchmarkTypes reads the whole schema at the head of the clone in TFTRIAGE_BENCH_GIT_DIR.
func BenchmarkTypes(b *testing.B) {
	dir := os.Getenv("TFTRIAGE_BENCH_GIT_DIR")
	if dir == "" {
		b.Skip("set TFTRIAGE_BENCH_GIT_DIR to a provider's clone")
	}
	clone, err := git.Open(b.Context(), dir)
	if err != nil {
		b.Fatal(err)
	}
	head, err := clone.Head(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		reader := provider.NewReader(b.Context(), clone, provider.NewCache(128<<20))
		b.ReportMetric(float64(len(reader.At(head).Types())), "types")
		if err := reader.Close(); err != nil {
			b.Fatal(err)
		}
	}
}
