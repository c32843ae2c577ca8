package e2e

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

// BenchmarkAction opens issues with a warm cache, and reports the worst of them: the seconds
// from the start of `tftriage action` to GitHub having the comment, and the run's requests.
// The checkout and the cache's download are the runner's, and not counted.
func BenchmarkAction(b *testing.B) {
	const reports = 10
	clone := os.Getenv("TFTRIAGE_BENCH_GIT_DIR")
	if clone == "" {
		b.Skip("set TFTRIAGE_BENCH_GIT_DIR to a clone of terraform-provider-azurerm")
	}
	imported, err := strconv.Atoi(cmp.Or(os.Getenv("TFTRIAGE_BENCH_ISSUES"), "30000"))
	check(b, err)
	git := func(args ...string) []string {
		out, err := exec.Command("git", append([]string{"-C", clone}, args...)...).Output()
		check(b, err)
		return strings.Fields(string(out))
	}
	w := makeWorld(b, storetest.SQLite(b))
	w.repo.Rename("acme/terraform-provider-azurerm")
	w.addInvented(imported)
	r := w.runner(gittest.Existing(b, git("rev-parse", "--absolute-git-dir")[0]))
	for paused := true; paused; {
		paused = strings.Contains(r.run(schedule).log, "has paused")
	}
	b.ReportMetric(folderMegabytes(b, r.cache), "MB-cache")

	var seconds, cpu []float64
	pages, requests := git("ls-tree", "--name-only", "HEAD:website/docs/r"), 0
	for i := range reports {
		name, _, _ := strings.Cut(pages[i*len(pages)/reports], ".")
		body := strings.NewReplacer("acme", "azurerm", "2.4.0", fmt.Sprintf("4.%d.0", 1+5*i)).Replace(reportOn("acme_"+name, "name"))
		number := w.repo.AddIssue(ghtest.Issue{Title: bugTitle, Body: body})
		before := len(w.github.Requests())
		j := r.run(w.repo.IssueWebhook("opened", number, ""))
		wantText(b, j.log, "from_cache=true")
		r.asBot().comment(number)
		seconds, cpu = append(seconds, w.posts()[i].At.Sub(j.lastScriptAt).Seconds()), append(cpu, j.lastScriptCPU.Seconds())
		requests = max(requests, len(w.github.Requests())-before)
	}
	b.ReportMetric(slices.Max(seconds), "s-comment")
	b.ReportMetric(slices.Max(cpu), "s-cpu")
	b.ReportMetric(float64(requests), "requests")
}

func folderMegabytes(t testing.TB, dir string) (megabytes float64) {
	check(t, filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			megabytes += float64(info.Size()) / 1e6
		}
		return err
	}))
	return megabytes
}
