package history_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
)

func TestTheCacheSavesWork(t *testing.T) {
	r, cache := gittest.NewProvider(t), t.TempDir()
	first := r.Commit("Update in place (#2)", record(updatable))
	reopen := func(wantCompared int, wantNewest string) {
		t.Helper()
		compared := 0
		provider, err := history.Open(t.Context(), r.Dir, history.Options{CacheDir: cache, Progress: func(int, int) { compared++ }})
		if err != nil || compared != wantCompared {
			t.Fatalf("compared %d commits, want %d: %v", compared, wantCompared, err)
		}
		expect(t, story(t, provider, "acme_dns_record", later)[:1], wantNewest)
	}
	reopen(2, "#2 : removed `ForceNew` from `ttl_policy`")
	reopen(0, "#2 : removed `ForceNew` from `ttl_policy`")
	r.Tag("v1.1.0")
	reopen(0, "#2 1.1.0: removed `ForceNew` from `ttl_policy`")
	r.Commit("Add weight (#3)", record(updatable, withAttributes("weight")))
	reopen(1, "#3 : added `weight`")
	r.Reset(first)
	r.Commit("Add priority (#4)", record(updatable, withAttributes("priority")))
	reopen(1, "#4 : added `priority`")

	kept, _ := filepath.Glob(filepath.Join(cache, "*"))
	content, err := os.ReadFile(kept[0])
	if err != nil || len(kept) != 1 {
		t.Fatal(kept, err)
	}
	content[len(content)/2] ^= 1
	if err := os.WriteFile(kept[0], content, 0o600); err != nil {
		t.Fatal(err)
	}
	reopen(3, "#4 : added `priority`")
}

func TestACacheThatCannotBeWrittenOnlyWarns(t *testing.T) {
	r := gittest.NewProvider(t)
	var warning error
	options := history.Options{CacheDir: filepath.Join(r.Dir, "HEAD", "cache"), Warn: func(err error) { warning = err }}
	if _, err := history.Open(t.Context(), r.Dir, options); err != nil || warning == nil {
		t.Errorf("error %v, warning %v", err, warning)
	}
}

func TestUnusableClones(t *testing.T) {
	shallow := gittest.NewProvider(t)
	if err := os.WriteFile(filepath.Join(shallow.Dir, "shallow"), []byte(shallow.Git("", "rev-parse", "HEAD")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	treeless := gittest.NewProvider(t)
	tree := treeless.Git("", "rev-parse", "HEAD:internal")
	treeless.Commit("Move on (#2)", record(updatable))
	removeObject(t, treeless, tree)
	for dir, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent"): "opening the clone",
		t.TempDir():                          "not the top directory of a git clone",
		gittest.New(t).Dir:                   "has no commits",
		shallow.Dir:                          "--unshallow",
		treeless.Dir:                         "git diff-tree",
	} {
		if _, err := history.Open(t.Context(), dir, history.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func removeObject(t *testing.T, r *gittest.Repo, name string) {
	t.Helper()
	if err := os.Remove(filepath.Join(r.Dir, "objects", name[:2], name[2:])); err != nil {
		t.Fatal(err)
	}
}

func TestAMissingBlobIsNoChange(t *testing.T) {
	for _, partial := range []bool{false, true} {
		r := gittest.NewProvider(t)
		r.Commit("Grow huge (#2)", record(reading("huge()")))
		removeObject(t, r, r.Git("", "rev-parse", "HEAD:"+gittest.RecordFile))
		r.Commit("Shrink (#3)", record())
		r.Commit("Update in place (#4)", record(updatable))
		if partial {
			r.Git("", "config", "remote.origin.url", filepath.Join(t.TempDir(), "absent"))
			r.Git("", "config", "remote.origin.promisor", "true")
		}
		expect(t, story(t, open(t, r), "acme_dns_record.ttl_policy", later),
			"#4 : removed `ForceNew` from `ttl_policy`", "#1 1.0.0: added `acme_dns_record`, with `ttl_policy`")
	}
}

const (
	policy        = "acme_dns_record.ttl_policy"
	madeUpdatable = "#2 : removed `ForceNew` from `ttl_policy`"
)

func TestACancelledQuestionLeavesNoWrongAnswer(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable))
	provider := open(t, r)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	name, _ := history.ParseName(policy)
	if _, err := provider.Story(cancelled, name, later); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expect(t, story(t, provider, policy, later)[:1], madeUpdatable)
}

func TestQuestionsDuringUpdates(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable))
	provider := open(t, r)
	var askers sync.WaitGroup
	for range 4 {
		askers.Go(func() {
			for range 10 {
				expect(t, story(t, provider, policy, later)[:1], madeUpdatable)
			}
		})
	}
	for _, name := range []string{"weight", "priority"} {
		r.Commit("Add "+name, record(updatable, withAttributes(name)))
		if err := provider.Update(t.Context()); err != nil {
			t.Error(err)
		}
	}
	askers.Wait()
	expect(t, story(t, provider, "acme_dns_record.priority", later), "#0 : added `priority`")
}

func TestWhatACloneLackedIsReadAfterAnUpdate(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable))
	provider := open(t, r)
	objects := filepath.Join(r.Dir, "objects")
	if err := errors.Join(os.Rename(objects, objects+".away"), os.Mkdir(objects, 0o700)); err != nil {
		t.Fatal(err)
	}
	if told := story(t, provider, policy, later); told[0] == madeUpdatable {
		t.Errorf("read what the clone lacks: %q", told)
	}
	if err := errors.Join(os.Remove(objects), os.Rename(objects+".away", objects), provider.Update(t.Context())); err != nil {
		t.Fatal(err)
	}
	expect(t, story(t, provider, policy, later)[:1], madeUpdatable)
}
