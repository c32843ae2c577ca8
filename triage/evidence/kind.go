package evidence

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/paste"
)

// kindTags are the words by which a title's prefix or a form's answer states the kind.
var kindTags = map[string]Kind{
	"bug": Bug, "bugs": Bug, "crash": Bug, "regression": Bug, "fix": Bug, "defect": Bug,
	"feature": Feature, "feat": Feature, "enhancement": Feature, "fr": Feature, "rfe": Feature, "proposal": Feature,
	"new": Feature, "request": Feature, "improvement": Feature, "suggestion": Feature,
	"question": Question, "help": Question, "doc": Docs, "docs": Docs, "documentation": Docs,
}

// cue is a phrase that speaks for one kind of issue.
type cue struct {
	kind    Kind
	weight  int
	phrases []string
}

// In these lists, ^ stands for the start of the text, and words are set apart by single spaces.
var (
	titleCues = []cue{
		{Feature, 6, []string{"feature request", "^suggested ", "^support ", "^add ", "^adding support", "^allow ", "^expose ", "^implement ", "^provide ", "^please add", "^please support",
			"^new resource", "^new data source", "^ability to", "^option to", "^request for", "^introduce ", "^extend ", " add support"}},
		{Feature, 3, []string{"support for ", "^enable ", "^make ", "should support", "ability to", " let us ", "missing support", "^no way to", "would be", "should allow",
			"should expose", "^configurable ", "should take", "should accept", "^let ", "^data source for", "^resource for", "^resource to ", "^option for", "^please "}},
		{Question, 6, []string{"^how ", "^is it possible", "^is there a", "^can i ", "^can we ", "^what ", "^where ", "^which ", "^question", "^best way", "^best practice"}},
		{Question, 3, []string{"^why ", "^does ", "^is ", "how to ", "how do ", "need help", "clarif"}},
		{Docs, 5, []string{"documentation", " docs ", " doc ", "^document ", "readme", " typo", "undocumented", "documented", "broken link", "upgrade guide"}},
		{Docs, 2, []string{" example"}},
		{Bug, 3, []string{" fails ", " crash", " panic", " broken ", "^error "}},
		{Bug, 3, []string{" error", " fail", " crash", " panic", " broke", " bug ", "not work", "n't work", "inconsistent", "regression", "unable to", "forces ", "recreat", " diff ", "drift", " ignored"}},
		{Bug, 6, []string{"on every plan", "on every apply", "on each plan", "on each apply", "permadiff", "perma diff", " incorrectly "}},
	}
	headingCues = []cue{
		{Feature, 5, []string{"new or affected", "potential terraform", "feature", "solution you", "use case", "proposal", "requested resource", "alternatives", "proposed"}},
		{Question, 12, []string{"^question "}},
		{Docs, 6, []string{"documentation link", "documentation issue", "affected documentation", "link to doc", "affected page"}},
		{Bug, 4, []string{"actual ", "observed ", "the bug", "reproduc", "panic", "debug output", "current behavio"}},
	}
	proseCues = []cue{
		{Feature, 5, []string{"feature request", "please add", "add support", "adding support"}},
		{Feature, 3, []string{"would be nice", "would be great", "would be useful", "would be helpful", "would be good", "would be handy", "d be nice", "d be great",
			"would like to be able", "like to see", "should have a", "should support", "should expose", "like to request", "d like a", "like to have", "would like a", "nice to have", "could you add", "any plans", "would love", "no way to", "not yet support", "now supports"}},
		{Feature, 3, []string{"would be a ", "would be very", "would be really", "would be awesome", "would be beneficial", "would be ideal", "have the option", "have an option", "have the ability",
			"should be possible", "should be able to manage", "we should add", "please consider adding", "i propose", "roadmap", "currently only support", "not currently support", "currently no ",
			"be open to", "like to ask that", "am asking that", "could be added", "can be added", "should be able to use", "ought to be able", "want to be able", "need to be able", "please support", "does not offer"}},
		{Question, 3, []string{"how do i", "how can i", "how should", "is there a way", "is there any way", "is there an example", "is it possible", "am i missing", "am wondering", "m wondering", "was wondering", "best practice", "am i doing", "doing wrong", "my question", "a question",
			"can someone", "could someone", "can anyone", "is this expected", "is this intended", "right way", "correct way", "recommended way", "best way"}},
		// Bug reports cite the docs and rule out typos too, so that alone decides nothing.
		{Docs, 1, []string{"documentation", "the docs", "the doc ", "readme", " typo"}},
		{Docs, 3, []string{"should mention", "should be documented", "not documented", "doesn't mention", "does not mention", "update the doc", "page says", "docs should", "documentation should"}},
		{Question, 3, []string{"my mistake", "new to terraform", "what is the correct", "what can be done", "would be correct", "what should i", "how to "}},
		{Bug, 2, []string{" error", " fail", " crash", "not work", "n't work", " broke", " breaks", " a bug"}},
	}
)

// findKind takes the issue's type or the reporter's word for the kind where it is given, and otherwise
// weighs the title, the form and the prose. A failure in the pasted output weighs for a bug.
func findKind(issueType string, facts *Facts, issue *document) Kind {
	if kind, typed := kindOfType(issueType); typed {
		return kind
	}
	if kind, tagged := titleTag(facts.Title); tagged {
		return kind
	}
	var headings strings.Builder
	for i := range issue.lines {
		l := &issue.lines[i]
		if l.Kind == paste.Heading && headings.Len() < maxProse {
			headings.WriteString(l.Text + " ")
		} else if l.field == issueTypeField && l.role == prose {
			if kind, stated := kindTags[lower(leading(l.trimmed(), isLetter))]; stated {
				return kind
			}
		}
	}
	scores := map[Kind]int{Bug: 1}
	weigh(scores, headings.String(), headingCues)
	if form := lower(headings.String()); scores[Bug] == 1 && strings.Contains(form, "description") && !containsAny(form, "version", "expect", "error") {
		scores[Feature] += 2 // a form that asks for nothing but a description is not the one for bugs
	}
	weigh(scores, withoutTopic(facts.Title), titleCues)
	weigh(scores, head(facts.Prose, 8<<10), proseCues)
	if len(issue.quoted) > 0 && len(issue.diagnostics)+len(facts.Panics)+len(facts.Changes) == 0 {
		scores[Bug] += 2 // requests and questions quote errors too
	} else if len(facts.Diagnostics)+len(facts.Panics)+len(facts.Changes) > 0 {
		scores[Bug] += 4
	}
	if strings.HasSuffix(facts.Title, "?") {
		scores[Question] += 4
	}
	scores[Question] += min(2, strings.Count(facts.Prose, "? ")+strings.Count(facts.Prose+"\n", "?\n"))
	return slices.MaxFunc([]Kind{Bug, Feature, Docs, Question}, func(a, b Kind) int { return scores[a] - scores[b] })
}

// kindOfType reads the name of a GitHub issue type, such as "Bug" or "Feature request".
// "Task" and "Epic" tell no kind: an organisation files fixes and features under them alike.
func kindOfType(name string) (Kind, bool) {
	for _, word := range tokens(lower(head(name, maxIdentifier)), isLetter) {
		if kind, found := kindTags[word]; found && word != "new" && word != "request" {
			return kind, true
		}
	}
	return "", false
}

// titleTag reads a prefix such as "[Bug]:", "feat(dns):" or "Feature request -".
func titleTag(title string) (Kind, bool) {
	title = lower(head(title, 60))
	end := strings.IndexAny(title, "]:")
	if end < 0 {
		end = strings.Index(title, " - ")
	}
	tag, _, _ := strings.Cut(title[:max(end, 0)], "(")
	words := strings.FieldsFunc(tag, func(r rune) bool { return r < 'a' && r != '_' })
	if len(words) > 3 || len(words) > 0 && words[0] == "new" && !containsAny(tag, "resource", "data", "service", "feature") {
		return "", false
	}
	if len(words) == 2 && words[1] == "question" && kindTags[words[0]] != "" { // "Docs/Question:"
		return Question, true
	}
	for i, word := range words {
		if kind, found := kindTags[word]; found && (i == 0 || strings.HasPrefix(title, "[")) && (word != "request" || len(words) == 1) {
			return kind, true
		}
	}
	return "", false
}

// withoutTopic removes the "acme_zone:" or "DNS zones:" that a title's sentence may follow.
func withoutTopic(title string) string {
	topic, sentence, _ := strings.Cut(title, " ")
	if strings.Contains(topic, "_") && (strings.HasSuffix(topic, ":") || hasAnyPrefix(sentence, "- ", ": ")) {
		return sentence
	}
	if topic, sentence, _ = strings.Cut(title, ": "); strings.Count(topic, " ") < 3 && !strings.Contains(lower(topic), "error") && hasAnyPrefix(lower(sentence), "support ", "add ", "allow ", "expose ", "how ") {
		return sentence
	}
	return title
}

// weigh adds the weight of each cue that the text holds.
func weigh(scores map[Kind]int, text string, cues []cue) {
	plain := append(make([]byte, 0, len(text)+2), '^')
	for _, word := range tokens(lower(text), func(c byte) bool { return isWord(c) || c == '\'' }) {
		plain = append(append(plain, word...), ' ')
	}
	text = string(plain) + "| " + head(string(plain[1:]), 40) // so that " word" finds the first word too
	set := trigramsOf(text)
	for _, c := range cues {
		if slices.ContainsFunc(c.phrases, func(phrase string) bool { return set.mayHold(phrase) && strings.Contains(text, phrase) }) {
			scores[c.kind] += c.weight
		}
	}
}
