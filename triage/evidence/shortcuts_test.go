package evidence

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// sameAsTheLexer checks that reading plain statements first changes nothing.
func sameAsTheLexer(t *testing.T, body string) {
	t.Helper()
	var got, want Block
	source := blockSource(readDocument(body).lines, maxConfig)
	got.parseBody(source)
	(&bodyReader{block: &want}).readTokens(source)
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%q:\n got %q\nwant %q", source, got, want)
	}
}

func TestPlainStatementsReadAsTheLexerReadsThem(t *testing.T) {
	lines := []string{
		`name = "a"`, `ttl   = 60 # seconds`, `rule {`, `content {`, `}`, `tags = {`, `zones = [`, `]`, `"k" = "v",`, `# a = 1`, `// b {`, ``,
		`id = acme_zone.a.id`, `a-b = f(1, "}")`, `dynamic "rule" {`, `text = <<EOT`, `EOT`, `url = "${var.a}/é#"`, `note = "é # {"`, `...`, `a =`, `1a = 2`,
	}
	damage := []string{`"`, `\`, "${", "%{", "{", "}", "~}", ")", "/*", "*/", "#", "=", ">", "<", "é", "\t", " ", "\n", "_", "'"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := `resource "acme_zone" "a" {`
		for range random.IntN(10) {
			text += "\n" + lines[random.IntN(len(lines))]
		}
		for range random.IntN(3) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + damage[random.IntN(len(damage))] + text[at:]
		}
		sameAsTheLexer(t, text)
	}
}

func FuzzPlainStatements(f *testing.F) {
	f.Add("module \"a\" {\nsource = \"./a\" # b\nrule {\nports = [\n1,\n]\n}\nname = \"${var.a}\"\n}")
	f.Fuzz(sameAsTheLexer)
}

func TestSearchesAgreeWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(longest int) string {
		out := make([]byte, random.IntN(longest+1))
		for i := range out {
			out[i] = "ekE"[random.IntN(3)]
		}
		return string(out)
	}
	for range 2000 {
		s, phrase := text(2*longText), text(8)
		if got, want := indexOf(s, phrase), strings.Index(s, phrase); got != want {
			t.Fatalf("%q in %q: got %d, want %d", phrase, s, got, want)
		}
		if set := trigramsOf(s); strings.Contains(s, phrase) && !set.mayHold(phrase) {
			t.Fatalf("the trigrams of %q rule out %q", s, phrase)
		}
	}
}
