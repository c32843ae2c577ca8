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
		"<img alt='a' src=\"a.png\">\nSome words.\n%s", "See [the log](https://example.com \"log\").\n%s", "Any version <v2, it's said.\n%s",
		"<details><summary>Log</summary>\n```\nlog\n\nlog\n```\n</details>\n\n%s", "From: the changelog\n%s",
		"From: 2.3.0\nTo: 2.4.0\n\n%s", "**From:** `a`\n**To:** `b`\n%s", "___\n%s",
		"> On Monday, Ann ***@***.***> wrote:\n> Reply to this email directly, view it on GitHub\n\n%s",
	}
	notCounted = []string{
		"Try %s", "- %s", "# %s", "`%s`", "`a span\n%s\n`", "Code:\n\n    %s", "Code:\n\n\t%s",
		"```\n%s\n```", "~~~~\n```\n%s\n~~~~", "- item\n  ```\n  %s\n  ```",
		"> %s", "> a quote that runs on\n%s", "> ```\n> %s",
		"<!--\n%s\n-->", "<!--\n\n%s\n\n-->", "Words <!--\n%s\n-->", "<details>\n<!--\n%s\n-->\n</details>",
		"<pre>\n%s\n</pre>", "Words <CODE>\n%s\n</CODE>", "<blockquote>\n\n%s\n\n</blockquote>",
		"<details><!--\n\n%s\n\n-->", "<?\n%s\n?>", "<![CDATA[\n%s\n]]>",
		"<details><summary>Log</summary>\n```\n%s\n```\n</details>", "<details>\n<summary>Log</summary>\n~~~\nlog\n\n%s\n~~~",
		"<details><summary>Log</summary>```text\n%s\n```", "<details>\n> a quote that runs on\n%s", "<div>\n`a span\n%s\n`",
		"[a](https://example.com \"b\n%s\n\")", "[a](https://example.com 'b\\'\n%s\n')", "[a]: https://example.com \"\n%s\n\"",
		"[//]: # (\n%s\n)", "![\n%s\n](a.png)",
		"<img alt=\"\n%s\n\">", "Words <a title='\n%s\n'>b</a>", "<div id=a title=\"b>\n\n%s\n\n\">", "<div\n%s\n>",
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
	for _, comment := range []string{"/triaged", "/triage/accepted", "/label bug", "```\n/triage mute", "/triage mute\n" + strings.Repeat("[a](", maxLinks+1)} {
		if Present(comment) {
			t.Errorf("%q counted", comment)
		}
	}
}

func TestTheMessageThatAnEmailQuotesGivesNoCommand(t *testing.T) {
	const footer = "\n\n—\nReply to this email directly, view it on GitHub, or unsubscribe."
	for name, quoted := range map[string]string{
		"Outlook":             "________________________________\nFrom: Ann\nSent: Monday\nSubject: Re: a bug\n\n%s",
		"headers alone":       "From: Ann\nSent: Monday\n\n%s",
		"the recipient first": "From: Ann\nTo: Bo\nCc: Cy\nSubject: Re: a bug\n\n%s",
		"bold headers":        "*From:* Ann\n*Date:* Monday\n\n%s",
		"original message":    "-----Original Message-----\n\n%s",
		"a masked address":    "Von: Ann ***@***.***>\nGesendet: Montag\n\n%s",
		"GitHub's address":    "Le lundi, Ann <notifications@github.com> a écrit :\n\n%s",
		"an attribution":      "On Monday, 3 May, Ann wrote:\n\n%s",
		"an unknown heading":  "Ann schreef:\n\n%s" + footer,
		"a forged heading":    "Ann schreef:\n\n%s\n-----Original Message-----" + footer,
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			comment := strings.ReplaceAll("Thanks.\n/triage mute\n\n"+fmt.Sprintf(quoted, "/triage dup #1 close"), "\n", ending)
			if diff := cmp.Diff([]Command{Mute{}}, Parse(comment, repo)); diff != "" {
				t.Errorf("%s:\n%s", name, diff)
			}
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
		"links": "[a](" + strings.Repeat("b", 60000/maxLinks), "titles": "[a](b \"" + strings.Repeat("c\n", 30000/maxLinks),
		"brackets": "[", "closers": "[a]", "definitions": "[a]: b\n", "lines": "[a\n",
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
