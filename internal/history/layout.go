package history

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

func (s subject) expand(pattern string) string {
	return strings.NewReplacer("{type}", s.typ, "{name}", s.name()).Replace(pattern)
}

// The base names that providers give a resource's and a data source's files.
var (
	resourceBases = []string{
		"{name}_resource.go", "{name}_resource_gen.go", "resource_{type}.go", "resource_{name}.go",
		"resource_arm_{name}.go", "schema_{type}.go",
	}
	dataSourceBases = []string{
		"{name}_data_source.go", "{name}_data_source_gen.go", "data_source_{type}.go", "data_source_{name}.go",
		"data_source_arm_{name}.go", "datasource_{type}.go", "datasource_{name}.go",
	}
	dataSourceFile = regexp.MustCompile(`data_?source`)
	tableFile      = regexp.MustCompile(`^(?:provider|registration|register)\w*\.go$`)
)

// locate finds a subject's own files at a position, by the cheapest way that works.
func (q *Query) locate(s subject, position int) []string {
	for _, find := range []func(subject, int) []string{q.bySetting, q.byName, q.byTable, q.byDeclaredType} {
		if files := find(s, position); len(files) > 0 {
			slices.Sort(files)
			return slices.Compact(files)
		}
	}
	return nil
}

func (x *index) isProvider() bool {
	return strings.Contains(x.Name, "provider") || slices.ContainsFunc(x.paths, func(file string) bool {
		return strings.Contains(file, "provider") || strings.Contains(file, "resource")
	})
}

// mayHave rules out another provider's type, whose name without its prefix could
// match one of our files.
func (x *index) mayHave(s subject) bool {
	provider, conventional := strings.CutPrefix(x.Name, "terraform-provider-")
	prefix, _, _ := strings.Cut(s.typ, "_")
	return !conventional || strings.HasPrefix(provider+"-", prefix+"-") || strings.ReplaceAll(provider, "-", "") == prefix
}

func (q *Query) existing(files []string, position int) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return q.blobAt(file, position) == "" })
}

func (q *Query) bySetting(s subject, position int) []string {
	var files []string
	for _, pattern := range q.resourceFiles {
		pattern = s.expand(pattern)
		for _, file := range q.paths {
			if matched, _ := path.Match(pattern, file); matched && dataSourceFile.MatchString(file) == s.data {
				files = append(files, file)
			}
		}
	}
	return q.existing(files, position)
}

func (q *Query) byName(s subject, position int) []string {
	return slices.DeleteFunc(q.existing(q.namedFor(s), position), func(file string) bool {
		// A name can mislead, as when one service's "bucket" is not another's.
		types := q.summary(q.blobAt(file, position)).Types
		return len(types) > 0 && !s.among(types)
	})
}

// namedFor lists every path, past or present, that is named for a subject.
func (q *Query) namedFor(s subject) []string {
	if !q.mayHave(s) {
		return nil
	}
	bases, inOwnDirectory := resourceBases, []string{"resource.go", "schema.go", "model.go"}
	if s.data {
		bases, inOwnDirectory = dataSourceBases, []string{"data_source.go", "data_source_schema.go", "data_source_model.go"}
	}
	var files []string
	for _, base := range bases {
		files = append(files, q.byBase[s.expand(base)]...)
	}
	for _, base := range inOwnDirectory {
		for _, file := range q.byBase[base] {
			if dir := path.Dir(file); path.Base(dir) == s.name() && q.revisions[path.Join(dir, inOwnDirectory[0])] != nil {
				files = append(files, file)
			}
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return strings.Contains(file, "/migration") })
}

func (s subject) among(types []string) bool {
	return slices.Contains(types, s.typ) || slices.Contains(types, "_"+s.name())
}

// tableEntries returns the identifiers with which the provider's tables build a
// subject, by the file that holds the table.
func (q *Query) tableEntries(s subject, position int) map[string][]string {
	entries := map[string][]string{}
	for _, file := range q.paths {
		if !strings.Contains(file, "/provider") && !strings.Contains(file, "/regist") && strings.Contains(file, "/") ||
			!tableFile.MatchString(path.Base(file)) {
			continue
		}
		for _, entry := range q.registrations(q.blobAt(file, position)) {
			if entry.Type == s.typ && len(entry.Uses) > 0 && strings.Contains(strings.ToLower(entry.Uses[0]), "datasource") == s.data {
				entries[file] = entry.Uses
			}
		}
	}
	return entries
}

func (q *Query) byTable(s subject, position int) []string {
	var files []string
	for table, uses := range q.tableEntries(s, position) {
		// In ResourceIamMember(ZoneSchema, NewZoneUpdater) the function serves
		// many types, and the arguments are this one's.
		for _, names := range [][]string{uses[1:], uses[:1]} {
			found := q.declaring(names, q.byDir[path.Dir(table)], position)
			for _, dir := range q.importedDirs(q.file(q.blobAt(table, position))) {
				if len(found) == 0 && strings.Contains(strings.ToLower(strings.Join(uses, " ")+strings.ReplaceAll(s.typ, "_", "")), path.Base(dir)) {
					found = q.declaring(names, q.byDir[dir], position)
				}
			}
			if len(found) == 0 {
				found = q.declaring(names, q.paths, position)
			}
			if files = append(files, found...); len(found) > 0 {
				break
			}
		}
	}
	return files
}

func (q *Query) declaring(names, files []string, position int) []string {
	if len(names) == 0 {
		return nil
	}
	return slices.DeleteFunc(q.existing(files, position), func(file string) bool {
		return !slices.ContainsFunc(q.summary(q.blobAt(file, position)).Names, func(name string) bool { return slices.Contains(names, name) })
	})
}

// byDeclaredType reads the files that could be the subject's: those with a word
// of its name in their path.
func (q *Query) byDeclaredType(s subject, position int) []string {
	words := strings.Split(s.name(), "_")
	var files []string
	for _, file := range q.paths {
		stem := path.Base(path.Dir(file)) + "/" + strings.TrimSuffix(path.Base(file), ".go")
		if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(stem, word) }) {
			continue
		}
		summary := q.summary(q.blobAt(file, position))
		// A file of several types, such as those for one resource's IAM, holds both kinds.
		if (slices.Contains(summary.Types, s.typ) || s.among(summary.Types) && q.mayHave(s)) && (len(summary.Types) > 2 || s.data == (summary.Data || dataSourceFile.MatchString(path.Base(file)))) &&
			!strings.HasPrefix(path.Base(file), "list_") {
			files = append(files, file)
		}
	}
	return files
}
