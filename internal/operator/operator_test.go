package operator

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func mustLoad(t *testing.T, environ ...string) Settings {
	t.Helper()
	s, err := Load(environ)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestWebURLFollowsTheAPI(t *testing.T) {
	for api, want := range map[string]string{
		"":                                "https://github.com",
		"https://api.acme.ghe.com/":       "https://acme.ghe.com",
		"https://git.acme.example/api/v3": "https://git.acme.example",
		"https://api.example/api/v3/":     "https://api.example",
		"http://127.0.0.1:9000":           "http://127.0.0.1:9000",
	} {
		if got := mustLoad(t, "TFTRIAGE_GITHUB_API_URL="+api).GitHubWebURL; got != want {
			t.Errorf("API %q gives %q, want %q", api, got, want)
		}
	}
}

func TestCredentials(t *testing.T) {
	if mustLoad(t).HasCredentials() {
		t.Error("an empty environment has credentials")
	}
	file := filepath.Join(t.TempDir(), "key.pem")
	if err := os.WriteFile(file, []byte("\ufeffone\ntwo"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"TFTRIAGE_PRIVATE_KEY_FILE=" + file, `TFTRIAGE_PRIVATE_KEY=one\ntwo`} {
		s := mustLoad(t, "TFTRIAGE_APP_ID=7\r", "TFTRIAGE_WEBHOOK_SECRET= ", key)
		if s.PrivateKey != "one\ntwo" {
			t.Errorf("%s gives the key %q", key, s.PrivateKey)
		}
		if err := s.CheckCredentials(); err == nil || err.Error() != "set TFTRIAGE_WEBHOOK_SECRET" {
			t.Errorf("a blank secret gives %v", err)
		}
	}
}

func TestAllowLists(t *testing.T) {
	if open := mustLoad(t); !open.ServesOwner("any") || !open.AllowsUpstream("any/thing") {
		t.Error("an empty list must allow all")
	}
	s := mustLoad(t, "TFTRIAGE_ALLOWED_OWNERS=Acme, globex,", "TFTRIAGE_ALLOWED_UPSTREAMS=acme/*,Globex/one")
	for owner, want := range map[string]bool{"ACME": true, "globex": true, "initech": false, "": false} {
		if s.ServesOwner(owner) != want {
			t.Errorf("ServesOwner(%q) = %v", owner, !want)
		}
	}
	for repo, want := range map[string]bool{"Acme/x": true, "globex/one": true, "globex/two": false} {
		if s.AllowsUpstream(repo) != want {
			t.Errorf("AllowsUpstream(%q) = %v", repo, !want)
		}
	}
}

func TestErrorsNameTheVariable(t *testing.T) {
	for _, setting := range []string{
		"TFTRIAGE_APP_ID=acme", "TFTRIAGE_LLM_MAX_TOKENS=0", "TFTRIAGE_READ_ONLY=maybe", "TFTRIAGE_WRITE_INTERVAL=5",
		"TFTRIAGE_RETRY_DELAY=0s", "TFTRIAGE_GITHUB_API_URL=git.example", "TFTRIAGE_LOG_LEVEL=loud",
		"TFTRIAGE_DATABASE_URL=mysql://db", "TFTRIAGE_PRIVATE_KEY_FILE=missing.pem", "TFTRIAGE_PRIVATE_KEY_FILE=" + os.DevNull,
	} {
		name, _, _ := strings.Cut(setting, "=")
		if _, err := Load([]string{setting}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", setting, err)
		}
	}
}

func TestAKeyInPlaceOfItsPathIsNotRepeated(t *testing.T) {
	if _, err := Load([]string{"TFTRIAGE_PRIVATE_KEY_FILE=-----BEGIN\nmaterial"}); err == nil || strings.Contains(err.Error(), "material") {
		t.Errorf("got %v", err)
	}
}

func TestStrayVariables(t *testing.T) {
	for _, typed := range []string{"TFTRIAGE_READONLY", "tftriage_read_only", "TFTRIAGE_READ-ONLY"} {
		if _, err := Load([]string{typed + "=true"}); err == nil || !strings.Contains(err.Error(), "write TFTRIAGE_READ_ONLY") {
			t.Errorf("%s gives %v", typed, err)
		}
	}
	got := mustLoad(t, "TFTRIAGE_DATABASE=secret", "TFTRIAGE_XYZZY=1", "TFTRIAGE_LISTEN=:1", "HOME=/",
		"TFTRIAGE_PORT=tcp://10.0.0.1:80", "TFTRIAGE_DB_SERVICE_HOST=10.0.0.2", "TFTRIAGE_TEST_DATABASE_URL=x").Strays
	want := []string{"TFTRIAGE_DATABASE is not read; did you mean TFTRIAGE_DATABASE_URL?", "TFTRIAGE_XYZZY is not read"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAzuresClassicURLIsRefused(t *testing.T) {
	for address, refused := range map[string]bool{
		"https://acme.openai.azure.com/openai/v1/":                                false,
		"https://proxy.example/openai/deployments/small":                          false,
		"https://acme.openai.azure.com":                                           true,
		"https://Acme.cognitiveservices.azure.com/openai/deployments/small":       true,
		"https://gateway.example/openai/deployments/small?api-version=2024-10-21": true,
	} {
		_, err := Load([]string{"TFTRIAGE_LLM_MODEL=small", "TFTRIAGE_LLM_URL=" + address})
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "/openai/v1") {
			t.Errorf("%s: %v", address, err)
		}
	}
}
