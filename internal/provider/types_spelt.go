package provider

import (
	"path"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/source"
)

// filesToSearch narrows the likely files of a type by their text, since evaluating them all
// makes it slow to learn that a release lacks the type.
func (r *Release) filesToSearch(key typeKey, likely []string) []string {
	_, short, _ := strings.Cut(key.name, "_")
	var spelling []string
	registered, inParts := false, false
	for _, file := range likely {
		decls := r.GoFile(file).Decls
		i := slices.IndexFunc(decls, func(d *source.Decl) bool { return strings.Contains(d.Text, `"`+key.name+`"`) })
		if i >= 0 {
			spelling = append(spelling, file)
			registered = registered || tableFile.MatchString(path.Base(file)) && tableType.MatchString(decls[i].Text)
		}
		for _, d := range decls {
			registered = registered || i >= 0 && strings.HasSuffix(d.Name(), ".ResourceType") && strings.Contains(d.Text, `"`+key.name+`"`)
			inParts = inParts || strings.Contains(d.Text, `"_`+short+`"`)
		}
	}
	switch {
	case inParts:
		return likely
	case registered:
		return spelling
	case len(spelling) == 0 && r.PageFile(key.name, key.data) == "":
		return nil
	}
	return likely
}
