package evidence

import (
	"regexp"
	"strings"
)

var (
	editVerb = regexp.MustCompile(`\b(?:chang(?:e|ed|ing)|updat(?:e|ed|ing)|edit(?:ed|ing)?|modif(?:y|ied|ying)|(?:in|de)creas(?:e|ed|ing)|` +
		`add(?:ed|ing)?|remov(?:e|ed|ing)|resiz(?:e|ed|ing)|renam(?:e|ed|ing)|switch(?:ed|ing)?|(?:en|dis)abl(?:e|ed|ing))(?: \S+){0,4} (?:\S+\.)?$`)
	// editAfter matches what follows the name in "if size is changed" and "size change forces a new disk".
	editAfter   = regexp.MustCompile(`^ (?:(?:is|was|gets) (?:changed|updated|modified)|change (?:for|in|on|of|forces?|causes?|triggers?))\b`)
	conditional = regexp.MustCompile(`\b(?:if|when) (?:the )?$`)
	// unasked marks a report of a change that came by itself.
	unasked = regexp.MustCompile(`\b(?:(?:every|each|second|subsequent|next) (?:terraform )?(?:time|run|apply|plan)|always|keeps|perpetual|perma-?diff|` +
		`(?:no|without(?: any| making)*) (?:config\w* |code )?chang\w+|(?:not|n't) (?:been )?chang\w+|nothing (?:has |was )?changed|unchanged|` +
		`import\w*|upgrad\w+ (?:the )?(?:\w+ )?provider|provider upgrade)\b`)
	// elsewhere marks a change that may have been made outside Terraform.
	elsewhere = regexp.MustCompile(`\b(?:portal|console|manually|outside)\b`)
	// changedElsewhere tells of one that was.
	changedElsewhere = regexp.MustCompile(`\b(?:changed|updated|edited|modified|made|did)\b[^.]{0,60}\b(?:portal|console|manually|outside)\b|\bmanually \w+ed\b`)
)

// Edits reports that the reporter says they changed an argument, and says nothing of a
// change that came by itself.
func (f Facts) Edits(name string) bool {
	// Names are found with or without underscores, but each counts as one word after the verb.
	written := strings.NewReplacer("`", "", `"`, "", "\n", " ").Replace(f.words())
	text := strings.ReplaceAll(written, "_", " ")
	if unasked.MatchString(strings.ReplaceAll(text, "important", "")) {
		return false
	}
	// Below a title that tells of an edit, "it works in the portal" is only a comparison.
	if at := elsewhere.FindStringIndex(text); at != nil {
		if text = text[:min(len(f.Title), len(text))]; at[0] < len(text) || changedElsewhere.MatchString(written) {
			return false
		}
	}
	name = strings.ReplaceAll(name, "_", " ")
	for from := 0; name != ""; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		before, rest := tail(written[:from+i], 120), head(text[from+i+len(name):], 40)
		if editVerb.MatchString(before) || editAfter.MatchString(rest) || conditional.MatchString(before) && strings.HasPrefix(rest, " changed") {
			return true
		}
		from += i + len(name)
	}
	return false
}

var importedID = regexp.MustCompile(`Importing from ID "([^"\s]+)"|\b(?:terraform|tofu|terragrunt) import (?:-\S+ )*\S+\.\S+ +['"]?([^\s'"\x60]+)`)

// maxImportIDs bounds the attempts that are read from the output, and from the prose.
const maxImportIDs = 5

// ImportIDs returns the IDs that the reporter tried to import (pasted).
func (f Facts) ImportIDs() []string {
	var ids []string
	for _, text := range []string{f.Output, f.Prose} {
		for _, match := range importedID.FindAllStringSubmatch(text, maxImportIDs) {
			ids = append(ids, match[1]+match[2])
		}
	}
	return ids
}
