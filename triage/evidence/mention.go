package evidence

import (
	"slices"
	"strings"
)

// hasNumber reports whether text has two digits around a dot.
func hasNumber(text string) bool {
	for i := 1; i+1 < len(text); i++ {
		if text[i] == '.' && isDigit(text[i-1]) && isDigit(text[i+1]) {
			return true
		}
	}
	return false
}

// versionAt returns the version that s starts with, or "" for an address or a quantity.
func versionAt(s string) string {
	number := strings.TrimRight(leading(head(s, 24), func(c byte) bool { return isDigit(c) || c == '.' }), ".")
	parts := strings.Split(number, ".")
	if len(parts) < 2 || len(parts) > 3 || len(parts[0]) > 2 || slices.ContainsFunc(parts, func(part string) bool { return part == "" || len(part) > 3 }) {
		return ""
	}
	rest := s[len(number):]
	if hasAnyPrefix(rest, "-alpha", "-beta", "-rc", "-dev", "-pre") {
		suffix := leading(rest[1:], isLower)
		suffix += leading(head(rest[1+len(suffix):], 8), isDigit)
		return number + "-" + head(suffix, 16)
	}
	if rest != "" && isLetter(rest[0]) || hasAnyPrefix(rest, ".*", "%") {
		return ""
	}
	return number
}

// readLine collects the version numbers of one line.
func (r *versionReader) readLine(text string, from role, under field) {
	text = lower(text)
	previousEnd := -1
	for i := 0; i < len(text) && len(r.mentions) < maxMentions; i++ {
		if !isDigit(text[i]) {
			continue
		}
		start := i
		before := strings.TrimSuffix(text[:i], "v")
		i += len(leading(text[i:], func(c byte) bool { return isDigit(c) || c == '.' }))
		if before != "" && (isLetter(before[len(before)-1]) || before[len(before)-1] == '.' && len(before) == start && !strings.HasSuffix(before, "v.")) {
			continue
		}
		number := versionAt(text[start:])
		if number == "" {
			continue
		}
		rest := text[start+len(number):]
		i = start + len(number) - 1
		// Between two versions, ">" is an arrow: "from 1.0.0 > 2.0.0".
		arrow := previousEnd >= 0 && strings.Trim(before[min(previousEnd, len(before)):], " `*") == ">"
		if isRange(before) && !arrow || isNotice(before, rest) {
			continue
		}
		m, prefixed := mention{number: strings.Clone(number), inTitle: under == titleField}, len(before) < start
		stem, atMost := strings.CutSuffix(strings.TrimRight(before, " `"), "<=")
		if atMost {
			before = stem
		}
		link := ""
		if previousEnd >= 0 && len(before)-previousEnd < 48 {
			link = r.about.link(before[min(previousEnd, len(before)):])
		}
		r.attribute(&m, context{tail(before, 160), head(rest, 80), prefixed, link}, from, under)
		if from == prose || isVersionField(under) {
			r.readVerdict(&m, tail(before, 200), head(rest, 200), link)
		}
		m.works = m.works || under == lastGoodField
		m.inexact = atMost || from == prose && isBound(before) || strings.HasPrefix(rest, ".x") && m.owner != core
		if strings.HasPrefix(rest, "+") && leading(rest[1:], isWord) == "" {
			if m.rank = indirect; m.owner == core && !isVersionField(under) || m.works {
				continue
			}
		}
		if previousEnd = -1; m.owner != nobody && (m.owner != foreign || from == prose || isVersionField(under)) {
			r.mentions, previousEnd = append(r.mentions, m), start+len(number)
		}
	}
}

// link returns "&" and the words between two numbers. Those of an upgrade are reduced
// to "&to": "from 1.0.0 of the provider to the latest version, 2.0.0".
func (s subject) link(between string) string {
	words := slices.DeleteFunc(strings.Fields(spaced(between)), func(word string) bool { return linkFillers[word] || s.isProvider(word) })
	if len(words) == 1 && words[0] == "to" {
		return "&to"
	}
	return "&" + strings.TrimSuffix(strings.Trim(between, " ,`*()"), " version")
}

var linkFillers = wordSet("of the provider version release latest current newest x")

// isRange recognises a constraint, other than "<=".
func isRange(before string) bool {
	before = strings.TrimRight(tail(before, 16), " `")
	return hasAnySuffix(before, "~>", ">=", "<", "!=", "^", "~", "at least") || strings.HasSuffix(before, ">") && !hasAnySuffix(before, "->", "=>")
}

// isBound recognises words after which a version is not the one in use.
func isBound(before string) bool {
	before = strings.TrimSuffix(strings.TrimRight(tail(before, 40), " `"), " version")
	return hasAnySuffix(before, "versions above", "newer than", "later than", "higher than", "greater than", "fixed in", "fixed since") &&
		!hasAnySuffix(before, "not fixed in", "n't fixed in")
}

// isNotice recognises Terraform's advice to upgrade.
func isNotice(before, rest string) bool {
	return hasAnySuffix(before, "latest version is ", "latest version is: ") || strings.HasPrefix(rest, ". you can update")
}

func isVersionField(f field) bool {
	return f == coreVersionField || f == providerVersionField || f == moduleVersionField || f == versionsField
}
