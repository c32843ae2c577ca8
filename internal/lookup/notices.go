package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/provider"
)

var (
	saysRemoved  = regexp.MustCompile(`(?i)remov|renam|replac|deprecat|supersed|consolidat|moved|retire|no longer|\b(?:is|are) now (?:an? )?\W|\||->|→`)
	speaksOfType = regexp.MustCompile(`(?i)\b(?:this|the) (?:deprecated )?(?:resource|data ?source)\b|^(?:use|please use|renamed to|replaced by|removed)\b`)
)

// guideOn finds what a guide says of a removal, and prefers a passage that names a successor.
// Guides are often completed after their release, so it reads the reporter's and then the latest.
func (c *nameCheck) guideOn(t target, b boundary, current *record.Release, resolve func(name string) string) (provider.Passage, *record.Release, bool) {
	for _, r := range slices.Compact([]*record.Release{current, b.after, c.latest()}) {
		if notice, found := bestNotice(c.ProviderAt(r.Commit).Guides(), t, b, resolve); found {
			return notice, r, true
		}
	}
	return provider.Passage{}, nil, false
}

// maxNotices bounds the passages of one guide whose names are resolved.
const maxNotices = 5

// bestNotice reads the guides to a release's major version. From a guide without a version it
// takes only a passage that names a successor.
func bestNotice(guides []provider.Guide, t target, b boundary, resolve func(name string) string) (best provider.Passage, found bool) {
	for _, guide := range guides {
		if guide.Major != 0 && guide.Major != b.after.Number[0] {
			continue
		}
		notices := removalNotices(guide.Sections(), t)
		for _, notice := range notices[:min(len(notices), maxNotices)] {
			if names, _ := namesAfterCue(notice.Text, resolve); len(names) > 0 {
				return notice, true
			}
			if !found && guide.Major != 0 {
				best, found = notice, true
			}
		}
	}
	return best, found
}

// removalNotices returns the paragraphs, and the headings with their text, that say that the target goes.
func removalNotices(sections provider.Sections, t target) []provider.Passage {
	var notices []provider.Passage
	name, about := attr.Leaf(t.path), sections.About(t.typeName, t.data)
	if t.path == "" {
		name = t.typeName
		for _, s := range about {
			for _, p := range s.Paragraphs {
				if speaksOfType.MatchString(p.Text) && saysRemoved.MatchString(p.Text) {
					notices = append(notices, p)
				}
			}
		}
	}
	if t.path == "" || t.typeName == "" {
		about = append(about, sections...)
	}
	for _, s := range about {
		if isSubject(s.Heading, name) && saysRemoved.MatchString(s.Heading.Text) {
			whole := s.Heading
			for _, p := range s.Paragraphs[:min(len(s.Paragraphs), 2)] {
				whole.Text += ". " + p.Text
			}
			notices = append(notices, whole)
		}
		for _, p := range s.Paragraphs {
			if isSubject(p, name) && saysRemoved.MatchString(s.Heading.Text+" "+p.Text) && !inOtherBlock(p.Text, t.path) {
				notices = append(notices, p)
			}
		}
	}
	return notices
}

// isSubject reports a passage that has a name, and not only as the successor of another.
func isSubject(p provider.Passage, name string) bool {
	if !strings.Contains(p.Text, name) {
		return false
	}
	p.Text = strings.TrimLeft(p.Text, "| ")
	if cue := successorCue.FindStringIndex(p.Text); cue != nil {
		p.Text = p.Text[:cue[0]]
	}
	return p.Mentions(name)
}

// inOtherBlock reports a text that has the path's last name only at the end of another path.
func inOtherBlock(text, path string) bool {
	text, name := listIndex.ReplaceAllString(text, ""), attr.Leaf(path)
	return path != "" && strings.Contains(text, "."+name+"`") && !strings.Contains(text, "`"+name+"`") &&
		(parentPath(path) == "" || !strings.Contains(text, attr.Leaf(parentPath(path))+"."+name))
}

var deprecatedSentence = regexp.MustCompile(`(?i)(?:^|\. )((?:[^.]|\.\S)*deprecated.*)`)

// docsOnRemoval returns what the last docs of the target said of its deprecation. The
// sentences before that describe the target, and may name anything.
func (c *nameCheck) docsOnRemoval(t target, r *record.Release) []string {
	page := c.pageOf(t, r)
	var passages []provider.Passage
	if entry, found := page.Entry(t.path); found {
		passages = append([]provider.Passage{entry.Passage}, page.NotesOn(t.path)...)
	} else if page != nil && t.path == "" {
		passages = slices.DeleteFunc(slices.Clone(page.Notes), func(note provider.Passage) bool {
			return !note.Mentions(t.typeName) && !speaksOfType.MatchString(note.Text)
		})
	}
	var texts []string
	for _, p := range passages {
		if m := deprecatedSentence.FindStringSubmatch(p.Text); m != nil {
			texts = append(texts, m[1])
		}
	}
	return texts
}
