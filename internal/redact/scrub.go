package redact

import (
	"regexp"
	"slices"
	"strings"
)

// removed stands where Scrub took something out.
const removed = "[removed]"

// secretWords end the names of values that may be secret.
var secretWords = []string{
	"password", "passwd", "passphrase", "pwd", "secret", "token", "credential", "key",
	"authorization", "bearer", "cookie", "connection_string", "connectionstring", "sig",
}

var (
	// pemBlock runs to its END line, or as far as it looks like base64.
	pemBlock = regexp.MustCompile(`-----BEGIN [A-Z ]+-----(?:[\s│>]*[A-Za-z0-9+/=\\]+)*(?:[\s│>]*-----END [A-Z ]+-----)?`)

	// namedSecret is any value given to a name that suggests a secret. It takes in
	// both sides of a plan's `"old" -> "new"`.
	namedSecret = regexp.MustCompile(`(?i)((?:` + strings.Join(secretWords, "|") + `)` +
		`(?:s|_?(?:wo|value|string|data|base64|pem))?\\?["']?[ \t]*[=:][ \t]*(?:cty\.StringVal\()?|\bbearer )` +
		`(?:"(?:[^"\\\n]|\\.)*"(?: [-=]> "(?:[^"\\\n]|\\.)*")?|'[^'\n]*'|(?:basic |bearer |token )?[^\s;&]+)`)

	identifier = regexp.MustCompile(`(?i)` + strings.Join([]string{
		`\b[a-z][a-z0-9+]*://[^\s"'<>]+`,
		`\barn:[^\s"'<>]+`,
		`(?:/subscriptions|\b(?:projects|organizations|folders|billingAccounts))/[^\s"'<>]+`,
		`(?:/home/|/Users/|\\Users\\)[^\s"'<>]+`,
		`[\w.+%-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}`,
		`(?:[a-z0-9-]+\.)+(?:com|net|org|io|dev|cloud|internal|corp)\b`,
		`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`,
		`\b\d{1,3}(?:\.\d{1,3}){3}\b`,
		`\b(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}\b|\b(?:[0-9a-f]{1,4}:)+(?::[0-9a-f]{1,4})+\b|\b(?:[0-9a-f]{1,4}:){2,}:`,
		`\b[a-z]+-[0-9a-f]{8,}\b`,
		`\d{9,}|\b\d{4}-\d{4}-\d{4}\b`,
	}, "|"))

	longWord = regexp.MustCompile(`[\w+/~-]{16,}=*`)
	// plainWords are names such as acme_s3_bucket or InvalidParameterValue.
	plainWords = regexp.MustCompile(`^(?:[A-Z]{0,4}[a-z]{2,20}|[A-Z]{2,14}[_/-]|[a-zA-Z]?\d{0,3}[_/-])*(?:[A-Z]{1,14}|[a-z])?\d{0,3}$`)
)

// Scrub replaces credentials and anything that identifies a person, an account or
// a remote object: GUIDs, ARNs, account numbers, URLs, host names, e-mail and IP
// addresses, and long tokens. Resource types, attribute names, versions and error
// codes stay.
func Scrub(text string) string {
	text = pemBlock.ReplaceAllLiteralString(text, removed)
	var out strings.Builder
	for line := range strings.Lines(Mask(text)) {
		if mayNameSecret(line) {
			line = namedSecret.ReplaceAllString(line, "${1}"+removed)
		}
		for word := range strings.SplitAfterSeq(line, " ") {
			out.WriteString(scrubWord(word))
		}
	}
	return out.String()
}

// mayNameSecret spares most lines the regular expression.
func mayNameSecret(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc(secretWords, func(word string) bool { return strings.Contains(line, word) })
}

func scrubWord(word string) string {
	if strings.ContainsAny(strings.TrimRight(word, ".:,\r\n "), `0123456789.:/\-`) {
		word = identifier.ReplaceAllLiteralString(word, removed)
	}
	return longWord.ReplaceAllStringFunc(word, func(long string) string {
		if plainWords.MatchString(long) {
			return long
		}
		return removed
	})
}
