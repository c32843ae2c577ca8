package llm

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tftriage/tftriage/triage/evidence"
)

func sent(facts evidence.Facts) string {
	text, _ := json.Marshal(excerptOf(facts, issueLimit))
	return string(text)
}

// Places where a value can stand. None depends on how the value looks.
var valuePlaces = []string{
	`was cty.StringVal("%s"), but now null`,
	`cty.MapVal(map[string]cty.Value{"%s":cty.True})`,
	`cut off at cty.ListVal([]cty.Value{cty.StringVal("%s`,
	`creating Zone (Name: "%s"): failed`,
	"creating Zone \"wrapped over\n%s lines\": failed",
	`a 3" disk and "%s" fail`,
	`with acme_zone.main["%s"], failed`,
	`{"body": "{\"name\": \"%s\"}"} failed`,
	"the name '%s' doesn't work, it's invalid",
	"I set it to `%s` and it failed",
	"I set it to “%s” and it failed",
	"failed with zone = %s",
	"failed with -var zone=%s today",
	"script = <<-EOT\n  first\n\n  echo %s failed\nEOT",
}

func TestNoValueLeavesFromAnyField(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := "zq" + rapid.StringMatching(`[a-zA-Z0-9]{3,8}`).Draw(t, "value")
		var paragraphs []string
		for _, place := range rapid.SliceOfN(rapid.SampledFrom(valuePlaces), 1, 4).Draw(t, "places") {
			paragraphs = append(paragraphs, fmt.Sprintf(place, value))
		}
		text := strings.Join(paragraphs, "\n\n")
		for _, facts := range []evidence.Facts{
			{Title: text}, {Prose: text}, {Output: text},
			{Diagnostics: []evidence.Diagnostic{{Summary: text, Detail: text}}},
			{Panics: []evidence.Panic{{Message: text}}},
		} {
			if got := sent(facts); strings.Contains(got, value) {
				t.Fatalf("sent %s", got)
			}
		}
	})
}

func TestCredentialsAndIdentifiersLeaveNoField(t *testing.T) {
	for _, secret := range []string{
		"ghp" + "_" + strings.Repeat("aB3dE5gH7", 4),
		"0f8fad5b-d9cb-469f-a165-70867728950e",
		"arn:aws:iam::210987654321:role/deploy",
		"https://vault.acme.example/v1/zones",
		"someone@acme.example",
	} {
		text := "error for " + secret + " today"
		if got := sent(evidence.Facts{Title: text, Prose: text, Output: text}); strings.Count(got, "error for [removed] today") != 3 {
			t.Errorf("sent %s", got)
		}
	}
}

func TestConfiguredValuesAreRemovedWhereverTheyRecur(t *testing.T) {
	got := sent(evidence.Facts{
		Title:  "Login with correct horse fails on the latest build",
		Prose:  "The zone bluebird is affected, and so is bluebird-2.",
		Output: "owner: nightjar\nerror: bluebird is gone",
		Config: []evidence.Block{{Type: "acme_zone", Name: "kestrel", Arguments: []evidence.Argument{
			{Path: "phrase", Expression: `"correct horse"`},
			{Path: "names", Expression: `["bluebird", "test"]`},
		}}},
	})
	want := `{"title":"Login with [removed] fails on the latest build",` +
		`"text":"The zone [removed] is affected, and so is [removed]-2.","output":"error: [removed] is gone"}`
	if got != want {
		t.Errorf("sent %s\nwant %s", got, want)
	}
}

func TestObjectsThatAnErrorNamesAreRemovedWhereverTheyRecur(t *testing.T) {
	got := sent(evidence.Facts{
		Title:       "Cannot read nightjar in bluebird",
		Diagnostics: []evidence.Diagnostic{{Summary: `reading Zone (eu_bluebird:QA) in "bluebird": bad ID eu_bluebird:QA`, Detail: `no record "nightjar"`}},
	})
	want := `{"title":"Cannot read [removed] in [removed]","output":"reading Zone ([removed]) in [removed]: bad ID [removed]\n\nno record [removed]"}`
	if got != want {
		t.Errorf("sent %s\nwant %s", got, want)
	}
}

func TestAValueThatPassedForAnAttributeDoesNotLeave(t *testing.T) {
	got := sent(evidence.Facts{
		Prose: "It fails with `kestrel` too.", Attributes: []string{"bluebird", "kestrel", "night_jar"},
		Diagnostics: []evidence.Diagnostic{{Summary: `"bluebird" and "night_jar" are not valid`, Attribute: "bluebird"}},
		Config:      []evidence.Block{{Arguments: []evidence.Argument{{Path: "password", Expression: `"night_jar"`}}}},
	})
	if want := `{"title":"","text":"It fails with [removed] too.","output":"[removed] and [removed] are not valid"}`; got != want {
		t.Errorf("sent %s\nwant %s", got, want)
	}
}

func TestPasswordsInSentencesDoNotLeave(t *testing.T) {
	got := sent(evidence.Facts{Prose: "The password is Blue2!bird and the token is expired. Run db -pn1ghtjar -parallel now."})
	if want := `{"title":"","text":"The password is [removed] and the token is expired. Run db -p[removed] -parallel now."}`; got != want {
		t.Errorf("sent %s\nwant %s", got, want)
	}
}

func TestNamesAndWordsStay(t *testing.T) {
	const prose = "On 2.4.0 it doesn't matter if `ttl_policy` in \"acme_dns_record\" is `null`; `terraform apply` won't finish."
	facts := evidence.Facts{Prose: prose, Resources: []string{"acme_dns_record"}, Attributes: []string{"rule.ttl_policy"}}
	if got := excerptOf(facts, issueLimit).Text; got != prose {
		t.Errorf("got %s", got)
	}
}

func FuzzExcerpt(f *testing.F) {
	for _, place := range valuePlaces {
		f.Add(place)
	}
	f.Fuzz(func(t *testing.T, text string) {
		config := []evidence.Block{{Arguments: []evidence.Argument{{Expression: text}}}}
		if e := excerptOf(evidence.Facts{Title: text, Prose: text, Config: config}, 100); len(e.Text) > 100 || len(e.Title) > titleLimit {
			t.Errorf("too long: %+v", e)
		}
	})
}
