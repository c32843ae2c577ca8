package evidence

import (
	"regexp"
	"slices"
	"strings"
)

// Template is an error's text without what varies between its reporters: their own
// names, IDs and links, and the phrases in which SDKs wrap an API's answer. Masking
// is no redaction, so every field counts as pasted.
type Template struct {
	// Context is what the provider was doing: "creating Queue". It is empty for a bare message.
	Context string
	// Cause is the rest, which is usually the API's own message.
	Cause string
	// Terms are the parts of the API that the error names in quotes, such as a field.
	Terms []string
	// Masked are the names that were taken out of Cause, except those that Context has too.
	// Some are the reporter's own, and some say what the API complains of.
	Masked []string
}

// maxTemplate bounds the part of an error that makes its Template.
const maxTemplate = 1200

var (
	// ownName matches links, quoted and bracketed names, addresses and IDs.
	ownName = regexp.MustCompile(`https?://\S+|\\?"[^"\s]*"|'[^'\s]*'|\([^()\s]*\)|\((?:[\w ]+:? \\?"[^"]*"[ /,\n]*)+\)|\S+/\S+|\barn:\S+|\S+@\S+|\b\w+(?:-\w+)+\b|\b[0-9a-fA-F]{7,}\b`)
	// sdkPhrase matches what the Azure, AWS, Google and gRPC clients put around any message.
	// A provider's move to a newer client changes these and leaves the message.
	sdkPhrase = regexp.MustCompile(`(?i)googleapi|operation error [\w ]+: \w+|https response error|\b(?:api|rpc|original) error|\S+#\w+|` +
		`failure (?:responding to|sending) request|service returned an error|(?:executing|performing|polling after) \w+:|` +
		`unexpected status \d+(?: \([^)]*\))?(?: with \w+)?|\b(?:error|status(?: ?code)?)[=: ]+\d+|(?:request|host) ?id[=:]|\b(?:code|message|details) ?=`)
	// quotedTerm matches a quoted word that names a part of the API, not a user's own thing.
	quotedTerm = regexp.MustCompile(`(?i)\b(?:field|parameter|property|argument|attribute|runtime|sku|version|segment|provider|size|tier|engine)"?:? \\?["']([\w.\[\]-]+)\\?["']`)
)

// Template returns what two reports of this error have in common. It is zero for an
// error that reads the same for any bug: what Terraform says of a resource when its
// provider dies, and a consistency error that was cut off before its problem.
func (d Diagnostic) Template() Template {
	if followsCrash(d.Summary) || isConsistencyError(d.Summary) || d.Summary == "Unexpected Identity Change" {
		return Template{}
	}
	text := head(d.Summary, maxTemplate)
	if !d.InTitle && d.Detail != "" {
		text = head(strings.TrimSuffix(text, ":")+": "+head(d.Detail, maxTemplate), maxTemplate)
	}

	var t Template
	if strings.ContainsAny(text, `"'`) {
		for _, quoted := range quotedTerm.FindAllStringSubmatch(text, maxNames) {
			t.Terms = append(t.Terms, lower(withoutIndexes(quoted[1])))
		}
	}
	// But for such terms, the JSON that some APIs append is much the same for any error.
	text, _, _ = strings.Cut(text, "Details: [")
	text, masked := withoutOwnNames(text)
	end := causeStart(text, d.Codes)
	inContext, contextWords := map[string]bool{}, strings.Count(text[:end], " ")
	for _, m := range masked {
		if end > 0 && m.wordsBefore <= contextWords {
			for _, name := range strings.Split(m.name, `"`) { // One bracket can hold several.
				inContext[name] = true
			}
		} else {
			t.Masked = append(t.Masked, m.name)
		}
	}
	t.Masked = slices.DeleteFunc(t.Masked, func(name string) bool { return inContext[name] })
	t.Context, t.Cause = tidy(text[:end]), tidy(sdkPhrase.ReplaceAllString(text[end:], " "))
	if t.Cause == "" {
		t.Context, t.Cause = "", t.Context
	}
	return t
}

// maskedName is a name without its quotes, and its place in the text that remains.
type maskedName struct {
	name        string
	wordsBefore int
}

// withoutOwnNames also masks a name where it stands bare, if the error quotes it elsewhere.
func withoutOwnNames(text string) (string, []maskedName) {
	var (
		words  []string
		masked []maskedName
		quoted = map[string]bool{}
		start  int
	)
	for _, at := range ownName.FindAllStringIndex(text, -1) {
		words = append(words, strings.Fields(text[start:at[0]])...)
		name := strings.Trim(text[at[0]:at[1]], `\"'()`)
		masked, quoted[name], start = append(masked, maskedName{name, len(words)}), true, at[1]
	}
	words = append(words, strings.Fields(text[start:])...)
	for i, word := range words {
		if name := strings.TrimRight(word, ".,:"); quoted[name] {
			words[i], masked = word[len(name):], append(masked, maskedName{name, i})
		}
	}
	return strings.Join(words, " "), masked
}

// causeStart returns where the API's answer begins, or else the end of the first clause.
func causeStart(text string, codes []string) int {
	start := len(text)
	// The first AWS client put its status after the message, so a phrase counts only at the start of a clause.
	if at := sdkPhrase.FindStringIndex(text); at != nil && (at[0] == 0 || strings.HasSuffix(strings.TrimRight(text[:at[0]], " "), ":")) {
		start = at[0]
	}
	for _, code := range codes {
		if at := strings.Index(text[:start], code+":"); at >= 0 {
			start = at
		}
	}
	if start == len(text) {
		return max(0, strings.Index(text, ": "))
	}
	return start
}

// tidy leaves single spaces, and drops the punctuation that masking has stranded.
func tidy(text string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		if word = strings.Trim(word, `:,.-*="\`); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// followsCrash recognises what Terraform says of any resource in flight when a provider dies.
func followsCrash(summary string) bool {
	return containsAny(lower(head(summary, maxKey)), "plugin did not respond", "plugin crashed", "plugin error", "request cancel",
		"transport is closing", "connection is shut down", "unexpected eof")
}

// withoutIndexes turns "disks[0].size" into "disks.size".
func withoutIndexes(path string) string {
	parts := strings.Split(path, "[")
	for i := 1; i < len(parts); i++ {
		if rest, isIndex := strings.CutPrefix(parts[i][len(leading(parts[i], isDigit)):], "]"); isIndex {
			parts[i] = rest
		} else {
			parts[i] = "[" + parts[i]
		}
	}
	return strings.Join(parts, "")
}

// FullPath returns the path that a consistency error prints, without indexes, or "".
// Unlike Attribute it includes the keys of maps and free-form objects (pasted).
func (d Diagnostic) FullPath() string {
	if d.Attribute == "" {
		return ""
	}
	_, rest, found := strings.Cut(withoutIndexes(head(d.Detail, maxTemplate)), " ."+d.Attribute)
	below, _, ended := strings.Cut(rest, ": ")
	if !found || !ended || strings.IndexAny(below+".", ".[") != 0 {
		return ""
	}
	return d.Attribute + below
}
