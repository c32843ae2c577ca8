// Package evidence turns the text of an issue into facts: diagnostics, plan
// diffs, panics, versions and configuration. It judges nothing and does no I/O.
//
// Reading has two steps. First each text becomes a document: its lines are
// repaired, and one reader after another claims those that it knows, as
// boilerplate, configuration or output. What nobody claims is the reporter's
// prose. Then the documents are asked which resource, attribute and versions
// are meant, and structured answers outrank words.
//
// People paste fragments, so no reader needs the start or the end of its form.
// The readers are scanners that look a bounded distance around each place, which
// keeps the cost linear in the text. testdata/ has an example of each form.
package evidence

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/paste"
	"github.com/tftriage/tftriage/internal/redact"
)

// Extract reads an issue. It accepts any text, and is safe for concurrent use.
func Extract(source Source) Facts {
	issue := readDocument(source.Body)
	facts := Facts{Title: paste.Title(source.Title), Values: issue.values}
	for _, reply := range source.Replies {
		issue.add(readDocument(reply))
	}
	facts.Diagnostics = distinct(issue.diagnostics)
	if !hasError(facts.Diagnostics) {
		facts.Diagnostics = distinct(slices.Concat(issue.quoted, titleDiagnostics(facts.Title), facts.Diagnostics))
	}
	facts.Changes, facts.Panics, facts.Config = issue.changes, issue.panics, issue.config
	if message, panics := panicMessage(facts.Title); panics && len(facts.Panics) == 0 {
		facts.Panics = []Panic{{Message: message}}
	}
	if len(facts.Panics) > 0 && facts.Panics[0].Frame.File == "" {
		facts.Panics[0].Frame.completeFrom(facts.Title)
	}
	facts.Prose, facts.Output = issue.text(prose), issue.text(output)
	facts.LinksOutput = issue.linksOutput()
	facts.Credentials = credentialKinds(source, facts.Output)

	about := findSubject(source.Repo, &facts, issue)
	for i := range facts.Diagnostics {
		if d := &facts.Diagnostics[i]; d.isLoose() && !about.isType(d.Resource) {
			d.Address, d.KeyedAddress, d.Resource = "", "", ""
		}
	}
	keys := usersKeys(facts.Config)
	dropUsersWords(&facts, issue, keys)
	facts.Provider = about.provider
	facts.Kind = findKind(source.Type, &facts, issue)
	if facts.Kind == Feature || facts.Kind == Docs { // such a title speaks of an error, and reports none
		facts.Diagnostics = slices.DeleteFunc(facts.Diagnostics, func(d Diagnostic) bool { return d.InTitle })
	}
	dropNoise(facts.Changes, facts.Title)
	facts.Resources = findResources(&facts, issue, about)
	facts.Attributes, facts.AttributesGuessed = findAttributes(&facts, issue, about, keys)
	facts.Versions = findVersions(&facts, issue, about)
	facts.OfModule = about.holds == module || about.holds == nobody && len(facts.Versions.Module) > 0
	return facts
}

func hasError(diagnostics []Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d Diagnostic) bool { return !d.Tolerated })
}

// credentialKinds also reads the repaired output, where no colour code or log prefix splits a secret.
func credentialKinds(source Source, output string) []string {
	var kinds names
	for _, text := range append([]string{source.Title, source.Body, output}, source.Replies...) {
		for _, secret := range redact.Find(text) {
			kinds.add(secret.Kind)
		}
	}
	return kinds
}

// linksOutput reports whether the reporter points at a picture, an attachment or a paste site.
func (d *document) linksOutput() bool {
	return slices.ContainsFunc(d.lines, func(l line) bool {
		if !strings.Contains(l.Text, "://") {
			return false
		}
		if l.field == outputField && l.role == prose {
			return true // The form asks for output here, so any site will do.
		}
		return linkedLog.MatchString(l.Text) || l.role != boilerplate && l.role != config && containsAny(l.Text,
			"![", "<img", "gist.github", "user-attachments/", "user-images.", "/files/", "pastebin.", "imgur.")
	})
}
