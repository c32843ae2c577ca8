package webhook

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	secret = "shared with GitHub"
	opened = `{"action": "opened", "installation": {"id": 7}, "issue": {"number": 12},
		"sender": {"login": "reporter", "type": "User"},
		"repository": {"id": 3, "full_name": "acme/widgets", "default_branch": "main", "private": true}}`
)

type memoryInbox struct {
	events []Event
	err    error
}

func (m *memoryInbox) Accept(_ context.Context, event Event) error {
	if m.err == nil {
		m.events = append(m.events, event)
	}
	return m.err
}

func sign(key, body string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(body))
	return "sha256=" + hex.EncodeToString(mac.Sum(nil))
}

func delivery(event, body string, headers ...string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/webhook", strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("X-GitHub-Event", event)
	r.Header.Set("X-GitHub-Delivery", "guid-1")
	r.Header.Set("X-Hub-Signature-256", sign(secret, body))
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	return r
}

func send(t testing.TB, inbox Inbox, r *http.Request) *httptest.ResponseRecorder {
	t.Helper()
	h, err := NewHandler(secret, inbox, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestAnEmptySecretIsRefused(t *testing.T) {
	if _, err := NewHandler("", &memoryInbox{}, slog.Default()); err == nil {
		t.Error("no error")
	}
}

func TestStatuses(t *testing.T) {
	const signature, contentType, form = "X-Hub-Signature-256", "Content-Type", "application/x-www-form-urlencoded"
	largest := opened + strings.Repeat(" ", maxPayload-len(opened))
	chunked := delivery("issues", largest+" ")
	chunked.ContentLength = -1
	for name, test := range map[string]struct {
		request *http.Request
		want    int
	}{
		"JSON":               {delivery("issues", opened), 202},
		"form":               {delivery("issues", "payload="+url.QueryEscape(opened), contentType, form+"; charset=utf-8"), 202},
		"largest":            {delivery("issues", largest), 202},
		"unused event":       {delivery("star", `{}`), 204},
		"unsigned":           {delivery("issues", opened, signature, ""), 401},
		"unsigned ping":      {delivery("ping", `{}`, signature, ""), 401},
		"another secret":     {delivery("issues", opened, signature, sign("other", opened)), 401},
		"another algorithm":  {delivery("issues", opened, signature, "sha1"+sign(secret, opened)[6:]), 401},
		"cut-off JSON":       {delivery("issues", opened[:40]), 400},
		"no issue":           {delivery("issues", strings.Replace(opened, "number", "other", 1)), 400},
		"no repository":      {delivery("push", `null`), 400},
		"no GUID":            {delivery("issues", opened, "X-GitHub-Delivery", ""), 400},
		"JSON called a form": {delivery("issues", opened, contentType, form), 400},
		"too large":          {delivery("issues", largest+" "), 413},
		"too large, chunked": {chunked, 413},
	} {
		inbox := &memoryInbox{}
		got := send(t, inbox, test.request)
		if got.Code != test.want || (len(inbox.events) == 1) != (test.want == 202) {
			t.Errorf("%s: status %d (%s) and %d events, want %d", name, got.Code, got.Body, len(inbox.events), test.want)
		}
	}
}

func TestAFailureToStoreIsNotAcknowledged(t *testing.T) {
	got := send(t, &memoryInbox{err: errors.New("disk full")}, delivery("issues", opened))
	if got.Code != http.StatusServiceUnavailable || strings.Contains(got.Body.String(), "disk") {
		t.Errorf("status %d, body %q", got.Code, got.Body)
	}
}

func TestEvents(t *testing.T) {
	inbox := &memoryInbox{}
	send(t, inbox, delivery("issues", opened))
	send(t, inbox, delivery("issue_comment", `{"action": "created", "issue": {"number": 5, "pull_request": {}},
		"comment": {"id": 9, "body": "hello", "user": {"login": "ci[bot]", "type": "Bot"}},
		"repository": {"id": 3, "full_name": "acme/widgets"}}`))
	send(t, inbox, delivery("installation", `{"action": "deleted", "installation": {"id": 7},
		"repositories": [{"id": 3, "full_name": "acme/widgets"}]}`))
	widgets := Repository{ID: 3, Owner: "acme", Name: "widgets"}
	want := []Event{
		{
			Delivery: "guid-1", Name: "issues", Action: "opened", InstallationID: 7, Issue: 12, Sender: User{Login: "reporter"},
			Repository: Repository{ID: 3, Owner: "acme", Name: "widgets", DefaultBranch: "main", Private: true},
		},
		{
			Delivery: "guid-1", Name: "issue_comment", Action: "created", Pull: 5, Repository: widgets,
			Comment: Comment{ID: 9, Body: "hello", Author: User{Login: "ci[bot]", Bot: true}},
		},
		{Delivery: "guid-1", Name: "installation", Action: "deleted", InstallationID: 7, Removed: []Repository{widgets}},
	}
	if diff := cmp.Diff(want, inbox.events); diff != "" {
		t.Error(diff)
	}
}

func TestGitHubsExamplePayloads(t *testing.T) {
	modules := os.Getenv("TFTRIAGE_TEST_NODE_MODULES")
	if modules == "" {
		t.Skip("TFTRIAGE_TEST_NODE_MODULES does not name a directory with @octokit/webhooks-examples")
	}
	data, err := os.ReadFile(filepath.Join(modules, "@octokit/webhooks-examples/api.github.com/index.json"))
	if err != nil {
		t.Fatal(err)
	}
	var events []struct {
		Name     string
		Examples []json.RawMessage
	}
	if err := json.Unmarshal(data, &events); err != nil {
		t.Fatal(err)
	}
	inbox := &memoryInbox{}
	for _, event := range events {
		want := http.StatusNoContent
		if slices.Contains(usedEvents, event.Name) {
			want = http.StatusAccepted
		}
		for i, example := range event.Examples {
			if got := send(t, inbox, delivery(event.Name, string(example))); got.Code != want {
				t.Errorf("%s example %d: status %d (%s), want %d", event.Name, i, got.Code, got.Body, want)
			}
		}
	}
	for _, name := range usedEvents {
		if !slices.ContainsFunc(inbox.events, func(e Event) bool { return e.Name == name }) {
			t.Errorf("no example of %s was accepted", name)
		}
	}
	t.Logf("accepted %d examples", len(inbox.events))
}

func FuzzParseEvent(f *testing.F) {
	f.Add(opened)
	f.Fuzz(func(t *testing.T, data string) {
		event, err := parseEvent("issues", "guid-1", []byte(data))
		if err == nil && (event.Repository.ID <= 0 || max(event.Issue, event.Pull) <= 0) {
			t.Errorf("accepted an event about nothing: %+v", event)
		}
	})
}
