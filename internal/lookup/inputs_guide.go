package lookup

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/provider"
)

// inputNotice is a passage of a guide that says that something goes from the reporter's directory.
type inputNotice struct {
	provider.Passage
	// subject is the part that must name the input: of a heading with its text, the heading.
	subject provider.Passage
	// versioned reports that its guide is for this major version, and not for any.
	versioned bool
}

// inputNotices reads the guides to a release's major version.
func (c inputCall) inputNotices(b boundary, current *record.Release) []inputNotice {
	scope := guideScope{}
	if dir := path.Clean(c.dir); dir != "." {
		scope.ours = labelWords(path.Base(dir))
		scope.all = append(scope.all, scope.ours)
	}
	for _, r := range []*record.Release{b.before, b.after} {
		for _, e := range c.ProviderAt(r.Commit).Dir("modules") {
			if words := labelWords(e.Name); e.Dir && len(words) > 0 {
				scope.all = append(scope.all, words)
			}
		}
	}
	var notices []inputNotice
	for _, guide := range c.ProviderAt(current.Commit).Guides() {
		if guide.Major != 0 && guide.Major != b.after.Number[0] {
			continue
		}
		for _, s := range guide.Sections() {
			items := scope.keep(s.Items())
			if len(items) > 0 && saysRemoved.MatchString(s.Heading.Text) {
				whole := s.Heading
				for _, item := range items[:min(len(items), 2)] {
					if len(item.Parents) == 0 {
						whole.Text += ". " + item.Text
					}
				}
				notices = append(notices, inputNotice{whole, s.Heading, guide.Major != 0})
			}
			for _, item := range items {
				if removesInput(item) {
					notices = append(notices, inputNotice{item.Passage, item.Passage, guide.Major != 0})
				}
			}
		}
	}
	return notices
}

var (
	saysOutput = regexp.MustCompile(`(?i)\boutputs?\b`)
	saysInput  = regexp.MustCompile(`(?i)\b(?:variable|input|argument)s?\b`)
)

// removesInput reports an item that speaks of a removal, or stands under a line that does,
// and that is not listed among the outputs.
func removesInput(item provider.Item) bool {
	for _, label := range slices.Backward(slices.Concat(item.Headings, item.Parents)) {
		if saysInput.MatchString(label.Text) {
			break
		} else if saysOutput.MatchString(label.Text) {
			return false
		}
	}
	return slices.ContainsFunc(slices.Concat(item.Headings[len(item.Headings)-1:], item.Parents, []provider.Passage{item.Passage}),
		func(p provider.Passage) bool { return saysRemoved.MatchString(p.Text) })
}

// noticeOn prefers a passage that names a successor, and then one that starts with the input.
// From a guide without a version it takes only the first kind.
func (c inputChange) noticeOn(name string) (best provider.Passage, found bool) {
	leads := func(p provider.Passage) bool { return strings.HasPrefix(strings.TrimLeft(p.Text, "|* "), "`"+name+"`") }
	for _, notice := range c.notices {
		if !isSubject(notice.subject, name) {
			continue
		}
		if names, _ := namesAfterCue(notice.Text, c.resolve); len(names) > 0 {
			return notice.Passage, true
		}
		if notice.versioned && (!found || leads(notice.Passage) && !leads(best)) {
			best, found = notice.Passage, true
		}
	}
	return best, found
}

// guideScope tells which part of a module a guide's item is about. A sub-module is known by
// the words of its directory's name.
type guideScope struct {
	// ours is empty for the root module.
	ours []string
	all  [][]string
}

// keep returns those of one section's items that apply to the reporter's directory. An item
// under no sub-module applies to all, unless the section lists sub-modules apart from the root.
func (s guideScope) keep(items []provider.Item) []provider.Item {
	type verdict struct{ subModule, ours bool }
	labels := map[int]verdict{} // by line
	var own, general []provider.Item
	divided := false
	for _, item := range items {
		var innermost verdict
		for _, label := range slices.Concat(item.Headings, item.Parents) {
			v, known := labels[label.Line]
			if !known {
				v.subModule, v.ours = s.names(label.Text)
				labels[label.Line] = v
			}
			if v.subModule {
				innermost = v
			}
		}
		if divided = divided || innermost.subModule; innermost.ours {
			own = append(own, item)
		} else if !innermost.subModule {
			general = append(general, item)
		}
	}
	if divided && len(s.ours) > 0 {
		return own
	}
	return general
}

var (
	saysSubModule = regexp.MustCompile(`(?i)\bsub[- ]?module\b`)
	labelWord     = regexp.MustCompile(`\w+`)
)

// names reports whether a heading or a parent item names a sub-module, and whether that is ours.
// It must say "module", or have no other words than the name: a directory can be named for a common word.
func (s guideScope) names(label string) (subModule, ours bool) {
	words := labelWords(label)
	saysModule := slices.Contains(words, "module") || slices.Contains(words, "submodule")
	var named [][]string
	for _, dir := range s.all {
		if saysModule && hasAll(words, dir) || len(words) > 0 && hasAll(dir, words) {
			named = append(named, dir)
		}
	}
	// "The private cluster module" does not name the directory "cluster".
	ours = slices.ContainsFunc(named, func(dir []string) bool { return slices.Equal(dir, s.ours) }) &&
		!slices.ContainsFunc(named, func(dir []string) bool { return len(dir) > len(s.ours) && hasAll(dir, s.ours) && hasAll(words, dir) })
	return len(named) > 0 || saysSubModule.MatchString(label), ours
}

// labelWords keeps a name with underscores whole, since that is an input's more often than a directory's.
func labelWords(label string) []string {
	words := labelWord.FindAllString(strings.ToLower(label), -1)
	for i, word := range words {
		words[i] = singular(word)
	}
	return words
}

func hasAll(words, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(words, word) })
}
