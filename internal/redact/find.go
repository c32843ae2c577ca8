// Package redact finds credentials in text and removes what should stay private.
//
// Find decides whether to warn a reporter, so it ignores placeholders, documented
// examples and anything redacted by hand. Remover and Mask keep what it found out of
// our output. Scrub prepares text that leaves the server, so it removes whatever
// might be private. All take time linear in the text.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

// Secret is a credential that seems live.
type Secret struct {
	// Kind is a noun phrase without an article, such as "GitHub token".
	Kind string
	// Start and End are byte offsets in the text.
	Start, End int
}

// Find returns the credentials in text that seem live, in order, without overlaps.
func Find(text string) []Secret {
	runs := longRuns(text)
	found := slices.Concat(findPrivateKeys(text), findInstallationTokens(text), findBranded(text, runs),
		findBasicAuth(text), findURLPasswords(text), findAssigned(text, runs), findPasswordsWithSymbols(text))
	// The sort is stable, so the most specific finder names a secret that several see.
	slices.SortStableFunc(found, func(a, b Secret) int { return cmp.Compare(a.Start, b.Start) })
	var secrets []Secret
	for _, secret := range found {
		if last := len(secrets) - 1; last >= 0 && secret.Start < secrets[last].End {
			secrets[last].End = max(secrets[last].End, secret.End)
		} else {
			secrets = append(secrets, secret)
		}
	}
	return secrets
}

// brand is a kind of token that its issuer marks with a fixed string. From its marker on, it
// must fit in one of the longRuns.
type brand struct {
	kind, marker string
	// before is how many characters precede the marker, and least how many follow it.
	before, least int
	// punctuation is what the rest may hold besides letters and digits.
	punctuation string
}

var brands = []brand{
	{"AWS access key", "AKIA", 0, 16, ""},
	{"Azure client secret", "8Q~", 3, 31, "_~.-"},
	{"Azure client secret", "7Q~", 3, 31, "_~.-"},
	{"Google API key", "AIza", 0, 35, "_-"},
	{"Google access token", "ya29.", 0, 60, "_.-"},
	{"Google client secret", "GOCSPX-", 0, 28, "_-"},
	{"GitHub token", "ghp_", 0, 36, ""},
	{"GitHub token", "gho_", 0, 36, ""},
	{"GitHub token", "ghs_", 0, 36, ""},
	{"GitHub token", "ghu_", 0, 36, ""},
	{"GitHub token", "github_pat_", 0, 70, "_"},
	{"GitLab token", "glpat-", 0, 20, "_.-"},
	{"HCP Terraform token", ".atlasv1.", 14, 60, "_-"},
	{"Vault token", "hvs.", 0, 24, "_-"},
	{"Slack token", "xoxb-", 0, 40, "-"},
	{"Slack token", "xoxp-", 0, 40, "-"},
	{"Slack webhook", "hooks.slack.com/services/", 0, 42, "/"},
	{"DigitalOcean token", "dop_v1_", 0, 64, ""},
	{"Stripe key", "sk_live_", 0, 24, ""},
	{"OpenAI key", "sk-proj-", 0, 40, "_-"},
	{"npm token", "npm_", 0, 36, ""},
}

func findBranded(text string, runs []run) []Secret {
	var secrets []Secret
	for _, brand := range brands {
		for _, r := range runs {
			for end := r.start; r.end-end >= len(brand.marker)+brand.least; {
				offset := strings.Index(text[end:r.end], brand.marker)
				if offset < 0 {
					break
				}
				start, rest := end+offset-brand.before, end+offset+len(brand.marker)
				end = spanEnd(text, rest, brand.punctuation)
				if end-rest < brand.least || start < 0 || start > 0 && continuesToken(text[start-1]) {
					continue
				}
				// A signed request names its key's ID in the open; that alone grants nothing.
				if !strings.HasSuffix(text[:start], "Credential=") && !isPlaceholder(text[rest:end]) {
					secrets = append(secrets, Secret{brand.kind, start, end})
				}
			}
		}
	}
	return secrets
}

func findPrivateKeys(text string) []Secret {
	const label, shortestKey = "PRIVATE KEY-----", 64
	var secrets []Secret
	for end := 0; ; {
		offset := strings.Index(text[end:], label)
		if offset < 0 {
			return secrets
		}
		start := end + offset + len(label)
		// Line breaks may be escaped, and each line may stand in a box or a quote.
		end = spanEnd(text, start, "+/=\\ \t\r\n>│")
		body := text[start:end]
		if len(body) >= shortestKey && strings.HasPrefix(text[end:], "-----END") && isWholeKey(body) {
			secrets = append(secrets, Secret{"private key", start, end})
		}
	}
}

func isWholeKey(body string) bool {
	longest := 0
	for line := range strings.FieldsSeq(body) {
		longest = max(longest, len(line))
	}
	lower := strings.ToLower(body)
	return longest >= 60 && !strings.Contains(lower, "xxxxxx") && !strings.Contains(lower, "redacted")
}

// findURLPasswords finds the password in scheme://user:password@host.
func findURLPasswords(text string) []Secret {
	const shortest = 12
	var secrets []Secret
	for end := 0; ; {
		offset := strings.Index(text[end:], "://")
		if offset < 0 {
			return secrets
		}
		end = spanEnd(text, end+offset+len("://"), "_.-%")
		if !strings.HasPrefix(text[end:], ":") || strings.HasPrefix(text[end:], "://") {
			continue
		}
		start := end + 1
		end = spanEnd(text, start, "_.-%~!+=#$^&*")
		if strings.HasPrefix(text[end:], "@") && end-start >= shortest && seemsRandom(text[start:end]) {
			secrets = append(secrets, Secret{"password", start, end})
		}
	}
}

// spanEnd returns where the run of letters, digits and punctuation at start ends.
func spanEnd(text string, start int, punctuation string) int {
	for start < len(text) && (isLetter(text[start]) || isDigit(text[start]) || strings.IndexByte(punctuation, text[start]) >= 0) {
		start++
	}
	return start
}

// continuesToken reports a byte that would make a marker part of some longer blob.
func continuesToken(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '+'
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
