package evidence

import (
	"regexp"
	"slices"
	"strings"
)

// Request is what the title of a feature request asks to have added.
type Request struct {
	Resource string
	Data     bool
	// Names are the title's other identifiers, and Words all its telling words, those of
	// the names included, in lower case (pasted). Without any, it asks for the type itself.
	Names, Words []string
	// ReadOnly reports that it asks for something to read, and not to set.
	ReadOnly bool
}

var (
	asksToAdd     = regexp.MustCompile(`(?i)\b(?:supports?|add(?:ing)?|new (?:resource|data[ _-]?source)|missing|expose|export|lacks|has no|allow (?:to )?(?:set|specify|configur)\w*)\b`)
	asksToChange  = regexp.MustCompile(`(?i)\b(?:updat|chang|import|multiple|make|in-place|valid|remov|values?\b|without|more\b|optional|default)`)
	wordBoundary  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	requestFiller = wordSet(`a ability able add adding allow an argument attribute be block can configure configuring could data datasource enable enhancement
		export expose feat feature field flag for from has i implement in is it lacks like manage missing new no of on option output parameter please property provide
		provider request resource set setting should source specify specifying support supports terraform the to we within would`)
)

// Request returns false unless the issue asks for a type, or for something in a type, to be
// added. A request to change how an argument behaves is not one.
func (f Facts) Request() (Request, bool) {
	if f.Kind != Feature || len(f.Resources) == 0 {
		return Request{}, false
	}
	r := Request{Resource: f.Resources[0]}
	r.Data, _ = f.MeansDataSource(r.Resource)
	var plain strings.Builder
	namesType := false
	for i, token := range tokens(f.Title, isWord) {
		if token == r.Resource {
			namesType = true
			continue
		}
		isCode := strings.Contains(token, "_") || i > 0 && f.Title[i-1] == '`' || isLower(token[0]) && token != lower(token)
		if isCode {
			token = wordBoundary.ReplaceAllString(token, "${1}_$2")
			r.Names = append(r.Names, lower(token))
		} else {
			plain.WriteString(token + " ")
		}
		for _, word := range tokens(lower(token), func(c byte) bool { return c != '_' }) {
			if (isCode || !requestFiller[word] && word != f.Provider) && !slices.Contains(r.Words, word) {
				r.Words = append(r.Words, word)
			}
		}
	}
	words := strings.ReplaceAll(plain.String(), "in place", "in-place")
	r.ReadOnly = containsAny(lower(words), "export", "output")
	return r, asksToAdd.MatchString(words) && !asksToChange.MatchString(words) && (namesType || len(r.Words) > 0)
}
