package issuefile_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/triage"
)

func mustRead(t *testing.T, text string) []triage.Issue {
	t.Helper()
	file, err := issuefile.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return file.Issues
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("reads tens of megabytes")
	}
}

func TestAuthorsFromGHReadAsTheAPIGivesThem(t *testing.T) {
	issues := mustRead(t, `[
		{"number":1,"createdAt":"2026-03-01T00:00:00Z","author":{"is_bot":true,"login":"app/"},"comments":[
			{"author":{"login":"github-actions"}}, {"author":{"login":"acme-releases"}}, {"author":{"login":"ada"}}, {"author":null}]},
		{"number":2,"createdAt":"2026-03-02T00:00:00Z","author":{"is_bot":true,"login":"app/acme-releases"}},
		{"number":3,"created_at":"2026-03-03T00:00:00Z","user":{"login":"bo"},"comments":[{"user":{"login":"stale","type":"User"}}]}]`)
	var got []triage.User
	for _, issue := range issues {
		got = append(got, issue.Author)
		for _, comment := range issue.Comments {
			got = append(got, comment.Author)
		}
	}
	actions, releases := triage.User{Login: "github-actions[bot]", Bot: true}, triage.User{Login: "acme-releases[bot]", Bot: true}
	want := []triage.User{{Login: "ghost"}, actions, releases, {Login: "ada"}, {}, releases, {Login: "bo"}, {Login: "stale"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFormsOfATime(t *testing.T) {
	for _, text := range []string{
		"2026-03-02T00:00:00Z", "2026-03-02 00:00:00Z", "2026-03-02 00:00:00", "2026-03-02T00:00:00.000", "2026-03-02t00:00:00z",
		"2026-03-02 01:00:00+01:00", "2026-03-02 01:00:00+01", "2026-03-02 01:00:00 +0100", "2026-03-02 00:00:00 UTC",
	} {
		issue := mustRead(t, fmt.Sprintf(`{"number":1,"created_at":%[1]q,"closedAt":%[1]q,"comments":[{"createdAt":%[1]q}]}`, text))[0]
		if !issue.CreatedAt.Equal(day(2)) || !issue.Closure.At.Equal(day(2)) || !issue.Comments[0].CreatedAt.Equal(day(2)) {
			t.Errorf("%s gave %+v", text, issue)
		}
	}
}

func TestAnEntryIsRefusedWhileItIsRead(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for name, start := range map[string]string{
		"body":                restLast + "\n" + `{"number":1,"body":"`,
		"comment in an array": "[" + restLast + ",\n" + `{"number":1,"comments":[{"body":"`,
	} {
		rest := &io.LimitedReader{R: endless{}, N: 300 << 20}
		_, err := issuefile.Read(io.MultiReader(strings.NewReader(start), rest))
		if read := 300<<20 - rest.N; err == nil || !strings.HasPrefix(err.Error(), "line 2: the entry is over the limit of 32 MiB") || read > 33<<20 {
			t.Errorf("%s: after %d bytes: %v", name, read, err)
		}
	}
}

func TestCommentsAndListsAreLimited(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const start = `{"number":1,"created_at":"2026-03-02T00:00:00Z",`
	if issue := mustRead(t, start+`"comments":[`+strings.Repeat(`{"id":1,"body":""},`, 9999)+`{}]}`)[0]; len(issue.Comments) != 10000 {
		t.Errorf("%d comments at the limit", len(issue.Comments))
	}
	for rest, want := range map[string]string{
		`"comments":[` + strings.Repeat("{},", 10000) + `{}]}`:           "limit of 10,000 comments",
		`"labels":[` + strings.Repeat(`"",`, 10000) + `""]}`:             "limit of 10,000 comments, labels",
		`"comments":[{"body":"` + strings.Repeat("a", 16<<20+1) + `"}]}`: "issue 1: the text is over the limit of 16 MiB",
	} {
		if _, err := issuefile.Read(strings.NewReader(start + rest)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: %v, want %q", rest, err, want)
		}
	}
}

func TestTheLimitIsOfAnEntryAndNotOfTheFile(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	entry := `{"unknown":"` + strings.Repeat("a", 1<<20) + `",` + restLast[1:] + ","
	if issues := mustRead(t, "["+strings.Repeat(entry, 34)+restFirst+"]"); len(issues) != 2 {
		t.Errorf("%d issues", len(issues))
	}
}
