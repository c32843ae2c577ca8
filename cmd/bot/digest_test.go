package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/triage"
)

var yearEnd = time.Date(2025, 12, 29, 0, 0, 0, 0, time.UTC)

// generatedYear has a steady flow of invented issues.
func generatedYear() (issues []triage.Issue) {
	for _, issue := range issuegen.Issues(issuegen.Options{Seed: 7, Count: 900, PerDay: 2, Start: yearEnd.AddDate(-1, 0, 0)}) {
		if issue.CreatedAt.Before(yearEnd) {
			issues = append(issues, issue)
		}
	}
	return issues
}

func digestOf(t *testing.T, issues []triage.Issue, flags ...string) string {
	t.Helper()
	var file, out bytes.Buffer
	writer := issuefile.NewWriter(&file, "https://github.com/"+issuegen.Repo)
	for _, issue := range issues {
		if err := writer.Write(issue); err != nil {
			t.Fatal(err)
		}
	}
	root := newRootCommand()
	root.SetIn(&file)
	root.SetOut(&out)
	root.SetArgs(append([]string{"digest", "-", "--week-ending", "2025-12-28"}, flags...))
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAReleaseReportEndsWithTheNamedWeek(t *testing.T) {
	const body = "+ provider registry.terraform.io/acme/acme v2.4.0\n\nError: Provider produced inconsistent result after apply"
	text := digestOf(t, []triage.Issue{
		{Number: 1, Title: "Before", Body: body, CreatedAt: yearEnd.Add(-time.Hour)},
		{Number: 2, Title: "After", Body: body, CreatedAt: yearEnd.Add(time.Hour)},
	}, "--release", "2.4.0")
	if !strings.HasPrefix(text, "### Release 2.4.0: 1 bug report through 2025-12-28\n") {
		t.Errorf("got:\n%s", text)
	}
}

func TestTheDigestFindsWhatWasPlantedInAYear(t *testing.T) {
	if testing.Short() {
		t.Skip("it triages a year of issues twice")
	}
	t.Parallel()
	issues := generatedYear()
	if flat := digestOf(t, issues); strings.Contains(flat, "rising") || !strings.Contains(flat, "Triage digest") {
		t.Errorf("a flat year:\n%s", flat)
	}

	plant := func(daysAgo int, title, version, output string) int {
		number := len(issues) + 1
		issues = append(issues, triage.Issue{
			Number: number, Title: title, Author: triage.User{Login: fmt.Sprint("planted-", number)},
			CreatedAt: yearEnd.AddDate(0, 0, -daysAgo),
			Body:      "```\nTerraform v1.9.8\n+ provider registry.terraform.io/acme/acme v" + version + "\n\n" + output + "\n```",
		})
		return number
	}
	inconsistent := func(resource, attribute string) string {
		return "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to " + resource +
			`.main, provider "registry.terraform.io/acme/acme" produced an unexpected new value: .` + attribute +
			`: was cty.StringVal("AUTO"), but now cty.StringVal("Auto").`
	}
	var regression, recurring []int
	for _, daysAgo := range []int{4, 3, 1} {
		regression = append(regression, plant(daysAgo, "Vault tier changes case", "90.1.0", inconsistent("acme_vault", "tier")))
	}
	for _, daysAgo := range []int{300, 120, 60, 20, 9, 2} {
		recurring = append(recurring, plant(daysAgo, "Relay mode changes case", "1.0.0", inconsistent("acme_relay", "mode")))
	}
	for i := range 7 {
		resource := fmt.Sprintf("acme_meter_%c", 'a'+i)
		plant(i+1, resource+" fails", "1.0.0", "Error: reading: StatusCode=429 TooManyRequests: Rate limit exceeded\n\n  with "+resource+".main,")
	}

	text := digestOf(t, issues)
	link := func(number int) string {
		return fmt.Sprintf("[#%d](https://redirect.github.com/%s/issues/%[1]d)", number, issuegen.Repo)
	}
	for _, want := range []string{
		"\n- `throttling` is **rising**: 7 this week",
		"**Likely regressions**\n- " + link(regression[0]) + " `Vault tier changes case`: first seen on 90.1.0, 3 reporters.",
		"**Reported again and again**\n- " + link(recurring[0]) + " `Relay mode changes case`: 6 reports",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}
