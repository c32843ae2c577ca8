package command

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// Places for a command, which stands where the %s is.
var (
	counted = []string{
		"%s", "  %s", "Some words.\n%s\nMore words.", "%s\n---", "- an item\n%s",
		"<!-- a note -->\n%s", "<img src=\"a.png\">\n%s", "<details>\n\n%s\n\n</details>",
		"```\ncode\n```\n%s", "> quoted\n\n%s", "<code>a</code> and\n%s", "a lone ` and\n%s", "<!-- <pre> -->\n%s",
	}
	notCounted = []string{
		"Try %s", "- %s", "# %s", "`%s`", "`a span\n%s\n`", "Code:\n\n    %s", "Code:\n\n\t%s",
		"```\n%s\n```", "~~~~\n```\n%s\n~~~~", "- item\n  ```\n  %s\n  ```",
		"> %s", "> a quote that runs on\n%s", "> ```\n> %s",
		"<!--\n%s\n-->", "<!--\n\n%s\n\n-->", "Words <!--\n%s\n-->", "<details>\n<!--\n%s\n-->\n</details>",
		"<pre>\n%s\n</pre>", "Words <CODE>\n%s\n</CODE>", "<blockquote>\n\n%s\n\n</blockquote>",
	}
)

func TestWhereACommandCounts(t *testing.T) {
	for want, places := range map[bool][]string{true: counted, false: notCounted} {
		for _, place := range places {
			if got := Present(fmt.Sprintf(place, "/triage mute")); got != want {
				t.Errorf("Present(%q) = %t", place, got)
			}
		}
	}
	for _, comment := range []string{"/triaged", "/triage/accepted", "/label bug", "```\n/triage mute"} {
		if Present(comment) {
			t.Errorf("%q counted", comment)
		}
	}
}

func TestALongCommentIsNotCutInsideACommand(t *testing.T) {
	start := "/triage mute\n" + strings.Repeat("a", maxComment-len("/triage mute\n\n/triage dup #1")) + "\n"
	if diff := cmp.Diff([]Command{Mute{}}, Parse(start+"/triage dup #1234", repo)); diff != "" {
		t.Error(diff)
	}
}

func TestAnyMixOfPlacesGivesExactlyTheCommandsThatCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var blocks []string
		var want []Command
		for number := range rapid.IntRange(1, maxCommands).Draw(t, "blocks") {
			places := notCounted
			if rapid.Bool().Draw(t, "counts") {
				places, want = counted, append(want, Dup{Of: number + 1})
			}
			verb := rapid.SampledFrom([]string{"/triage dup", "/Triage  Dup", "/TRIAGE\tDUP"}).Draw(t, "verb")
			blocks = append(blocks, fmt.Sprintf(rapid.SampledFrom(places).Draw(t, "place"), fmt.Sprintf("%s #%d", verb, number+1)))
		}
		comment := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "start") + strings.Join(blocks, "\n\nNext.\n\n")
		comment = strings.ReplaceAll(comment, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line ending"))
		if diff := cmp.Diff(want, Parse(comment, repo)); diff != "" {
			t.Fatalf("%q:\n%s", comment, diff)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, place := range append(counted, notCounted...) {
		f.Add(fmt.Sprintf(place, "/triage accept \"bug report\",crash"))
	}
	f.Fuzz(func(t *testing.T, comment string) {
		for _, command := range Parse(comment, repo) {
			if mistake, ok := command.(Mistake); ok && (strings.ContainsAny(mistake.Reply(), "@\n") || Present(mistake.Reply())) {
				t.Errorf("unsafe reply %q", mistake.Reply())
			}
		}
		// GitHub's "Quote reply" must not run a command again.
		if quoted := "> " + strings.ReplaceAll(lineEndings.Replace(comment), "\n", "\n> "); Present(quoted) {
			t.Errorf("%q counted", quoted)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for name, unit := range map[string]string{
		"prose": "Some words.\n", "quotes": ">", "lists": "1. - ", "backticks": "` `` ", "comments": "a <!-- ", "tags": "a <a b='", "labels": "bug ",
	} {
		comment := "/triage mute\n" + strings.Repeat(unit, 60000/len(unit))
		if name == "labels" {
			comment = strings.Replace(comment, "mute\n", "accept ", 1)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Parse(comment, repo)
			}
		})
	}
}
