package redact

import (
	"slices"
	"strings"
)

// secretNames are endings of a name, in lower case and without separators.
var secretNames = []struct{ ending, kind string }{
	{"secretaccesskey", "AWS secret key"},
	{"accountkey", "Azure storage key"},
	{"sharedaccesskey", "Azure shared access key"},
	{"clientsecret", "client secret"},
	{"secretkey", "secret key"},
	{"primaryaccesskey", "access key"},
	{"secondaryaccesskey", "access key"},
	{"apikey", "API key"},
	{"password", "password"},
	{"bearer", "access token"},
	{"apitoken", "access token"},
	{"authtoken", "access token"},
	{"accesstoken", "access token"},
	{"refreshtoken", "access token"},
	{"sessiontoken", "access token"},
	{"securitytoken", "access token"},
}

// wholeNames must match a whole name: next_token and client_token are no credentials.
var wholeNames = map[string]string{"token": "access token", "sig": "signed URL"}

// findAssigned finds long random values that follow the name of a secret.
func findAssigned(text string, runs []run) []Secret {
	var secrets []Secret
	for _, r := range runs {
		value := text[r.start:r.end]
		if kind := kindOfName(nameBefore(text[:r.start])); kind != "" && seemsRandom(value) && !isGUID(value) {
			secrets = append(secrets, Secret{kind, r.start, r.start + len(strings.TrimRight(value, "."))})
		}
	}
	return secrets
}

// passwordSymbols are what generated passwords hold and tokens do not.
const passwordSymbols = "!#$&*?@^"

// findPasswordsWithSymbols finds the passwords that findAssigned sees only in pieces.
func findPasswordsWithSymbols(text string) []Secret {
	const shortest, long = 8, 16
	var secrets []Secret
	offset := 0
	for line := range strings.Lines(text) {
		// A name stands on its value's line, so most lines need no closer look.
		named := strings.Contains(line, "ass") || strings.Contains(line, "ASS")
		for start, end := 0, 0; named && start < len(line); start = end + 1 {
			end = spanEnd(line, start, tokenPunctuation+passwordSymbols)
			value := line[start:end]
			if len(value) >= shortest && strings.ContainsAny(value, passwordSymbols) && kindOfName(nameBefore(line[:start])) == "password" &&
				seemsRandom(value) && (len(value) >= long || !seemsMadeUp(value)) {
				secrets = append(secrets, Secret{"password", offset + start, offset + end})
			}
		}
		offset += len(line)
	}
	return secrets
}

// disguisedVowels are the vowels, and what people type in their place.
const disguisedVowels = "aeiouy@4310"

// seemsMadeUp recognises the short passwords that people invent for an example: words,
// however disguised, which are rich in vowels, and runs along the keyboard.
func seemsMadeUp(password string) bool {
	password = strings.ToLower(password)
	word := strings.TrimRight(password, "0123456789"+passwordSymbols)
	vowels := 0
	for _, c := range word {
		if strings.ContainsRune(disguisedVowels, c) {
			vowels++
		}
	}
	return 3*vowels >= len(word) || slices.ContainsFunc([]string{"123", "qwe", "qaz", "wsx", "asd", "abc", "test", "t3st", "str0ng", "pwd"}, func(run string) bool {
		return strings.Contains(password, run)
	})
}

// nameBefore returns the name that text ends by assigning to, in HCL, JSON, YAML,
// a header, a query string or a printed cty value.
func nameBefore(text string) string {
	const longest = 120
	text = strings.TrimRight(text[max(0, len(text)-longest):], `"'\`)
	text = strings.TrimRight(strings.TrimSuffix(text, "cty.StringVal("), " \t")
	text = strings.TrimSuffix(text, " was")
	if old, changed := strings.CutSuffix(text, `" ->`); changed { // the new side of a plan's line
		text = strings.TrimRight(old[:max(0, strings.LastIndexByte(old, '"'))], " \t")
	}
	if !strings.HasSuffix(text, "=") && !strings.HasSuffix(text, ":") && !strings.HasSuffix(text, "Bearer") {
		return ""
	}
	text = strings.TrimRight(text, "=:\"'\\ \t")
	start := len(text)
	for start > 0 && (continuesToken(text[start-1]) || text[start-1] == '_' || text[start-1] == '-') {
		start--
	}
	return text[start:]
}

var separators = strings.NewReplacer("_", "", "-", "")

func kindOfName(name string) string {
	if name == "" {
		return ""
	}
	name = separators.Replace(strings.ToLower(name))
	for _, secret := range secretNames {
		if strings.HasSuffix(name, secret.ending) {
			return secret.kind
		}
	}
	return wholeNames[name]
}

func isGUID(value string) bool {
	return len(value) == 36 && strings.Count(value, "-") == 4 && value[8] == '-'
}

// placeholderSigns are what people type over a secret, and the starts of keys
// that vendors publish: two emulators' keys and the sample JWT's claims.
var placeholderSigns = []string{
	"example", "redact", "sample", "dummy", "fake", "placeholder", "changeme", "removed", "hidden", "masked",
	"your", "secret", "passw", "token", "xxxx", "zzzz", "00000", "12345", "abcde", "...", "***", "p@ss", "pa$$", "p455w",
	"eby8vdm02xnocqfl", "c2y6ydjf5/r+ob0n", "eyjzdwiioiixmjm0nty3odkw",
}

func isPlaceholder(value string) bool {
	// Any word turns up by chance in a long enough token, so only the start is checked.
	const checked, fewestDistinct = 100, 7
	value = strings.ToLower(value[:min(len(value), checked)])
	for _, sign := range placeholderSigns {
		if strings.Contains(value, sign) {
			return true
		}
	}
	distinct := map[rune]bool{}
	for _, r := range value {
		distinct[r] = true
	}
	return len(distinct) < fewestDistinct
}

// seemsRandom tells generated text from names and paths by how often it switches
// between lower case, upper case, digits and symbols.
func seemsRandom(value string) bool {
	switches := 0
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if isDigit(a) && isLetter(b) || isLetter(a) && isDigit(b) || 'a' <= a && a <= 'z' && 'A' <= b && b <= 'Z' ||
			strings.IndexByte(passwordSymbols, b) >= 0 && a != b {
			switches++
		}
	}
	return 4*switches >= len(value) && !isPlaceholder(value)
}
