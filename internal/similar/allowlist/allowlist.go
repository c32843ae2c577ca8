// Package allowlist decides whether a stranger's workaround is plain enough to link to.
//
// Votes and replies can be faked, so the text itself must show that it asks for nothing but
// a change to the provider's own arguments or version, lifecycle, depends_on, or one of a few
// Terraform commands. Every character has to pass as one of three things: a command (this
// file), configuration (config.go), or prose from a fixed vocabulary (prose.go, words.txt).
// Whatever is not understood fails, links included. Many good workarounds fail too, and need
// a maintainer's endorsement.
//
// Passing does not show that a change is wise: the provider's schema, and what an argument
// means, are not known here.
package allowlist

import (
	"regexp"
	"slices"
	"strings"
)

// maxBytes bounds the cost of a check, and the depth to which HCL's parser recurses.
const maxBytes = 3000

// command matches the allowed commands. Each shows its plan and asks before it changes anything.
var command = regexp.MustCompile(`\b(?:terraform|tofu) (?:init|validate|plan|apply)` +
	`(?: (?:-upgrade|-refresh-only|-refresh=false|-parallelism=\d{1,2}))*\b`)

var fenceLanguages = []string{"", "hcl", "terraform", "tf", "sh", "bash", "shell", "console", "text"}

// Permits reports whether a comment in the repository OWNER/NAME holds nothing but allowed
// changes. The report is the text of the comment's issue.
func Permits(repo, report, body string) bool {
	if len(body) > maxBytes {
		return false
	}
	p := providerOf(repo)
	prose, ok := replaceCode(strings.ReplaceAll(body, "\r\n", "\n"), "```", p.readFence)
	if !ok {
		return false
	}
	prose, ok = replaceCode(prose, "`", p.readSpan)
	return ok && p.permitsProse(prose, report)
}

// provider is the one that a repository holds. It is the zero value for a module's repository.
type provider struct{ owner, name string }

func providerOf(repo string) provider {
	owner, rest, _ := strings.Cut(strings.ToLower(repo), "/")
	if _, name, ok := strings.Cut(rest, "-provider-"); ok {
		return provider{owner, name}
	}
	return provider{}
}

// ownsType knows that a provider such as acme-beta has types named acme_*.
func (p provider) ownsType(name string) bool {
	prefix, _, _ := strings.Cut(p.name, "-")
	return prefix != "" && strings.HasPrefix(name, prefix+"_")
}

// replaceCode puts what read returns in place of each piece of code between delimiters.
func replaceCode(text, delimiter string, read func(code string) (prose string, ok bool)) (string, bool) {
	parts := strings.Split(text, delimiter)
	for i := 1; i < len(parts); i += 2 {
		var ok bool
		if parts[i], ok = read(parts[i]); !ok {
			return "", false
		}
	}
	return strings.Join(parts, ""), len(parts)%2 == 1
}

// readFence returns the prose that stands for a block of commands or configuration.
func (p provider) readFence(fence string) (string, bool) {
	language, code, _ := strings.Cut(fence, "\n")
	if !slices.Contains(fenceLanguages, strings.ToLower(strings.TrimSpace(language))) {
		return "", false
	}
	if strings.Trim(command.ReplaceAllString(code, ""), "$& \t\n") == "" {
		return "\n" + strings.NewReplacer("$ ", "", "&&", "and").Replace(code) + "\n", true
	}
	comments, ok := p.readConfig(code)
	return "\n" + checkedConfig + "\n" + comments + "\n", ok
}

// readSpan leaves a name, a value or a command to be read as prose.
func (p provider) readSpan(code string) (string, bool) {
	if !strings.Contains(code, "{") && !strings.Contains(code, "=") || command.MatchString(code) || constraint.MatchString(code) {
		return code, true
	}
	comments, ok := p.readConfig(code)
	return checkedConfig + " " + comments, ok
}
