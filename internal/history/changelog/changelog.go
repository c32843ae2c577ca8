// Package changelog reads the wording of a provider's changelog: the lines of
// CHANGELOG.md, and the release notes that pull requests add under .changelog/.
package changelog

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// maxNote bounds the text that one note keeps.
const maxNote = 500

// Note is one line of a changelog. Its Text is untrusted: escape it for Markdown or a
// terminal.
type Note struct {
	Text string
	// Fix reports that the note is filed under bug fixes.
	Fix bool
	// Pulls and Commits are what the note links to.
	Pulls   []int
	Commits []string
}

// Section holds the notes of one version.
type Section struct {
	// Version has no leading "v". It is empty under a bare "Unreleased".
	Version string
	// Date is zero when the heading gives none.
	Date  time.Time
	Notes []Note
}

var (
	versionHeading = regexp.MustCompile(`(?i)^#{1,3}\s*\[?(?:v?(\d+\.\d+\.\d+[\w.-]*)|unreleased)`)
	headingDate    = regexp.MustCompile(`\d{4}-\d\d-\d\d|[A-Za-z]{3,9} \d{1,2}, \d{4}`)
	kindHeading    = regexp.MustCompile(`^(?:#{2,4}\s*\S.*|\**[A-Za-z][A-Za-z /]+:\**|[A-Z][A-Z /]+)$`)
	pullLink       = regexp.MustCompile(`\[(?:#|GH-)(\d{1,9})\](?:\([^)\s]*\))?|\(#(\d{1,9})\)`)
	commitLink     = regexp.MustCompile(`\[[0-9a-f]{7,}\]\([^)\s]*/commit/([0-9a-f]{40,64})\)`)
	noteFence      = regexp.MustCompile("(?is)```release-note:([a-z-]+)[^\n]*\n(.*?)```")
)

// Parse reads a changelog, in the order of its text.
func Parse(text string) []Section {
	var sections []Section
	fixes := false
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimSpace(line)
		if heading := versionHeading.FindStringSubmatch(line); heading != nil {
			sections = append(sections, Section{Version: strings.Clone(heading[1]), Date: dateIn(line)})
			fixes = false
		} else if len(sections) > 0 && (strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "- ")) {
			section := &sections[len(sections)-1]
			section.Notes = append(section.Notes, parseNote(line[2:], fixes))
		} else if kindHeading.MatchString(line) {
			lower := strings.ToLower(line)
			fixes = strings.Contains(lower, "fix") || strings.Contains(lower, "bug")
		}
	}
	return sections
}

// ParseFragment reads a file of .changelog/. Its name can be another
// repository's number, so the notes belong to the commit that adds it.
func ParseFragment(text string) []Note {
	var notes []Note
	for _, block := range noteFence.FindAllStringSubmatch(text, -1) {
		if words := tidy(block[2]); words != "" && !strings.EqualFold(block[1], "none") {
			notes = append(notes, Note{Text: words, Fix: strings.EqualFold(block[1], "bug")})
		}
	}
	return notes
}

func parseNote(line string, fix bool) Note {
	note := Note{Fix: fix}
	line = pullLink.ReplaceAllStringFunc(line, func(link string) string {
		match := pullLink.FindStringSubmatch(link)
		if number, _ := strconv.Atoi(match[1] + match[2]); number > 0 {
			note.Pulls = append(note.Pulls, number)
		}
		return ""
	})
	line = commitLink.ReplaceAllStringFunc(line, func(link string) string {
		note.Commits = append(note.Commits, strings.Clone(commitLink.FindStringSubmatch(link)[1]))
		return ""
	})
	note.Text = tidy(strings.TrimRight(line, " (),"))
	return note
}

func tidy(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), maxNote)], ""))
}

func dateIn(heading string) time.Time {
	written := headingDate.FindString(heading)
	for _, layout := range []string{time.DateOnly, "January 2, 2006", "Jan 2, 2006"} {
		if date, err := time.Parse(layout, written); err == nil {
			return date
		}
	}
	return time.Time{}
}
