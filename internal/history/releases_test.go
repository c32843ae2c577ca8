package history_test

import (
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
)

// releaseOf is a pull request's release, "unreleased" or "not merged".
func releaseOf(t *testing.T, provider *history.Repository, number int, at time.Time) string {
	t.Helper()
	pull, found, err := history.Tracer{Provider: provider}.Merged(t.Context(), number, at)
	switch {
	case err != nil:
		t.Fatal(err)
	case !found:
		return "not merged"
	case pull.Release == "":
		return "unreleased"
	}
	return pull.Release
}

func TestNothingFromTheFuture(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable))
	merged := r.Now
	r.Tag("v1.1.0-beta1")
	r.Tag("v1.1.0")
	provider := open(t, r)

	expect(t, []string{
		releaseOf(t, provider, 2, merged.Add(-time.Second)), releaseOf(t, provider, 2, r.Now.Add(-time.Second)), releaseOf(t, provider, 2, r.Now),
	}, "not merged", "unreleased", "1.1.0")
	before, _ := history.Tracer{Provider: provider}.LatestRelease(r.Now.Add(-time.Second))
	after, _ := history.Tracer{Provider: provider}.LatestRelease(r.Now)
	expect(t, []string{before, after}, "1.0.0", "1.1.0")
}

func TestCherryPicks(t *testing.T) {
	listed := "## 1.0.1 (January 5, 2025)\n\nBUG FIXES:\n\n* dns: fixed it ([#3](https://example.com/3))\n"
	for name, test := range map[string]struct {
		message   func(original string) string
		change    files
		changelog string
		want      string
	}{
		"by trailer":   {func(h string) string { return "Backport\n\n(cherry picked from commit " + h + ")" }, record(reading("x()")), "", "1.0.1"},
		"by number":    {func(string) string { return "Pick: update in place (#3) (#9)" }, record(reading("x()")), "", "1.0.1"},
		"by title":     {func(string) string { return "Update in place" }, record(reading("x()")), "", "1.0.1"},
		"by patch":     {func(string) string { return "Hotfix" }, record(updatable), "", "1.0.1"},
		"by changelog": {func(string) string { return "Several fixes" }, record(updatable, guarded), listed, "1.0.1"},
		"another fix":  {func(string) string { return "Hotfix" }, record(guarded), "", "1.1.0"},
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.NewProvider(t)
			r.Switch("release-1.0")
			r.Switch("main")
			r.Commit("Add weight (#2)", record(withAttributes("weight")))
			original := r.Commit("Update in place (#3)", record(withAttributes("weight"), updatable))
			r.Switch("release-1.0")
			r.Commit(test.message(original), test.change)
			r.Tag("v1.0.1")
			r.Switch("main")
			r.Commit("Prepare 1.1.0", files{"CHANGELOG.md": "# Changes\n" + test.changelog})
			r.Tag("v1.1.0")
			provider := open(t, r)
			expect(t, []string{releaseOf(t, provider, 3, later), releaseOf(t, provider, 2, later)}, test.want, "1.1.0")
		})
	}
}

func TestARevertOnAReleaseBranchDelaysTheRelease(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#70) (#2)", record(updatable))
	r.Switch("release-1.1")
	r.Commit(`Revert "Update in place (#70) (#2)" (#3)`, record())
	r.Tag("v1.1.0")
	r.Switch("main")
	r.Switch("release-1.2")
	r.Commit("Changelog", files{"CHANGELOG.md": "x"})
	r.Tag("v1.2.0")
	provider := open(t, r)
	expect(t, []string{releaseOf(t, provider, 2, later), releaseOf(t, provider, 3, later), releaseOf(t, provider, 70, later)},
		"1.2.0", "1.1.0", "not merged")
}

func TestRevertsOnTheDefaultBranch(t *testing.T) {
	for name, message := range map[string]func(hash string) string{
		"by trailer": func(hash string) string { return "Back it out (#3)\n\nThis reverts commit " + hash + "." },
		"by title":   func(string) string { return `Revert "Update in place" (#3)` },
		"by number":  func(string) string { return "Revert #2 (#3)" },
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.NewProvider(t)
			hash := r.Commit("Update in place (#2)\n\nFixes #50", record(updatable))
			standing := r.Now
			r.Commit(message(hash), record(guarded))
			r.Tag("v1.1.0")
			tracer := history.Tracer{Provider: open(t, r)}
			_, before, _ := tracer.FixOf(t.Context(), 50, standing)
			_, after, _ := tracer.FixOf(t.Context(), 50, later)
			if !before || after {
				t.Errorf("a fix before the revert: %v, after it: %v", before, after)
			}
			expect(t, story(t, tracer.Provider, "acme_dns_record.ttl_policy", later)[1:2], "#2 : removed `ForceNew` from `ttl_policy` (since reverted)")
		})
	}
}

func TestMergeCommits(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Switch("topic")
	r.Commit("Stop replacing\n\nCloses https://github.com/acme/terraform-provider-acme/issues/50", record(updatable))
	r.Commit("A pull request into the branch (#8)", files{"README.md": "x"})
	r.Switch("main")
	r.Tag("v1.0.1")
	r.Merge("topic", "Merge pull request #7 from someone/topic\n\nUpdate in place", record(updatable))
	r.Tag("v1.1.0")
	provider := open(t, r)

	fix, _, _ := history.Tracer{Provider: provider}.FixOf(t.Context(), 50, later)
	expect(t, []string{line(fix), releaseOf(t, provider, 8, later)}, "#7 1.1.0: says that it fixes #50", "1.1.0")

	module := history.Tracer{Provider: provider, Upstream: "acme/terraform-provider-acme"}
	_, fixed, _ := module.FixOf(t.Context(), 50, later)
	if _, merged, _ := module.Merged(t.Context(), 7, later); fixed || merged {
		t.Error("a module's numbers were looked up in its provider")
	}
}
