package redact

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"strings"
)

var (
	// installationToken is the long form of a GitHub App's token: its ID, then a JWT.
	installationToken = regexp.MustCompile(`ghs_\d+_([\w-]{10,}\.[\w-]{10,}\.[\w-]{20,})`)
	basicAuth         = regexp.MustCompile(`Basic ([A-Za-z0-9+/]{16,})=*`)
)

func findInstallationTokens(text string) []Secret {
	var secrets []Secret
	for _, match := range installationToken.FindAllStringSubmatchIndex(text, -1) {
		if !isPlaceholder(text[match[2]:match[3]]) {
			secrets = append(secrets, Secret{"GitHub token", match[0], match[1]})
		}
	}
	return secrets
}

// findBasicAuth finds the encoded user:password of an Authorization header.
func findBasicAuth(text string) []Secret {
	const documented = "open sesame" // in RFC 7617
	var secrets []Secret
	for _, match := range basicAuth.FindAllStringSubmatchIndex(text, -1) {
		decoded, err := base64.RawStdEncoding.DecodeString(text[match[2]:match[3]])
		user, password, paired := strings.Cut(string(decoded), ":")
		printable := !strings.ContainsFunc(string(decoded), func(r rune) bool { return r < ' ' || r > '~' })
		// Some APIs take a token as the user, with no password.
		if err == nil && paired && printable && password != documented && !isPlaceholder(cmp.Or(password, user)) {
			secrets = append(secrets, Secret{"password", match[2], match[1]})
		}
	}
	return secrets
}
