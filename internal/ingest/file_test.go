package ingest

import (
	"strings"
	"testing"
)

func TestAFileFromGHReadsAsAnExportWould(t *testing.T) {
	file, err := ReadFile(strings.NewReader(`[{"number": 9, "createdAt": "2026-03-01T00:00:00Z", "comments": [
		{"author": {"login": "tftriage-acme"}, "authorAssociation": "NONE", "body": "Ours\n\n<!-- tftriage:triage 0 -->"},
		{"author": {"login": "ada"}, "authorAssociation": "MEMBER", "body": "Duplicate of #7"}]}]`))
	if err != nil {
		t.Fatal(err)
	}
	issue := file.Issues[0]
	if len(issue.Comments) != 1 || issue.Comments[0].Author.Login != "ada" || issue.DuplicateMark == nil || issue.DuplicateMark.Of != 7 {
		t.Errorf("got %+v", issue)
	}
}
