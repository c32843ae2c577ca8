package issuegen_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/issuegen"
)

func TestTheSeedDecidesTheIssues(t *testing.T) {
	options := issuegen.Options{Seed: 1, Count: 50}
	issues := issuegen.Issues(options)
	if diff := cmp.Diff(issues, issuegen.Issues(options)); diff != "" {
		t.Error(diff)
	}
	options.Seed++
	if cmp.Equal(issues, issuegen.Issues(options)) {
		t.Error("another seed gave the same issues")
	}
}

func TestIssuesHaveARealisticShape(t *testing.T) {
	const count = 3000
	resource := regexp.MustCompile(`Resource\(s\)\n\n(?:\* )?(acme_\w+)`)
	var size, duplicates, busiest int
	var previous issuegen.Report
	bugsByResource := map[string]int{}
	for report := range issuegen.Reports(issuegen.Options{Seed: 1, Count: count}) {
		issue := report.Issue
		if issue.Number != previous.Issue.Number+1 || !issue.CreatedAt.After(previous.Issue.CreatedAt) {
			t.Fatalf("#%d is out of order", issue.Number)
		}
		if strings.Contains(issue.Title+issue.Body, "%!") {
			t.Fatalf("#%d is badly formatted:\n%s", issue.Number, issue.Body)
		}
		if mark := issue.DuplicateMark; mark != nil && (mark.Of != report.Original || mark.Of >= issue.Number) {
			t.Errorf("#%d is marked as repeating #%d, but its original is #%d", issue.Number, mark.Of, report.Original)
		}
		previous, size = report, size+len(issue.Body)
		if report.Original != issue.Number {
			duplicates++
		} else if match := resource.FindStringSubmatch(issue.Body); match != nil {
			bugsByResource[match[1]]++
			busiest = max(busiest, bugsByResource[match[1]])
		}
	}
	if mean := size / count; mean < 2500 || mean > 3500 {
		t.Errorf("mean body has %d bytes, want about 3,000", mean)
	}
	if share := 100 * duplicates / count; share < 10 || share > 20 {
		t.Errorf("%d%% are duplicates, want about 15%%", share)
	}
	if busiest < 150 {
		t.Errorf("the busiest resource has %d bugs, want hundreds", busiest)
	}
}

func TestGivenResourcesAreUsed(t *testing.T) {
	for _, issue := range issuegen.Issues(issuegen.Options{Count: 30, Resources: []string{"other_widget"}}) {
		if !strings.Contains(issue.Body, "other_widget") || strings.Contains(issue.Body, "acme") {
			t.Fatalf("#%d is not about other_widget:\n%s", issue.Number, issue.Body)
		}
	}
}
