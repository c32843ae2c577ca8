package provider

import (
	"regexp"
	"slices"
	"strings"
)

// Import is what a page says of importing its type.
type Import struct {
	// Position is that of the section's heading. Its Line is zero if there is none.
	Position
	// IDs are the documented formats, or else the examples.
	IDs []string
	// Unsupported reports that the section says that the type cannot be imported.
	Unsupported bool
}

var (
	entryStart = regexp.MustCompile("^(?:<a [^>]*>\\s*(?:</a>)?\\s*)?\\[?\\**`([a-z0-9_.*#]+)`\\**(?:\\]\\([^)]*\\))?\\s*[-–:]?\\s*")
	// blockIntro matches "A `retry` block supports", "The `a` and `b` blocks contain" and "`retry` supports".
	blockIntro = regexp.MustCompile("(?i)^(?:<a [^>]*>\\s*(?:</a>)?\\s*)?(?:(?:an?|the|each|elements of|optional|required|nested) +)*" +
		"((?:`[a-z0-9_.]+`(?:,? +(?:and|or) +|, *| +))+)(?:[a-z-]+ +){0,3}?(?:supports?|contains?|exports?|includes?|accepts?|allows|ha(?:s|ve))\\b")
	topLevelIntro = regexp.MustCompile(`(?i)^(?:in addition\b|the following (?:\w+ )?(?:arguments|attributes) are (?:supported|exported|required|optional)[:.]?$)`)
	nestedAnchor  = regexp.MustCompile(`^<a name="nested_([a-z0-9_]+)"`)
	quotedPath    = regexp.MustCompile("`([a-z0-9_.]+)`")
	pathIndex     = regexp.MustCompile(`\.(?:\d+|[*#])(\.|$)`)
	headingFiller = regexp.MustCompile(`(?: (?:configuration|blocks?|arguments?|options|reference))+$`)
)

// pageReader follows which block a page is describing.
type pageReader struct {
	page *Page
	// blocks are those being described, and level is that of the heading which named them.
	blocks []string
	level  int
	// open indexes the last entry at each depth of the current list.
	open []int
}

func (p *Page) read(typeName string, blocks []docBlock) {
	r := pageReader{page: p, blocks: []string{""}}
	importLevel := 0
	for _, b := range blocks {
		if b.heading > 0 && b.heading <= importLevel {
			importLevel = 0
		}
		if b.heading > 0 && p.Import.Line == 0 && slices.Contains([]string{"import", "imports", "importing"}, strings.ToLower(b.Text)) {
			p.Import.Position, importLevel, r.open = b.Position, b.heading, nil
		}
		if label := callout.FindString(b.Text); label != "" {
			r.note(Passage{b.Position, b.Text[len(label):]})
		} else if importLevel == 0 && b.code == nil {
			r.add(b)
		}
		if importLevel > 0 {
			p.Import.add(typeName, b)
		}
	}
	if formats := slices.DeleteFunc(slices.Clone(p.Import.IDs), func(id string) bool { return !placeholder.MatchString(id) }); len(formats) > 0 {
		p.Import.IDs = formats
	}
	p.Import.Unsupported = p.Import.Unsupported && len(p.Import.IDs) == 0
}

func (r *pageReader) note(note Passage) {
	r.page.Notes = append(r.page.Notes, note)
	if len(r.open) > 0 {
		entry := &r.page.Entries[r.open[len(r.open)-1]]
		entry.Notes = append(entry.Notes, note)
	}
}

func (r *pageReader) add(b docBlock) {
	if b.heading > 0 {
		r.heading(b)
	} else if start := entryStart.FindStringSubmatch(b.Text); start != nil && b.item {
		r.entry(b, withoutIndexes(start[1]), b.Text[len(start[0]):])
	} else if intro := blockIntro.FindStringSubmatch(b.Text); intro != nil && (b.depth == 0 || strings.HasSuffix(b.Text, ":")) {
		r.blocks, r.open = quotedPaths(intro[1]), nil
		if anchor := nestedAnchor.FindStringSubmatch(b.Text); anchor != nil {
			r.blocks = append(r.blocks, anchor[1])
		}
	} else if b.depth == 0 {
		if r.open = nil; r.level <= 2 && topLevelIntro.MatchString(b.Text) {
			r.blocks = []string{""}
		}
	} else if !b.item && len(r.open) >= b.depth {
		if entry := &r.page.Entries[r.open[b.depth-1]]; len(entry.Text) < maxEntryLength {
			entry.Text += " " + b.Text
		}
	}
}

const maxEntryLength = 4000

func (r *pageReader) heading(b docBlock) {
	r.open = nil
	words := headingFiller.ReplaceAllString(strings.ToLower(b.Text), "")
	if named := quotedPaths(b.Text); len(named) > 0 && b.heading > 1 {
		r.blocks, r.level = named, b.heading
	} else if b.heading > max(r.level, 2) && slices.Contains([]string{"arguments", "attributes", "required", "optional", "read-only"}, words) {
		return
	} else if r.level = b.heading; strings.Contains(words, "_") || words == "timeouts" {
		r.blocks = []string{words}
	} else {
		// A heading in plain words may name a block, or only group top-level arguments.
		r.blocks = []string{"", strings.ReplaceAll(words, " ", "_")}
	}
}

func (r *pageReader) entry(b docBlock, name, text string) {
	r.open = r.open[:min(len(r.open), b.depth-1)]
	e := Entry{Name: name, Passage: Passage{b.Position, text}, blocks: r.blocks}
	if i := strings.LastIndexByte(name, '.'); i >= 0 {
		e.Name, e.blocks = name[i+1:], []string{name[:i]}
	} else if len(r.open) > 0 {
		e.blocks = []string{r.page.Entries[r.open[len(r.open)-1]].Name}
	}
	r.open = append(r.open, len(r.page.Entries))
	r.page.Entries = append(r.page.Entries, e)
}

func quotedPaths(text string) []string {
	var paths []string
	for _, match := range quotedPath.FindAllStringSubmatch(text, 20) {
		paths = append(paths, withoutIndexes(match[1]))
	}
	return paths
}

func withoutIndexes(path string) string { return pathIndex.ReplaceAllString(path, "$1") }

var (
	importCommand = regexp.MustCompile(`(?:terraform|tofu) import +['"]?(?:module\.\S+?\.)?([a-z0-9_]+)\.\S+ +(\S.*)`)
	importFormat  = regexp.MustCompile("^`([^`]+)`$")
	importBlockID = regexp.MustCompile(`^id\s*=\s*"(.+)"$`)
	placeholder   = regexp.MustCompile(`\{\{.+\}\}|<.+>`)
	cannotImport  = regexp.MustCompile(`(?i)(?:not|n't) (?:currently |yet )?support (?:\W?terraform )?import|resources? can(?:not|'t| not) be imported|import(?:ing)? is not (?:currently |yet )?supported`)
)

const maxImportIDs = 10

func (i *Import) add(typeName string, b docBlock) {
	i.Unsupported = i.Unsupported || cannotImport.MatchString(b.Text)
	keep := func(id string) {
		if id = strings.Trim(id, `'"`); len(i.IDs) < maxImportIDs && !slices.Contains(i.IDs, id) {
			i.IDs = append(i.IDs, id)
		}
	}
	// On a page that several types share, only a command says whose ID it is.
	shared := iamSuffix.MatchString(typeName)
	if match := importFormat.FindStringSubmatch(b.Text); match != nil && b.item && !shared && placeholder.MatchString(match[1]) {
		keep(match[1])
	}
	for _, line := range append(b.code, strings.Split(b.Text, "`")...) {
		if match := importCommand.FindStringSubmatch(line); match != nil && (match[1] == typeName || !shared) {
			keep(match[2])
		} else if match := importBlockID.FindStringSubmatch(line); match != nil && !shared && !slices.ContainsFunc(b.code, isIdentityBlock) {
			keep(match[1])
		}
	}
}

func isIdentityBlock(line string) bool { return strings.HasPrefix(line, "identity") }
