package provider

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Page is the documentation of a type, or of the provider's own block.
type Page struct {
	File    string
	Entries []Entry
	// Notes are all its notes and warnings, without their "~> Note:" labels.
	Notes  []Passage
	Import Import
}

// Entry is what a page says of one argument, attribute or block.
type Entry struct {
	Name string
	// Passage holds the text after the name.
	Passage
	// Notes are the notes and warnings directly below it.
	Notes []Passage
	// blocks are the blocks under which it is listed. Hand-written pages give only the end
	// of a block's path. The empty string is the top level.
	blocks []string
}

// Page returns the docs of a resource or a data source, or nil.
func (r *Release) Page(typeName string, data bool) *Page {
	if file := r.pageFile(typeName, data); file != "" {
		return r.page(typeName, file)
	}
	return nil
}

// pageFile returns the path of a type's docs without reading them, or nothing.
func (r *Release) pageFile(typeName string, data bool) string {
	dirs := []string{"website/docs/r", "docs/resources", "docs/r"}
	if data {
		dirs = []string{"website/docs/d", "docs/data-sources", "docs/d"}
	}
	_, short, _ := strings.Cut(typeName, "_")
	stems := []string{short, typeName, "datasource_" + short, "datasource_" + typeName, "data_source_" + short}
	if shared := iamSuffix.ReplaceAllString(typeName, "_iam"); shared != typeName {
		stems = append(stems, iamSuffix.ReplaceAllString(short, "_iam"), shared)
	}
	for _, stem := range stems {
		for _, dir := range dirs {
			if file := r.docFile(dir, stem); file != "" {
				return file
			}
		}
	}
	return ""
}

// iamSuffix matches the types that google documents on one shared page.
var iamSuffix = regexp.MustCompile(`_iam_(?:member|binding|policy|audit_config)$`)

// IndexPage returns the docs of the provider's own block, or nil. It includes the guides
// to which large providers have moved those arguments, so use each entry's own File.
func (r *Release) IndexPage() *Page {
	for _, dir := range docDirs {
		if index := r.docFile(dir, "index"); index != "" {
			guides := path.Join(dir, "guides")
			return r.page("", index, r.docFile(guides, "provider_reference"), r.docFile(guides, "features-block"))
		}
	}
	return nil
}

var docDirs = []string{"website/docs", "docs"}

func (r *Release) docFile(dir, stem string) string {
	for _, extension := range []string{".html.markdown", ".md", ".html.md", ".markdown"} {
		if file := dir + "/" + stem + extension; !strings.Contains(stem, "/") && r.Blob(file) != "" {
			return file
		}
	}
	return ""
}

func (r *Release) page(typeName string, files ...string) *Page {
	page := &Page{File: files[0]}
	for _, file := range files {
		if file != "" {
			markdown, _ := r.Read(file)
			page.read(typeName, docBlocks(file, markdown))
		}
	}
	return page
}

// Entry returns the entry for a dotted path. It returns false if there is none, or if
// two blocks of one name describe it differently. A nil page has none.
func (p *Page) Entry(attribute string) (Entry, bool) {
	if p == nil {
		return Entry{}, false
	}
	parent, name := "", attribute
	if i := strings.LastIndexByte(attribute, '.'); i >= 0 {
		parent, name = attribute[:i], attribute[i+1:]
	}
	var best Entry
	bestFit, ambiguous := 0, false
	for _, e := range p.Entries {
		if e.Name != name {
			continue
		}
		if fit := e.fit(parent); fit > bestFit {
			best, bestFit, ambiguous = e, fit, false
		} else if fit == bestFit && parent != "" && e.Text != best.Text {
			ambiguous = true
		}
	}
	return best, bestFit > 0 && !ambiguous
}

// fit scores how much of a block's path the page gives for the entry. It is zero for another block.
func (e Entry) fit(parent string) int {
	fit := 0
	for _, block := range e.blocks {
		if block == parent || block == strings.ReplaceAll(parent, ".", "_") || block != "" && strings.HasSuffix(parent, "."+block) {
			fit = max(fit, 1+len(block))
		}
	}
	return fit
}

// NotesOn returns the notes below an argument's entry, and then the others that name it.
// A name that the page lists in several blocks counts only with its block's name.
func (p *Page) NotesOn(attribute string) []Passage {
	if p == nil {
		return nil
	}
	entry, _ := p.Entry(attribute)
	notes := slices.Clone(entry.Notes)
	steps := strings.Split(attribute, ".")
	name := steps[len(steps)-1]
	shared := slices.ContainsFunc(p.Entries, func(e Entry) bool { return e.Name == name && e.Position != entry.Position })
	for _, note := range p.Notes {
		if note.Mentions(name) && (!shared || len(steps) > 1 && note.Mentions(steps[len(steps)-2])) && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

var (
	forcesNew = regexp.MustCompile(`(?i)(?:^|[.)] +|[(*])(?:chang(?:ing|es to)|modifying|updating) (?:this|it|the value)(?: (?:value|field|attribute|argument|property|setting))? ` +
		`(?:will )?(?:forces?|recreates?|(?:causes?|triggers?) (?:a |the )?(?:new|re-?creation|replacement))[^.]*|forces new resource\)`)
	condition = regexp.MustCompile(`(?i)\b(?:if|when|unless|except|only|from)\b`)
)

// ForcesNew reports that the entry says, without a condition, that a change replaces the resource.
func (e Entry) ForcesNew() bool {
	said := forcesNew.FindString(e.Text)
	return said != "" && !condition.MatchString(said)
}
