package approval_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/backlog/approval"
	"github.com/tftriage/tftriage/triage"
)

func approved(rows ...backlog.Row) approval.File {
	at := time.Date(2026, 3, 2, 10, 0, 0, 5, time.UTC)
	if rows == nil {
		rows = []backlog.Row{
			{Number: 7, Finding: backlog.Fixed, Comment: "Fixed in 2.6.0.\n\nThanks, José.", Issue: triage.Issue{CreatedAt: at.AddDate(-1, 0, 0)}},
			{Number: 9, Finding: backlog.Duplicate, Keep: 4, Comment: "Duplicate of #4"},
		}
	}
	return approval.All(backlog.Result{Repo: "acme/dns", At: at, Rows: rows})
}

func saved(file approval.File) string {
	text, _ := json.MarshalIndent(file, "", "  ")
	return string(text) + "\n"
}

func TestSavingAgainChangesNothing(t *testing.T) {
	want := approved()
	text := saved(want)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, text := range map[string]string{
		"as it is":          text,
		"CRLF and a BOM":    "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":            utf16,
		"blank lines":       "\n" + strings.ReplaceAll(text, "\n", " \n\n"),
		"escapes":           strings.NewReplacer("é", `\u00e9`, "/", `\/`).Replace(text),
		"another time zone": strings.Replace(text, "T10:00:00Z", "T11:00:00+01:00", 1),
	} {
		got, err := approval.Read(strings.NewReader(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestEditsAreRefused(t *testing.T) {
	text := saved(approved())
	replace := func(old, with string) string { return strings.Replace(text, old, with, 1) }
	shorter, repeated := approved(), approved()
	shorter.Rows, repeated.Rows[1] = shorter.Rows[:1], repeated.Rows[0]
	for _, test := range []struct{ text, want string }{
		{replace("2.6.0", "2.7.0"), "#7 is not as it was approved"},
		{replace(`"number": 9`, `"number": 10`), "#10 is not as it was approved"},
		{replace(`"keep": 4`, `"keep": 5`), "#9 is not as it was approved"},
		{replace(`"fixed"`, `"removed"`), "#7 is not as it was approved"},
		{replace("2025-03-02", "2026-03-02"), "#7 is not as it was approved"},
		{replace("2026-03-02", "2027-03-02"), "another review"},
		{replace("acme/dns", "acme/cdn"), "another review or repository"},
		{replace("github.com", "git.acme.test"), "another review or repository"},
		{replace("acme/dns", ""), "no repository"},
		{replace(`"keep": 4`, `"keep": 4, "skip": true`), `unknown field "skip"`},
		{replace(`"count": 2,`, `"count": 2`), "line 7"},
		{text[:len(text)/2], "unexpected EOF"},
		{text + text, "more text follows"},
		{saved(shorter), "rows is 1, but 2 were approved"},
		{saved(repeated), "#7 is there twice"},
		{saved(approved(backlog.Row{Number: 7, Finding: backlog.Duplicate, Keep: 7, Comment: "Same"})), "#7 is incomplete"},
		{saved(approved(backlog.Row{Number: 7, Finding: backlog.Fixed, Comment: "Fixed.\n\n/triage mute"})), "/triage command"},
	} {
		if _, err := approval.Read(strings.NewReader(test.text)); !errors.Is(err, approval.ErrEdited) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestOtherFilesAreRefused(t *testing.T) {
	for name, file := range map[string]io.Reader{
		"empty":        strings.NewReader(""),
		"the findings": strings.NewReader(`{"number": 7, "finding": "fixed", "comment": "Fixed."}`),
		"the page":     strings.NewReader("<!doctype html>" + saved(approved())),
		"endless":      endless{},
	} {
		if _, err := approval.Read(file); !errors.Is(err, approval.ErrForeign) {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, err := approval.Read(strings.NewReader(`{"format": "tftriage-approvals/2", "more": 1}`))
	if err == nil || !strings.Contains(err.Error(), "this version of tftriage reads") {
		t.Errorf("a later format: %v", err)
	}
}

func TestAnyCommentReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		comment := "Fixed. " + rapid.String().Draw(t, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		want := approved(backlog.Row{Number: 1, Finding: backlog.Fixed, Comment: comment})
		if got, err := approval.Read(strings.NewReader(saved(want))); err != nil || !cmp.Equal(got, want) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	original := approved()
	f.Add(saved(original))
	f.Fuzz(func(t *testing.T, text string) {
		file, _ := approval.Read(strings.NewReader(text))
		for _, row := range file.Rows {
			if id := row.CommentID(); id != original.Rows[0].CommentID() && id != original.Rows[1].CommentID() {
				t.Errorf("accepted %+v", row)
			}
		}
	})
}
