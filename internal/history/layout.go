package history

import (
	"path"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/provider"
)

func (s Subject) expand(pattern string) string {
	return strings.NewReplacer("{type}", s.Type, "{name}", s.Name()).Replace(pattern)
}

// The base names that providers give a resource's and a data source's files.
var (
	resourceBases = []string{"{name}_resource.go", "{name}_resource_gen.go", "resource_{type}.go", "resource_{name}.go", "resource_arm_{name}.go"}
	dataBases     = []string{
		"{name}_data_source.go", "{name}_data_source_gen.go", "data_source_{type}.go", "data_source_{name}.go",
		"data_source_arm_{name}.go", "datasource_{type}.go", "datasource_{name}.go",
	}
)

// locate finds a subject's own files at a position: by the settings, else by the
// provider's registration of the type, else by their names.
func (q *Query) locate(s Subject, position int) []string {
	files := q.existing(q.bySetting(s), position)
	if len(files) == 0 {
		files = q.existing(ownFiles(s, q.ProviderAt(q.Commits[position].Hash).Type(s.Type, s.Data)), position)
	}
	if len(files) == 0 {
		files = q.existing(q.namedFor(s), position)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// ownFiles picks, of the files that define a type, those whose names are most like the type's.
// The others are shared by many types, such as a builder of IAM resources.
func ownFiles(s Subject, t *provider.Type) []string {
	if t == nil {
		return nil
	}
	likeness := func(file string) (words int) {
		for word := range strings.SplitSeq(s.Name(), "_") {
			if strings.Contains(path.Base(path.Dir(file))+"/"+path.Base(file), word) {
				words++
			}
		}
		return words
	}
	files := []string{t.File}
	for _, operation := range t.Operations {
		if operation.Name != "upgrade" {
			files = append(files, operation.File)
		}
	}
	for _, a := range t.Attributes {
		if likeness(a.File) > likeness(t.File) {
			files = append(files, a.File)
		}
	}
	best := likeness(slices.MaxFunc(files, func(a, b string) int { return likeness(a) - likeness(b) }))
	return slices.DeleteFunc(files, func(file string) bool { return likeness(file) < best })
}

func (q *Query) bySetting(s Subject) []string {
	var files []string
	for _, pattern := range q.resourceFiles {
		pattern = s.expand(pattern)
		for _, file := range q.paths {
			if matched, _ := path.Match(pattern, file); matched && isDataSourceFile(file) == s.Data {
				files = append(files, file)
			}
		}
	}
	return files
}

func isDataSourceFile(file string) bool {
	return strings.Contains(file, "data_source") || strings.Contains(file, "datasource")
}

// namedFor lists every path, past or present, that is named for a subject. That is the
// only way to find a type which is no longer registered.
func (q *Query) namedFor(s Subject) []string {
	if !q.MayHave(s.Type) {
		return nil
	}
	bases, inOwnDirectory := resourceBases, []string{"resource.go", "schema.go"}
	if s.Data {
		bases, inOwnDirectory = dataBases, []string{"data_source.go", "data_source_schema.go"}
	}
	var files []string
	for _, base := range bases {
		files = append(files, q.byBase[s.expand(base)]...)
	}
	for _, base := range inOwnDirectory {
		for _, file := range q.byBase[base] {
			if dir := path.Dir(file); path.Base(dir) == s.Name() && q.revisions[path.Join(dir, inOwnDirectory[0])] != nil {
				files = append(files, file)
			}
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return strings.Contains(file, "/migration") })
}

func (q *Query) existing(files []string, position int) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return q.blobAt(file, position) == "" })
}

// IsProvider tells a provider's repository from a module's.
func (x *index) IsProvider() bool {
	return strings.Contains(x.Name, "provider") || slices.ContainsFunc(x.paths, func(file string) bool {
		return strings.Contains(file, "provider") || strings.Contains(file, "resource")
	})
}

// MayHave reports false for the name of another provider, or for one of its types.
func (x *index) MayHave(name string) bool {
	ours, conventional := strings.CutPrefix(x.Name, "terraform-provider-")
	prefix, _, _ := strings.Cut(name, "_")
	return !conventional || strings.HasPrefix(ours+"-", prefix+"-") || strings.ReplaceAll(ours, "-", "") == prefix
}
