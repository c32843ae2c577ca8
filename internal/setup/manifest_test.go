package setup

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnswersAsPeopleTypeThem(t *testing.T) {
	const github = "https://github.com"
	for given, want := range map[answers]string{
		{" bot.example.com/ ", ""}:                          "https://bot.example.com/webhook " + github + "/settings/apps/new",
		{"https://bot.example.com:8443/webhook/", "@Acme "}: "https://bot.example.com:8443/webhook " + github + "/organizations/Acme/settings/apps/new",
		{"HTTPS://relay.example.com/x1", github + "/acme/"}: "https://relay.example.com/x1 " + github + "/organizations/acme/",
		{"203.0.113.7", ""}:                                 "https://203.0.113.7/webhook",
		{"", ""}:                                            "give a webhook URL",
		{"ftp://bot.example.com", ""}:                       "give a webhook URL",
		{"https//bot.example.com", ""}:                      "give a webhook URL",
		{"https:/bot.example.com", ""}:                      "give a webhook URL",
		{"https://https://bot.example.com", ""}:             "give a webhook URL",
		{"http://bot.example.com", ""}:                      "give an https:// address",
		{"http://localhost:8080", ""}:                       "cannot reach localhost",
		{"https://[::1]", ""}:                               "cannot reach localhost",
		{"192.168.1.20:8080", ""}:                           "private network",
		{"100.100.4.2", ""}:                                 "private network",
		{"https://0.0.0.0:8080", ""}:                        "private network",
		{"https://[fd00::7]", ""}:                           "private network",
		{"Triage.Corp.Internal.", ""}:                       "private network",
		{"buildbox:8080", ""}:                               "private network",
		{"https://bot.example.com/setup/ABCD", ""}:          "the set-up link",
		{"bot.example.com", "Acme Limited"}:                 "the organisation's login",
		{"bot.example.com", "acme/../other"}:                "the organisation's login",
	} {
		checked, err := given.complete(manifest{}, github)
		if got := fmt.Sprint(checked.Manifest.Hook.URL, " ", checked.Action, " ", err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", given, got, want)
		}
	}
}

func TestOnlyEnterpriseServerReachesAPrivateAddress(t *testing.T) {
	for github, want := range map[string]bool{"https://git.example.com": true, "https://acme.ghe.com": false, "https://github.com": false} {
		if _, err := webhookURL("10.0.0.5", github); (err == nil) != want {
			t.Errorf("on %s: %v", github, err)
		}
	}
}

func TestAGitHubOnThisMachineReachesLocalhostOnlyOverHTTP(t *testing.T) {
	for typed, want := range map[string]bool{"http://localhost:8080": true, "https://localhost/webhook": false, "127.0.0.1:8080": false} {
		if _, err := webhookURL(typed, "http://127.0.0.1:9000"); (err == nil) != want {
			t.Errorf("%s: %v", typed, err)
		}
	}
}
