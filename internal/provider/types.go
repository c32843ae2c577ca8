package provider

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/provider/static"
)

type typeKey struct {
	name string
	data bool
}

// maxLikelyFiles bounds the files, besides tables, that the search for one type reads.
const maxLikelyFiles = 150

// tableFile matches the names of the files in which providers list their types.
var tableFile = regexp.MustCompile(`^(?:(?:\w+_)?provider\w*|regist\w+|service_package_gen|(?:data_?|re)sources\w*)\.go$`)

// Type returns a resource or a data source, or nil if none of that name was found. Readers share it, so it must not be changed.
func (r *Release) Type(name string, data bool) *Type {
	key := typeKey{name, data}
	t, known := r.types[key]
	if !known && typeName.MatchString(name) && strings.HasPrefix(name, r.typePrefix()) {
		t = cached(r.reader, r.reader.cache.types, fmt.Sprint(r.commit, key), func() (*Type, int) {
			if t := r.searchType(key); t != nil {
				return t, 1000 + 400*len(t.Attributes)
			}
			return nil, 200
		})
		r.types[key] = t
	}
	return t
}

func (r *Release) searchType(key typeKey) *Type {
	home := "type " + key.name
	if key.data {
		home = "data " + key.name
	}
	if file, ok := r.reader.cache.homes.Get(home); ok {
		if t := r.typeIn(file, key); t != nil {
			return t
		}
	}
	for _, file := range r.likelyFiles(key.name) {
		if t := r.typeIn(file, key); t != nil {
			r.reader.cache.homes.Put(home, file, 200)
			return t
		}
	}
	return nil
}

func (r *Release) typeIn(file string, key typeKey) *Type {
	for _, d := range r.Declarations(file) {
		// A table that spells out other names only is not worth evaluating.
		if listsAllConstructors(d) || r.namesTypes(d) && !strings.Contains(d.Text, `"`+key.name+`"`) {
			continue
		}
		for _, entry := range r.registrations(d) {
			if entry.name == key.name {
				if t := r.readType(entry); t != nil && t.Data == key.data {
					return t
				}
			}
		}
	}
	return nil
}

// namesTypes reports a declaration that has a type's whole name as a key, or as the result.
func (r *Release) namesTypes(d Declaration) bool {
	_, rest, _ := strings.Cut(d.Text, `"`+r.typePrefix()+"_")
	name, rest, _ := strings.Cut(rest, `"`)
	return typeName.MatchString(name) && !strings.HasSuffix(name, "_") && rest != "" && strings.ContainsAny(rest[:1], ":],\n")
}

// listsAllConstructors reports a framework provider's Resources or DataSources method. It
// leads into every package, so it serves only for the types that no file names itself.
func listsAllConstructors(d Declaration) bool {
	_, method, _ := strings.Cut(d.Name(), ".")
	return (method == "Resources" || method == "DataSources") && constructorList.MatchString(d.Header())
}

// likelyFiles orders the files that may register a type: the few whose paths are most
// like its name, then the tables, then more of the former.
func (r *Release) likelyFiles(name string) []string {
	words := strings.Split(strings.TrimPrefix(name, r.typePrefix()+"_"), "_")
	type scored struct {
		file  string
		score int
	}
	var ranked []scored
	for _, file := range r.GoFiles() {
		dir, base := path.Split(file)
		text := strings.ReplaceAll(path.Base(dir), "_", "") + stem(base)
		// Each letter in common counts for the file, and each other one a little against it.
		score := -len(text)
		for _, word := range words {
			if strings.Contains(text, word) {
				score += 5 * len(word)
			}
		}
		ranked = append(ranked, scored{file, score})
	}
	slices.SortFunc(ranked, func(a, b scored) int {
		if a.score != b.score {
			return b.score - a.score
		}
		return strings.Compare(a.file, b.file)
	})
	var files, tables []string
	for _, s := range ranked {
		if files = append(files, s.file); isTableFile(path.Base(s.file)) {
			tables = append(tables, s.file)
		}
	}
	first := min(len(files), 6)
	return slices.Concat(files[:first], tables, files[first:min(len(files), maxLikelyFiles)])
}

// isTableFile spares the pattern most of a provider's thousands of files.
func isTableFile(name string) bool {
	mayBe := strings.Contains(name, "provider") || strings.Contains(name, "sources") || strings.HasPrefix(name, "regist") || strings.HasPrefix(name, "service_")
	return mayBe && tableFile.MatchString(name)
}

// Types returns every resource and data source, sorted by name. It reads all the code.
func (r *Release) Types() []*Type {
	found := map[typeKey]*Type{}
	read := func(d Declaration) {
		for _, entry := range r.registrations(d) {
			r.refund() // The reader's limit is meant for a few types.
			if t := r.readType(entry); t != nil && found[typeKey{t.Name, t.Data}] == nil {
				found[typeKey{t.Name, t.Data}] = t
			}
		}
		delete(r.registered, d.Decl) // or the whole provider would stay in memory
	}
	var lists []Declaration
	for _, file := range r.GoFiles() {
		for _, d := range r.Declarations(file) {
			if listsAllConstructors(d) {
				lists = append(lists, d)
			} else {
				read(d)
			}
		}
	}
	for _, d := range lists {
		read(d)
	}
	return slices.SortedFunc(maps.Values(found), func(a, b *Type) int {
		if a.Name == b.Name && b.Data {
			return -1
		}
		return cmp.Or(strings.Compare(a.Name, b.Name), 1)
	})
}

// TypeNames lists the resources or the data sources that have a page in the docs, sorted.
// It is cheap, and Type tells whether one really exists.
func (r *Release) TypeNames(data bool) []string {
	dirs := []string{"website/docs/r", "docs/resources"}
	if data {
		dirs = []string{"website/docs/d", "docs/data-sources"}
	}
	var names []string
	for _, dir := range dirs {
		for _, e := range r.Dir(dir) {
			name, _, _ := strings.Cut(e.Name, ".")
			names = append(names, r.typePrefix()+"_"+strings.TrimPrefix(name, r.typePrefix()+"_"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// readType returns nil if none of a registration's values defines a type.
func (r *Release) readType(entry registration) *Type {
	r.renew()
	for _, value := range entry.values {
		definition := r.definition(value, maxWrapping)
		if definition == nil {
			continue
		}
		b := r.newBuilder(entry.name)
		switch {
		case isSDK(definition, "Resource"):
			b.sdkResource(definition)
		case r.hasMethod(definition, "Arguments") == Yes:
			b.typedResource(definition)
		default:
			b.frameworkResource(definition)
		}
		if description, ok := static.Force(value).(*static.Struct); ok && description != definition {
			b.addedByProvider(description)
		}
		return b.finish()
	}
	return nil
}

// addedByProvider notes what aws adds to a type when it starts, going by the struct that registers it.
func (b *builder) addedByProvider(description *static.Struct) {
	if how, ok := description.Field("Import").(*static.Struct); ok && isTrue(how.Field("WrappedImport")) {
		b.Importer = Yes
	} else if !static.IsZero(description.Field("Import")) && b.Importer != Yes {
		b.Importer = Unknown
	}
	switch region, _ := description.Field("Region").(*static.Struct); {
	case region == nil:
		b.open = b.open || !static.IsZero(description.Field("Region"))
	case isTrue(region.Field("IsOverrideEnabled")):
		b.Attributes = append(b.Attributes, Attribute{
			Path: "region", Kind: "string", Optional: true, Computed: true, MayForceNew: !b.Data,
			Deprecated: isTrue(region.Field("IsOverrideDeprecated")), Position: description.Position(),
		})
	}
}
