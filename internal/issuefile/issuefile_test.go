package issuefile_test

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/triage"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // A seed on the command line still wins.
	os.Exit(m.Run())
}

func day(n int) time.Time { return time.Date(2026, 3, n, 0, 0, 0, 0, time.UTC) }

const (
	restFirst = `{"number":4,"title":"Zone drifts","body":null,"created_at":"2026-03-01T00:00:00Z","state":"closed","state_reason":"not_planned","closed_at":"2026-03-09T00:00:00Z","user":{"login":"reporter-a"},"labels":["bug"],"type":{"id":1,"name":"Bug"},"html_url":"https://github.com/acme/dns/issues/4","comments":[{"id":77,"body":"Pin it.","updated_at":"2026-03-03T00:00:00Z","minimized":{"reason":"spam"},"user":{"login":"keeper"},"author_association":"MEMBER","created_at":"2026-03-02T00:00:00Z","reactions":{"+1":2,"heart":1,"-1":1}}]}`
	restLast  = `{"number":9,"title":"Bump","body":"é","created_at":"2026-03-05T00:00:00Z","state":"open","closed_at":null,"user":{"login":"renovate","type":"Bot"},"labels":[{"name":"deps"}],"comments":3,"type":null}`
	restPull  = `{"number":5,"title":"A change","created_at":"2026-03-02T00:00:00Z","pull_request":{"url":"x"}}`
	ghShape   = `[
  {"number":9,"title":"Bump","body":"é","createdAt":"2026-03-05T00:00:00Z","state":"OPEN","stateReason":"","author":{"login":"renovate","is_bot":true},"labels":[{"name":"deps"}],"comments":[]},
  {"number":6,"title":"A change","createdAt":"2026-03-02T00:00:00Z","url":"https://github.com/acme/dns/pull/6"},
  {"number":4,"title":"Zone drifts","body":"","createdAt":"2026-03-01T00:00:00Z","state":"CLOSED","stateReason":"NOT_PLANNED","closedAt":"2026-03-09T00:00:00Z","author":{"login":"reporter-a"},"labels":[{"name":"bug"}],"issueType":{"id":"IT_x","name":"Bug"},"url":"https://github.com/acme/dns/issues/4",
   "comments":[{"id":"IC_x","url":"https://github.com/acme/dns/issues/4#issuecomment-77","body":"Pin it.","includesCreatedEdit":true,"isMinimized":true,"author":{"login":"keeper"},"authorAssociation":"MEMBER","createdAt":"2026-03-02T00:00:00Z",
     "reactionGroups":[{"content":"THUMBS_UP","users":{"totalCount":3}},{"content":"THUMBS_DOWN","users":{"totalCount":1}}]}]}
]`
)

func TestEveryShapeReadsTheSame(t *testing.T) {
	want := issuefile.File{Repo: "acme/dns", WebURL: "https://github.com", Issues: []triage.Issue{
		{
			Number: 4, Title: "Zone drifts", Author: triage.User{Login: "reporter-a"}, CreatedAt: day(1),
			Labels: []string{"bug"}, Type: "Bug", Closure: &triage.Closure{At: day(9), Reason: "not_planned"},
			Comments: []triage.Comment{{
				ID: 77, Author: triage.User{Login: "keeper", Maintainer: true}, Body: "Pin it.",
				CreatedAt: day(2), Upvotes: 3, Downvotes: 1, Edited: true, Hidden: true,
			}},
		},
		{Number: 9, Title: "Bump", Body: "é", Author: triage.User{Login: "renovate", Bot: true}, CreatedAt: day(5), Labels: []string{"deps"}},
	}}
	lines := restLast + "\n" + restPull + "\n" + restFirst + "\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(lines)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"JSON Lines":           lines,
		"BOM, CRLF and blanks": "\ufeff\r\n" + strings.ReplaceAll(lines, "\n", "\r\n\r\n"),
		"UTF-16":               utf16,
		"array":                " [" + restFirst + "," + restLast + "]",
		"overlapping pages":    "[" + restFirst + "," + restLast + "][" + restLast + "]\n[]",
		"gh":                   ghShape,
	} {
		t.Run(name, func(t *testing.T) {
			got, err := issuefile.Read(strings.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			if got.CommentsUnknown[4] || got.CommentsUnknown[9] != (name != "gh") {
				t.Errorf("issues whose comments are only counted: %v", got.CommentsUnknown)
			}
			got.CommentsUnknown = nil
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
			if diff := cmp.Diff([]string{"bug", "deps"}, got.Labels()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestOnlyTheLastCopyOfAnIssueCounts(t *testing.T) {
	const lacking = `{"number":4,"created_at":"2026-03-01T00:00:00Z","state":"closed","comments":1}`
	if file, err := issuefile.Read(strings.NewReader(lacking + lacking)); err != nil || file.Undated != 1 {
		t.Errorf("twice: %+v, %v", file, err)
	}
	if file, err := issuefile.Read(strings.NewReader(lacking + restFirst)); err != nil || file.Undated != 0 || len(file.CommentsUnknown) != 0 {
		t.Errorf("then whole: %+v, %v", file, err)
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"number,title\n1,a":                  "line 1: not JSON Lines or a JSON array",
		restLast + "\n\n" + restFirst[:40]:   "line 3: the file is cut off",
		"[\n" + restLast + "\n":              "the file is cut off",
		restLast + "\n]":                     "line 2: not JSON Lines",
		restLast + "\n" + `{"title":"a"}`:    `line 2: the entry has no "number"`,
		`{"number":3}`:                       `line 1: issue 3 has no "created_at"`,
		`{"number":"3"}`:                     `line 1: "number" cannot be a JSON string`,
		`{"number":3,"body":[]}`:             `line 1: "body" cannot be a JSON array`,
		`{"number":3,"created_at":"1/2/26"}`: `line 1: "1/2/26" is not a time such as`,
		"[1]":                                "line 1: expected an issue, found a JSON number",
		restFirst + "\n" + strings.ReplaceAll(restFirst, "acme/dns", "acme/cdn"): "line 2: issue 4 is from acme/cdn",
	} {
		if _, err := issuefile.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%.40q) = %v, want %q", text, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("a", len(p))), nil }

func TestTextLimit(t *testing.T) {
	const limit = 16 << 20
	if _, err := issuefile.ReadText(endless{}); err == nil || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("endless text: %v", err)
	}
	text, err := issuefile.ReadText(strings.NewReader("\ufeff" + strings.Repeat("a", limit)))
	if err != nil || len(text) != limit {
		t.Errorf("text at the limit: %d bytes, %v", len(text), err)
	}
}

func TestWrittenIssuesReadBack(t *testing.T) {
	moment := rapid.Map(rapid.IntRange(1, 28), day)
	user := rapid.Custom(func(t *rapid.T) triage.User {
		return triage.User{
			Login: rapid.StringMatching(`[a-z]{1,8}`).Draw(t, "login"),
			Bot:   rapid.Bool().Draw(t, "bot"), Maintainer: rapid.Bool().Draw(t, "maintainer"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		issue := triage.Issue{
			Number: rapid.IntRange(1, 99999).Draw(t, "number"), Title: rapid.String().Draw(t, "title"),
			Body: rapid.String().Draw(t, "body"), Author: user.Draw(t, "author"), CreatedAt: moment.Draw(t, "opened"),
			Labels: rapid.SliceOf(rapid.String()).Draw(t, "labels"), Type: rapid.String().Draw(t, "type"),
		}
		for i := range rapid.IntRange(0, 3).Draw(t, "comments") {
			issue.Comments = append(issue.Comments, triage.Comment{
				ID: rapid.Int64Min(1).Draw(t, "id"), Author: user.Draw(t, "commenter"), Body: rapid.String().Draw(t, "comment"),
				CreatedAt: day(i + 1), Upvotes: rapid.IntRange(0, 9).Draw(t, "up"), Downvotes: rapid.IntRange(0, 9).Draw(t, "down"),
				Edited: rapid.Bool().Draw(t, "edited"), Hidden: rapid.Bool().Draw(t, "hidden"),
			})
		}
		if rapid.Bool().Draw(t, "closed") {
			issue.Closure = &triage.Closure{At: moment.Draw(t, "at"), Reason: "duplicate", ByBot: rapid.Bool().Draw(t, "by bot")}
			issue.DuplicateMark = &triage.DuplicateMark{Of: 3, At: issue.Closure.At}
		}
		var file bytes.Buffer
		if err := issuefile.NewWriter(&file, "https://github.com/acme/dns").Write(issue); err != nil {
			t.Fatal(err)
		}
		got, err := issuefile.Read(&file)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(issuefile.File{Repo: "acme/dns", WebURL: "https://github.com", Issues: []triage.Issue{issue}}, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(restFirst + "\n" + restLast)
	f.Add(ghShape)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := issuefile.Read(strings.NewReader(text))
		if err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("error without a line: %v", err)
		}
		for i, issue := range file.Issues {
			if issue.Number <= 0 || i > 0 && issue.CreatedAt.Before(file.Issues[i-1].CreatedAt) {
				t.Errorf("issue %d is unnumbered or out of order", i)
			}
		}
	})
}
