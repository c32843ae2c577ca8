package allowlist

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

// wordList has no word for sending, fetching, installing, deleting or granting, and none for
// state, credentials, files, people or places. Keep it so.
//
//go:embed words.txt
var wordList string

var vocabulary = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(wordList) {
		words[word] = true
	}
	return words
}()

// These words stand in the prose for code that has passed. Typing one gains nothing.
const (
	checkedConfig  = "checked_config"
	checkedCommand = "checked_command"
)

var (
	// lineStart matches the marks of a quote, a heading or a list.
	lineStart = regexp.MustCompile(`(?m)^(?:[ \t]*(?:>|#{1,6} |[-*] |\d{1,2}[.)] ))+`)
	greeting  = regexp.MustCompile(`^\s*@[\w-]{1,39}[,:]? `)
	operator  = regexp.MustCompile(`^(?:~>|[<>!]?=|[<>-])`)
	// idiom matches words that could name a recipient, as in "add your key here", where they do not.
	idiom = regexp.MustCompile(`(?i)\b(?:t?here (?:is|was)|same here|(?:for|helped) (?:me|us))\b`)
	// decoration is dropped. Any other symbol makes its word unknown.
	decoration = strings.NewReplacer("’", "'", "**", "", "👍", "", "🎉", "", "🙂", "", "🙏", "")

	determiners = []string{"the", "a", "an", "your", "my", "our", "this", "that", "empty", "whole"}
	// setting verbs may be followed by an argument whose name is one plain word.
	setting = []string{"set", "setting", "unset", "specify", "specifying", "omit", "omitting", "ignore", "ignoring"}
	// removing verbs must be followed by an argument that the report sets: to remove a resource is to destroy it.
	removing = []string{"remove", "removed", "removing", "drop", "dropping", "omit", "omitting"}
	// running verbs must be followed by an allowed command.
	running = []string{"run", "ran", "running", "rerun", "re-run", "re-running"}
	towards = []string{"to", "in", "into", "inside", "on", "at", "within"}
)

// permitsProse wants every word to be known, and one at least to name a change.
func (p provider) permitsProse(text, report string) bool {
	text = lineStart.ReplaceAllString(greeting.ReplaceAllString(decoration.Replace(text), ""), "")
	text = command.ReplaceAllString(idiom.ReplaceAllString(text, "is"), checkedCommand)
	var previous string // the last word that was no determiner
	var named bool
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimRight(strings.TrimLeft(word, `("'*`), `.,:;!?)"'*`)
		lower := strings.ToLower(word)
		if word == "" || slices.Contains(determiners, lower) {
			continue
		}
		argument := isArgument(word) && (strings.Contains(word, "_") || slices.Contains(setting, previous) && !vocabulary[word])
		switch {
		case slices.Contains(running, previous) && word != checkedCommand && !slices.Contains([]string{"into", "apply", "plan"}, lower):
			return false
		case slices.Contains(removing, previous) && (!argument || !sets(report, word)):
			return false
		case slices.Contains(towards, previous) && strings.HasPrefix(lower, "issue"):
			return false
		case argument, constraint.MatchString(word), isPart(lower), lower == "lifecycle":
			named = true
		case vocabulary[lower], lower == p.name, operator.FindString(word) == word, isNumber(word):
		case named && previous == "to" && plainValue.MatchString(word) && word != lower: // "set tier to Premium"
		default:
			return false
		}
		previous = lower
	}
	return named && !slices.Contains(running, previous)
}

// sets reports whether a text has an argument or a nested block of that name.
func sets(report, name string) bool {
	for line := range strings.Lines(report) {
		rest, found := strings.CutPrefix(strings.TrimSpace(line), name)
		if rest = strings.TrimSpace(rest); found && (strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, "{")) {
			return true
		}
	}
	return false
}

func isPart(word string) bool { return word == "argument" || word == "attribute" || word == "block" }

func isNumber(word string) bool {
	return len(word) <= 5 && strings.Trim(strings.TrimRight(word, "smh"), "0123456789") == "" && word[0] <= '9'
}
