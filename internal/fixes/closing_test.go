package fixes_test

import (
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/fixes"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// releaseOf is a pull request's release, "unreleased" or "not merged".
func releaseOf(t *testing.T, provider *history.Repository, number int, at time.Time) string {
	t.Helper()
	pull, found, err := fixes.Tracer{Repo: provider}.Merged(t.Context(), number, at)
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
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable))
	merged := r.Now
	r.Tag("v1.1.0-beta1")
	r.Tag("v1.1.0")
	provider := open(t, r)

	expect(t, []string{
		releaseOf(t, provider, 2, merged.Add(-time.Second)), releaseOf(t, provider, 2, r.Now.Add(-time.Second)), releaseOf(t, provider, 2, r.Now),
	}, "not merged", "unreleased", "1.1.0")
	expect(t, []string{provider.LatestVersion(r.Now.Add(-time.Second)), provider.LatestVersion(r.Now)}, "1.0.0", "1.1.0")
}

func TestMergedMarksAChangeWithoutCode(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable))
	r.Commit("Explain policies (#3)", files{"docs/policies.md": "They cannot change.\n"})
	tracer := tracerOf(t, r)
	for number, want := range map[int]bool{2: false, 3: true} {
		if pull, found, err := tracer.Merged(t.Context(), number, later); err != nil || !found || pull.NoCode != want {
			t.Errorf("got %+v, %v, %v", pull, found, err)
		}
	}
}

func TestCherryPicks(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
	for name, message := range map[string]func(hash string) string{
		"by trailer": func(hash string) string { return "Back it out (#3)\n\nThis reverts commit " + hash + "." },
		"by title":   func(string) string { return `Revert "Update in place" (#3)` },
		"by number":  func(string) string { return "Revert #2 (#3)" },
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.NewProvider(t)
			hash := r.Commit("Update in place (#2)\n\nFixes #50", record(updatable))
			beforeRevert := r.Now
			r.Commit(message(hash), record(guarded))
			r.Tag("v1.1.0")
			tracer := tracerOf(t, r)
			_, before, _ := tracer.FixOf(t.Context(), 50, beforeRevert)
			_, after, _ := tracer.FixOf(t.Context(), 50, later)
			if !before || after {
				t.Errorf("a fix before the revert: %v, after it: %v", before, after)
			}
			expect(t, story(t, tracer.Repo, "acme_dns_record.ttl_policy", later)[1:2], "#2 : removed `ForceNew` from `ttl_policy` (since reverted)")
		})
	}
}

func TestMergeCommits(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Switch("topic")
	r.Commit("Stop replacing\n\nCloses https://github.com/acme/terraform-provider-acme/issues/50", record(updatable))
	r.Commit("A pull request into the branch (#8)", files{"README.md": "x"})
	r.Switch("main")
	r.Tag("v1.0.1")
	r.Merge("topic", "Merge pull request #7 from someone/topic\n\nUpdate in place", record(updatable))
	r.Tag("v1.1.0")
	provider := open(t, r)

	fix, _, _ := fixes.Tracer{Repo: provider}.FixOf(t.Context(), 50, later)
	expect(t, []string{line(fix), releaseOf(t, provider, 8, later)}, "#7 1.1.0: says that it fixes #50", "1.1.0")

	module := fixes.Tracer{Repo: provider, Upstream: "acme/terraform-provider-acme"}
	_, fixed, _ := module.FixOf(t.Context(), 50, later)
	if _, merged, _ := module.Merged(t.Context(), 7, later); fixed || merged {
		t.Error("a module's numbers were looked up in its provider")
	}
}

func TestAStrayCommitOnAMergedBranchClosesNothing(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Switch("topic")
	r.Commit("Fixes #50", files{"client.go": "package p\n"})
	r.Commit("Stop replacing, fixes #51", files{"client.go": "", gittest.RecordFile: record(updatable)[gittest.RecordFile]})
	r.Switch("main")
	r.Merge("topic", "Merge pull request #7 from someone/topic", record(updatable))
	for issue, want := range map[int]bool{50: false, 51: true} {
		if _, got, err := tracerOf(t, r).FixOf(t.Context(), issue, later); got != want || err != nil {
			t.Errorf("#%d: %v, %v", issue, got, err)
		}
	}
}

func TestAFixOnAPatchBranchIsCreditedToItsRelease(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Switch("release-1.0")
	r.Commit("Hotfix (#9)\n\nFixes #900", record(guarded))
	r.Tag("v1.0.1")
	expect(t, claimsIn(t, r, replaced("1.0.0")), "fix #9 1.0.1: says that it fixes this issue")
	expect(t, claimsIn(t, r, replaced("1.0.1")))

	r.Switch("main")
	r.Commit("Port the hotfix (#10)\n\nFixes #900", record(guarded, withAttributes("weight")))
	r.Tag("v1.1.0")
	expect(t, claimsIn(t, r, replaced("1.0.0")), "fix #9 1.0.1: says that it fixes this issue")
	expect(t, claimsIn(t, r, replaced("1.0.1")))
}

func TestPatchReleasesThatReachTheDefaultBranchAsOneCommit(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Switch("release-1.0")
	r.Commit("Check the owner", record(guarded))
	r.Tag("v1.0.1")
	r.Commit("Update in place", record(guarded, updatable))
	r.Tag("v1.0.2")
	r.Switch("main")
	r.Commit("Bring in the patch releases (#7)", record(guarded, updatable))
	r.Tag("v1.1.0")
	expect(t, claimsIn(t, r, crashed("1.0.0")), "fix #7 1.0.1: adds a check of the value that panicked, in `flattenOwner`")
	expect(t, claimsIn(t, r, replaced("1.0.1")), "fix #7 1.0.2: removed `ForceNew` from `ttl_policy`")
	expect(t, claimsIn(t, r, replaced("1.0.2")))
}

func TestACommitWithoutAPullRequest(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	hash := r.Commit("Include #12", record(updatable))
	want := triage.Pull{Relation: triage.Fix, Rule: rule.FixChangesSchema, Hash: hash, Subject: "Include #12", Reason: "removed `ForceNew` from `ttl_policy`"}
	if got := trace(t, tracerOf(t, r), replaced("1.0.0"), later).Pulls[0]; got != want {
		t.Errorf("got %+v", got)
	}
	r.Commit("Notes", files{"CHANGELOG.md": "## 1.1.0\n\n* Records are updated in place [GH-12]\n"})
	expect(t, claimsIn(t, r, replaced("1.0.0")), "fix #12 : "+want.Reason)
}
