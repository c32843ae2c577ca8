package evidence

import "strings"

// Bounds on what may be repeated in a comment, in bytes.
const (
	maxIdentifier = 100
	maxPath       = 200
	maxAddress    = 300
	// maxKey bounds the search for the end of an instance or map key.
	maxKey = 600
)

// readable reports whether a name is made of words, as a schema's names are, and
// unlike a key, a hash or a GUID, in which letters and digits alternate.
func readable(name string) bool {
	if name == "" || len(name) > maxIdentifier {
		return false
	}
	for _, word := range tokens(name, func(c byte) bool { return isLetter(c) || isDigit(c) }) {
		digitRuns, digits, capitals := 0, 0, 0
		for i := range len(word) {
			switch c := word[i]; {
			case isDigit(c):
				digits++
				if i == 0 || !isDigit(word[i-1]) {
					digitRuns++
				}
			case isUpper(c):
				capitals++
			}
		}
		if digitRuns > 2 || digits > 5 || capitals == 0 && len(word) > 30 || len(word) > 12 && capitals*5 > len(word)*2 {
			return false
		}
	}
	return true
}

// isSnakeCase reports whether name is written as Terraform's schemas write names.
func isSnakeCase(name string) bool {
	return name != "" && isLower(name[0]) && name[len(name)-1] != '_' &&
		leading(name, func(c byte) bool { return isWord(c) && !isUpper(c) }) == name && readable(name)
}

// isResourceType reports whether name can be a type: a provider's prefix and at least one more word.
func isResourceType(name string) bool {
	return strings.Contains(name, "_") && isSnakeCase(name) && !containsAny(name, "_xxx", "__")
}

// typePrefix returns "acme" for acme_dns_record.
func typePrefix(resource string) string {
	prefix, _, _ := strings.Cut(resource, "_")
	return prefix
}

const keyStandIn = "[KEY]"

// address is a resource's address, without instance keys.
type address struct {
	// text is empty where a name in it is unfit to repeat.
	text     string
	resource string
	// keyed is text with [KEY] where each key stood, or empty if it had none.
	keyed string
}

// parseAddress reads the address that s starts with, and returns what follows it.
func parseAddress(s string) (addr address, rest string, ok bool) {
	var steps, keyedSteps []string
	rest = strings.TrimLeft(s, " `*\"'")
	step := func() string {
		name := leading(head(rest, maxAddress), isName)
		keyedSteps = append(keyedSteps, name)
		if strings.HasPrefix(rest[len(name):], "[") {
			keyedSteps[len(steps)] += keyStandIn
		}
		steps, rest = append(steps, name), skipKey(rest[len(name):])
		return name
	}
	dot := func() (found bool) {
		rest, found = strings.CutPrefix(rest, ".")
		return found
	}
	for strings.HasPrefix(rest, "module.") {
		step()
		dot()
		rest = rest[placeholderLength(rest):]
		if step(); !dot() || len(steps) > 32 {
			return address{}, s, false
		}
	}
	certain := len(steps) > 0
	if hasAnyPrefix(rest, "data.", "ephemeral.") {
		step()
		certain = dot()
	}
	addr.resource = step()
	if !isResourceType(addr.resource) && (!certain || !isSnakeCase(addr.resource)) || !dot() {
		return address{}, s, false
	}
	if end := placeholderLength(rest); end > 0 {
		return addr, skipKey(rest[end:]), true
	}
	name := step()
	if name == "" || isDigit(name[0]) || fileEndings[name] {
		return address{}, s, false
	}
	if len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) { // as Terraform 0.11 counts
		keyedSteps[len(steps)-1] = name + keyStandIn
	}
	if text := strings.Join(steps, "."); len(text) <= maxAddress && allReadable(steps) {
		addr.text = text
		if keyed := strings.Join(keyedSteps, "."); keyed != text {
			addr.keyed = keyed
		}
	}
	return addr, rest, true
}

// placeholderLength returns the length of a name that was hidden by hand: <name>, [redacted] or ***.
func placeholderLength(s string) int {
	if hasAnyPrefix(s, "<", "[", "{") {
		return 1 + strings.IndexAny(head(s, 60), ">]}")
	}
	if stars := leading(s, func(c byte) bool { return c == '*' }); len(stars) > 2 {
		return len(stars)
	}
	return 0
}

// fileEndings tell resource_zone.go from an address.
var fileEndings = wordSet("go tf tfvars tfstate json yaml yml md markdown html py sh txt log exe zip hcl tpl")

func allReadable(steps []string) bool {
	for _, step := range steps {
		if !readable(step) || strings.Count(step, "-") >= 4 && strings.ContainsAny(step, "0123456789") && hasHexRun(step) {
			return false
		}
	}
	return true
}

// hasHexRun reports whether a name holds the twelve hex digits that end a GUID.
func hasHexRun(name string) bool {
	for _, run := range tokens(lower(name), func(c byte) bool { return isDigit(c) || 'a' <= c && c <= 'f' }) {
		if len(run) >= 12 {
			return true
		}
	}
	return false
}

// skipKey removes a leading [0] or ["any key"]. If the key has no end, nothing after it can be trusted.
func skipKey(s string) string {
	if !strings.HasPrefix(s, "[") {
		return s
	}
	window, closer := head(s, maxKey), "]"
	switch {
	case strings.HasPrefix(s, `["`):
		for i := 2; i < len(window); i++ {
			if window[i] == '\\' {
				i++
			} else if strings.HasPrefix(window[i:], `"]`) {
				return s[i+2:]
			}
		}
		return ""
	case strings.HasPrefix(s, `[\"`):
		closer = `\"]`
	}
	if end := strings.Index(window, closer); end >= 0 {
		return s[end+len(closer):]
	}
	return ""
}

// firstAddress returns the first address anywhere in text.
func firstAddress(text string) (address, bool) {
	for i, token := range tokens(text, isName) {
		if !strings.HasPrefix(text[i+len(token):], ".") || i > 0 && strings.IndexByte(`./\@:=`, text[i-1]) >= 0 {
			continue
		}
		if token == "module" || token == "data" || strings.Contains(token, "_") {
			if addr, _, ok := parseAddress(text[i:]); ok && strings.Contains(addr.resource, "_") {
				return addr, true
			}
		}
	}
	return address{}, false
}
