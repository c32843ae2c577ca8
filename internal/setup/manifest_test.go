package setup

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnswersAsPeopleTypeThem(t *testing.T) {
	const github = "https://git.example.com"
	for given, want := range map[answers]string{
		{" bot.example.com/ ", ""}:                          "https://bot.example.com/webhook " + github + "/settings/apps/new",
		{"http://bot.example.com:8080/webhook/", "@Acme "}:  "http://bot.example.com:8080/webhook " + github + "/organizations/Acme/settings/apps/new",
		{"HTTPS://relay.example.com/x1", github + "/acme/"}: "https://relay.example.com/x1 " + github + "/organizations/acme/",
		{"", ""}:                             "give a webhook URL",
		{"ftp://bot.example.com", ""}:        "give a webhook URL",
		{"http://localhost:8080", ""}:        "cannot reach localhost",
		{"bot.example.com", "Acme Limited"}:  "the organisation's login",
		{"bot.example.com", "acme/../other"}: "the organisation's login",
	} {
		m, action, err := given.complete(manifest{}, github)
		if got := fmt.Sprint(m.Hook.URL, " ", action, " ", err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", given, got, want)
		}
	}
}
