package lookup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

const (
	maxFormats      = 3
	maxFormatLength = 300
)

// refusesID matches the errors that a wrong ID causes.
var refusesID = regexp.MustCompile(`(?i)non-existent remote object|\b(?:pars\w+|invalid|unexpected|expected|wrong)\b.{0,60}\b(?:id|identifier|segments?|format)\b|` +
	`\bid\b.{0,60}\b(?:missing|segments|format|invalid)\b`)

// explainImport says that a type cannot be imported, or which ID it takes.
func (b behaviour) explainImport() {
	id := cmp.Or(b.facts.ImportIDs()...)
	if b.schema.Data || !b.hasClass("import-failure") && (id == "" || !b.hasClass("id-parsing")) {
		return
	}
	if b.schema.Importer == provider.No {
		b.sayNoImporter()
		return
	}
	// google's error lists the formats itself, and an ID that the shell rewrote was typed right.
	wrongID := slices.ContainsFunc(b.errors(), func(d evidence.Diagnostic) bool {
		text := d.Summary + " " + d.Detail
		// Any other step runs once the ID was accepted, so it fails on another ID.
		if step := b.result.Operation; step != "" && step != "import" && (step != "read" || id == "") {
			return false
		}
		return refusesID.MatchString(text) && !strings.Contains(text, "accepted formats")
	})
	if b.page == nil || !wrongID || b.facts.RewrittenByShell() {
		return
	}
	formats := slices.DeleteFunc(slices.Clone(b.page.Import.IDs), func(format string) bool { return len(format) > maxFormatLength })
	if len(formats) == 0 {
		return
	}
	finding := triage.Finding{Rule: rule.ImportFormat, Links: []triage.Link{b.linkTo("docs", b.page.Import.Position)}}
	owner := markdown.Code(b.schema.Name)
	switch misspelt, fits := compareID(id, formats); {
	case fits && len(misspelt) == 0:
		return // the ID is as documented, so the cause is elsewhere
	case fits && slices.ContainsFunc(b.errors(), isNotFound) && !b.onlyNotFound():
		return // one spelling was refused and another accepted, so the reporter has tried both
	case fits:
		if misspelt = b.untriedSpellings(misspelt); len(misspelt) == 0 {
			return
		}
		finding.Claim, finding.Effect = "Letter case matters in the import ID", b.answers()
		finding.Detail = "of " + owner + ": the docs spell " + spanList(misspelt, "and")
	case len(formats) == 1 && id != "" && separators(formats[0]) == separators(id) && b.onlyNotFound():
		return // the ID has the only documented shape, and the provider accepted it
	default:
		finding.Claim, finding.Detail = "The import ID of "+owner, "is documented as "+spanList(plainFormats(formats), "or")
		// The docs give examples, so an ID that was parsed and then not found may be of a valid shape.
		if separators(id) != "" && !b.onlyNotFound() && !slices.ContainsFunc(formats, func(format string) bool { return separators(format) == separators(id) }) {
			finding.Effect = b.answers() // the ID has no documented shape, so the provider is right to refuse it
		}
	}
	b.add(finding)
}

// onlyNotFound reports that no error is about the form of the ID.
func (b behaviour) onlyNotFound() bool {
	return !slices.ContainsFunc(b.errors(), func(d evidence.Diagnostic) bool { return !isNotFound(d) })
}

func isNotFound(d evidence.Diagnostic) bool {
	return strings.Contains(d.Summary, "non-existent remote object")
}

var notSeparator = regexp.MustCompile(`[^/:,|]+`)

// separators is the shape of an ID: "a/b:c" gives "/:".
func separators(id string) string { return notSeparator.ReplaceAllString(id, "") }

// untriedSpellings keeps the documented words that can fix the ID. Docs are careless with
// letter case, so if the error names some of the words, only those count.
func (b behaviour) untriedSpellings(documented []string) []string {
	text := b.facts.Output + b.facts.Prose
	named := slices.DeleteFunc(slices.Clone(documented), func(word string) bool {
		return !strings.Contains(text, "`"+word+"`") && !strings.Contains(text, `"`+word+`"`)
	})
	if len(named) == 0 {
		named = documented
	}
	return slices.DeleteFunc(named, func(word string) bool {
		return slices.ContainsFunc(b.facts.ImportIDs(), func(id string) bool { return strings.Contains(id, "/"+word+"/") })
	})
}

// plainFormats keeps a few of the formats, those with the most parts first.
func plainFormats(formats []string) []string {
	slices.SortStableFunc(formats, func(a, b string) int { return strings.Count(b, "{") - strings.Count(a, "{") })
	return formats[:min(len(formats), maxFormats)]
}

// compareID checks an ID against formats that alternate fixed words and names, as in
// "projects/{{project}}/topics/{{name}}". It returns the documented words that the ID
// has in another letter case.
func compareID(id string, formats []string) (misspelt []string, fits bool) {
	given := strings.Split(strings.Trim(id, "/"), "/")
	for _, format := range formats {
		words := strings.Split(strings.Trim(format, "/"), "/")
		misspelt, fits = nil, len(words) == len(given) && len(words) >= 4
		for i := 0; fits && i < len(words); i += 2 {
			if fits = strings.EqualFold(words[i], given[i]); words[i] != given[i] {
				misspelt = append(misspelt, words[i])
			}
		}
		if fits {
			return misspelt, true
		}
	}
	return nil, false
}

func (b behaviour) sayNoImporter() {
	finding := triage.Finding{
		Rule: rule.NoImporter, Claim: markdown.Code(b.schema.Name) + " cannot be imported", Effect: b.answers(),
		Detail: "at " + b.release().Version + ": it has no importer", Links: []triage.Link{b.linkTo("schema", b.schema.Position)},
	}
	if added := b.gains(func(t *provider.Type) bool { return t.Importer == provider.Yes }); added != "" {
		finding.Detail += ". " + added + " added one"
	} else if b.page != nil && len(b.page.Import.IDs) > 0 {
		finding.Detail, finding.Effect = finding.Detail+", although its docs describe an import", ""
		finding.Links = append(finding.Links, b.linkTo("docs", b.page.Import.Position))
	}
	b.add(finding)
}
