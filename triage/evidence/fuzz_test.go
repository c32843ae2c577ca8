package evidence_test

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/tftriage/tftriage/triage/evidence"
)

// The shapes of all that may be repeated in a comment.
var (
	typeShape     = regexp.MustCompile(`^[a-z][a-z0-9_]{0,99}$`)
	providerShape = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)
	pathShape     = regexp.MustCompile(`^[a-z][\w.]{0,199}$`)
	addressShape  = regexp.MustCompile(`^[\w.-]{1,300}$`)
	versionShape  = regexp.MustCompile(`^\d{1,2}(\.\d{1,3}){1,2}(-[a-z0-9]{1,16})?$`)
	codeShape     = regexp.MustCompile(`^[A-Za-z][\w.]{0,79}$`)
	functionShape = regexp.MustCompile(`^[\w.()*]{1,200}$`)
	fileShape     = regexp.MustCompile(`^[\w./-]{1,200}$`)
)

func checkInvariants(t rapid.TB, facts evidence.Facts) {
	t.Helper()
	check := func(shape *regexp.Regexp, texts ...string) {
		for _, text := range texts {
			if text != "" && !shape.MatchString(text) {
				t.Errorf("%q does not match %s", text, shape)
			}
		}
	}
	if !slices.Contains([]evidence.Kind{evidence.Bug, evidence.Feature, evidence.Question, evidence.Docs}, facts.Kind) {
		t.Errorf("kind is %q", facts.Kind)
	}
	v := facts.Versions
	for _, list := range [][]string{facts.Resources, facts.Attributes, v.Core, v.Provider, v.Module} {
		if len(list) > 20 || slices.Contains(list, "") || len(slices.Compact(slices.Sorted(slices.Values(list)))) != len(list) {
			t.Errorf("%q is too long, or has a gap or a repeat", list)
		}
	}
	check(providerShape, facts.Provider)
	check(typeShape, facts.Resources...)
	check(pathShape, facts.Attributes...)
	check(versionShape, slices.Concat(v.Core, v.Provider, v.Module, []string{v.LastGood})...)
	for _, d := range facts.Diagnostics {
		check(providerShape, d.Provider)
		check(typeShape, d.Resource)
		check(pathShape, d.Attribute)
		check(addressShape, d.Address)
		check(codeShape, d.Codes...)
		if d.Summary == "" || strings.Contains(d.Summary+d.Detail, "\n") || d.Status != 0 && (d.Status < 400 || d.Status > 599) {
			t.Errorf("malformed diagnostic %+v", d)
		}
	}
	for _, change := range facts.Changes {
		check(typeShape, change.Resource)
		check(addressShape, change.Address)
		for _, attribute := range change.Attributes {
			check(pathShape, attribute.Path)
		}
	}
	for _, p := range facts.Panics {
		check(functionShape, p.Frame.Function)
		check(fileShape, p.Frame.File)
	}
	if text := facts.Title + facts.Prose + facts.Output; !utf8.ValidString(text) || strings.ContainsAny(text, "\x1b\x00\r") {
		t.Errorf("the text was not repaired: %q", text)
	}
}

func FuzzExtract(f *testing.F) {
	for _, fixture := range loadFixtures(f) {
		f.Add(fixture.source.Repo, fixture.source.Title, fixture.source.Body)
	}
	f.Fuzz(func(t *testing.T, repo, title, body string) {
		facts := evidence.Extract(evidence.Source{Repo: repo, Title: title, Body: body})
		checkInvariants(t, facts)
		if again := evidence.Extract(evidence.Source{Repo: repo, Title: title, Body: body}); describe(again) != describe(facts) {
			t.Errorf("a second reading differs:\n%s\n%s", describe(facts), describe(again))
		}
	})
}

// People cut a paste anywhere, at either end.
func TestAnyCutIsRead(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads each fixture hundreds of times")
	}
	for _, fixture := range loadFixtures(t) {
		body := fixture.source.Body
		for cut := 0; cut < len(body) && !t.Failed(); cut += 3 {
			checkInvariants(t, evidence.Extract(evidence.Source{Title: body[cut:min(len(body), cut+90)], Body: body[:cut], Replies: []string{body[cut:]}}))
		}
	}
}

// Pieces of different forms, joined at random, reach states that no single form does.
func TestSplicedFixturesAreRead(t *testing.T) {
	fixtures := loadFixtures(t)
	piece := rapid.Custom(func(t *rapid.T) string {
		body := fixtures[rapid.IntRange(0, len(fixtures)-1).Draw(t, "fixture")].source.Body
		start := rapid.IntRange(0, len(body)).Draw(t, "start")
		return body[start:min(len(body), start+rapid.IntRange(1, 300).Draw(t, "length"))] +
			rapid.SampledFrom([]string{"", "\n", "\n\n", " ", "`", "\n```\n", "\n│ ", "\t", "\v"}).Draw(t, "joint")
	})
	rapid.Check(t, func(t *rapid.T) {
		body := strings.Join(rapid.SliceOfN(piece, 1, 12).Draw(t, "body"), "")
		checkInvariants(t, evidence.Extract(evidence.Source{Title: piece.Draw(t, "title"), Body: body}))
	})
}

func TestConcurrentReadingsAgree(t *testing.T) {
	var readers sync.WaitGroup
	for _, fixture := range loadFixtures(t) {
		want := describe(evidence.Extract(fixture.source))
		readers.Go(func() {
			if got := describe(evidence.Extract(fixture.source)); got != want {
				t.Errorf("%s: got\n%s\nwant\n%s", fixture.path, got, want)
			}
		})
	}
	readers.Wait()
}
