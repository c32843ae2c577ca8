package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/internal/store/storetest"
	"github.com/tftriage/tftriage/triage"
)

func TestBacklogReadsTheAppsDatabase(t *testing.T) {
	w := newWorld(t).start()
	first, repeated, distinct := w.openBug(), w.openBug(), w.openBug()
	w.say(distinct, maintainer, fmt.Sprintf("/triage not-dup #%d\n/triage not-dup #%d", first, repeated))
	w.settle()
	before := len(w.posts())

	got := w.run("backlog", "--repo", w.repo.FullName(), "--format", "json")
	wantText(t, got, fmt.Sprintf(`{"number":%d,"finding":"duplicate"`, repeated), fmt.Sprintf(`"keep":%d`, first))
	if strings.Count(got, "\n") != 1 || len(w.posts()) != before {
		t.Errorf("after %d writes, got:\n%s", len(w.posts())-before, got)
	}
}

// BenchmarkBacklog judges 3,000 open issues among 30,000, with the history of
// terraform-provider-azurerm and no index of it yet. Its measure of memory needs Linux.
func BenchmarkBacklog(b *testing.B) {
	clone := os.Getenv("TFTRIAGE_BENCH_GIT_DIR")
	if clone == "" {
		b.Skip("set TFTRIAGE_BENCH_GIT_DIR to a clone of terraform-provider-azurerm")
	}
	file := writeAzureIssues(b, clone, 30_000)
	var out strings.Builder
	cmd := exec.Command(binary, "backlog", file, "--git-dir", clone, "--format", "json")
	cmd.Env, cmd.Stdout, cmd.Stderr = makeWorld(b, storetest.SQLite(b)).environ(), &out, os.Stderr
	b.ResetTimer()
	check(b, cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	var kibibytes float64
	for {
		select {
		case err := <-done:
			check(b, err)
			b.ReportMetric(kibibytes*1024/1e6, "MB-peak")
			b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "CPU-s")
			b.ReportMetric(float64(strings.Count(out.String(), "\n")), "findings")
			return
		case <-time.After(200 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			if match := highWaterMark.FindSubmatch(status); match != nil {
				kibibytes, _ = strconv.ParseFloat(string(match[1]), 64)
			}
		}
	}
}

// writeAzureIssues invents issues about azurerm's resources, of which every tenth is open.
// The largest resources draw the most, and each request asks for a real argument in words.
func writeAzureIssues(b *testing.B, clone string, count int) string {
	out, err := exec.Command("git", "-C", clone, "grep", "-oE", "^\\* `[a-z0-9_]+`", "HEAD", "--", "website/docs/r").Output()
	check(b, err)
	arguments := map[string][]string{}
	var resources []string
	for _, match := range regexp.MustCompile("/r/(\\w+)\\..*`(\\w+)`").FindAllStringSubmatch(string(out), -1) {
		name := "azurerm_" + match[1]
		if arguments[name] == nil {
			resources = append(resources, name)
		}
		arguments[name] = append(arguments[name], match[2])
	}
	slices.SortStableFunc(resources, func(a, b string) int { return len(arguments[b]) - len(arguments[a]) })

	file, err := os.Create(filepath.Join(b.TempDir(), "issues.jsonl"))
	check(b, err)
	buffered := bufio.NewWriter(file)
	writer, typeName := issuefile.NewWriter(buffered, "https://github.com/hashicorp/terraform-provider-azurerm"), regexp.MustCompile(`azurerm_\w+`)
	for report := range issuegen.Reports(issuegen.Options{Seed: 1, Count: count, Resources: resources, Start: time.Date(2020, 5, 1, 0, 0, 0, 0, time.UTC), PerDay: 15}) {
		issue := report.Issue
		if issue.Number%10 == 0 {
			issue.Closure, issue.DuplicateMark = nil, nil
		} else if issue.Closure == nil {
			issue.Closure = &triage.Closure{At: issue.CreatedAt.AddDate(0, 1, 0), Reason: "completed"}
		}
		if names := arguments[typeName.FindString(issue.Body)]; names != nil && slices.Contains(issue.Labels, "enhancement") {
			issue.Title = "Support for " + strings.ReplaceAll(names[report.Original%len(names)], "_", " ")
		}
		check(b, writer.Write(issue))
	}
	check(b, buffered.Flush())
	check(b, file.Close())
	return file.Name()
}
