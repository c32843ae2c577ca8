package command

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const repoURL = "https://github.example/Acme/terraform-provider-acme"

var repo = Repository{
	URL:     repoURL,
	Labels:  []string{"bug", "Crash", "bug report", "report", "good first issue", "service/dns", "size (large)", "a, b", "odd`@team"},
	Classes: []string{"crash", "perpetual-diff"},
}

func TestCommands(t *testing.T) {
	for line, want := range map[string]Command{
		"/triage":                                         Rerun{},
		"/TRIAGE  \t":                                     Rerun{},
		"/triage accept":                                  Accept{},
		"/triage accept crash SERVICE/DNS crash":          Accept{[]string{"Crash", "service/dns"}},
		"/triage accept good first issue bug":             Accept{[]string{"good first issue", "bug"}},
		"/triage accept “good first issue”, `bug`":        Accept{[]string{"good first issue", "bug"}},
		"/triage accept bug report":                       Accept{[]string{"bug report"}},
		"/triage accept bug, report":                      Accept{[]string{"bug", "report"}},
		"/triage accept bug,crash , report":               Accept{[]string{"bug", "Crash", "report"}},
		`/triage accept "size (large)" a, b`:              Accept{[]string{"size (large)", "a, b"}},
		"/triage Class `Perpetual-Diff`":                  Class{"perpetual-diff"},
		"/triage dup #12":                                 Dup{Of: 12},
		"/triage\u00a0dup of 12.":                         Dup{Of: 12},
		"/triage DUP GH-12 Close":                         Dup{Of: 12, Close: true},
		"/triage dup #12 <!-- close -->":                  Dup{Of: 12},
		"/triage dup " + repoURL + "/issues/12":           Dup{Of: 12},
		"/triage dup acme/terraform-provider-acme#12":     Dup{Of: 12},
		"/triage not-dup #7":                              NotDup{7},
		"/triage fixed-by #812":                           FixedBy{Pull: 812},
		"/triage fixed-by " + repoURL + "/pull/812/files": FixedBy{Pull: 812},
		"/triage workaround <" + repoURL + "/issues/3#issuecomment-4000000000>": Workaround{3, 4000000000},
		"/triage Duplicate of #3 close":                                         Dup{Of: 3, Close: true},
		"/triage not dup of #3":                                                 NotDup{3},
		"/triage fixed by #812":                                                 FixedBy{Pull: 812},
		"/triage fixed-by #812 and close":                                       FixedBy{Pull: 812, Close: true},
		"/triage class perpetual diff":                                          Class{"perpetual-diff"},
		"/triage: accept":                                                       Accept{},
		"/triage wrong, it is a timeout":                                        Wrong{},
		"/triage dup #3 and close":                                              Dup{Of: 3, Close: true},
		"/triage class Perpetual_Diff":                                          Class{"perpetual-diff"},
		"/triage history":                                                       History{},
		"/triage history data.acme_zone":                                        History{Resource: "acme_zone"},
		"/triage history `acme_zone.rule.ttl`":                                  History{"acme_zone", "rule.ttl"},
		"/triage wrong.":                                                        Wrong{},
		"/triage mute":                                                          Mute{},
		"/triage unmute":                                                        Unmute{},
		"/triage digest":                                                        Digest{},
		"/triage help":                                                          Help{},
	} {
		if diff := cmp.Diff([]Command{want}, Parse(line, repo)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", line, diff)
		}
	}
}

func TestMistakesCarryTheRightForm(t *testing.T) {
	for line, want := range map[string]string{
		"/triage close":                                "There is no such command. Use `/triage help`.",
		"/triage dupe #3":                              "There is no such command. Use `/triage dup #N [close]`.",
		"/triage @someone":                             "There is no such command. Use `/triage help`.",
		"/triage dup":                                  "Name one issue of this repository. Use `/triage dup #N [close]`.",
		"/triage dup #3 #4":                            "Name one issue",
		"/triage dup #3 do not close":                  "Name one issue",
		"/triage dup #0":                               "Name one issue",
		"/triage dup #99999999999999999999":            "Name one issue",
		"/triage dup other/repo#3":                     "Name one issue of this repository",
		"/triage not-dup #3 close":                     "Use `/triage not-dup #N`.",
		"/triage fixed-by " + repoURL + "-beta/pull/3": "Name one pull request of this repository",
		"/triage workaround " + repoURL + "/issues/3":  "Use `/triage workaround COMMENT_URL`.",
		"/triage workaround https://github.example/other/repo/issues/3#issuecomment-4": "of this repository",
		"/triage class perpetual":            "the nearest is `perpetual-diff`",
		"/triage class zzz":                  "choose from `crash`, `perpetual-diff`",
		"/triage accept bug servce/dns":      "no such label; the nearest is `service/dns`",
		"/triage accept odd`@tean":           "This repository has no such label. Use",
		"/triage accept ,":                   "names no label",
		"/triage history --output=x":         "Name one resource type",
		"/triage mute for now":               "Nothing may follow that command on its line. Use `/triage mute`.",
		strings.Repeat("/triage mute\n", 21): "20 commands at most",
	} {
		got := Parse(line, repo)
		if mistake, ok := got[0].(Mistake); len(got) != 1 || !ok || !strings.Contains(mistake.Reply(), want) {
			t.Errorf("%s: got %+v, want %s", line, got, want)
		}
	}
}

func TestAMistakeLeavesTheOtherCommands(t *testing.T) {
	got := Parse("Thanks.\r\n/triage class crash\r\n/triage dup\r\n\r\n/triage accept\r\n", repo)
	want := []Command{Class{"crash"}, Mistake{"Name one issue of this repository.", "/triage dup #N [close]"}, Accept{}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestHelpListsEachFormAndIsNoCommand(t *testing.T) {
	for _, v := range verbs {
		if !strings.Contains(HelpText(), "`"+v.form()+"`") {
			t.Errorf("help lacks %s", v.form())
		}
	}
	if Present(HelpText()) {
		t.Error("the help text holds a command")
	}
}
