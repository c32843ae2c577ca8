package evidence

import (
	"regexp"
	"strings"
)

var saysDataSource = regexp.MustCompile(`(?i)\bdata[ _-]?source(?:\b|_)|\bdata[. ]+[\x60"]?[a-z0-9]+_`)

// MeansDataSource decides whether an issue means the data source of a type, and not the
// resource. It is certain where Terraform's own output tells. With no type, the title decides.
func (f Facts) MeansDataSource(typeName string) (data, certain bool) {
	if typeName == "" {
		return saysDataSource.MatchString(f.Title), false
	}
	for _, d := range f.Diagnostics {
		switch {
		case d.Resource != typeName:
		case d.Address != "":
			return strings.Contains("."+d.Address, ".data."+typeName), true
		case d.Problem == UnsupportedResource:
			return strings.Contains(lower(d.Summary), "data source"), true
		}
	}
	// Before 0.15, an error shows the block and no address.
	if inData, inResource := strings.Contains(f.Output, `in data "`+typeName+`"`), strings.Contains(f.Output, `in resource "`+typeName+`"`); inData != inResource {
		return inData, true
	}
	for _, change := range f.Changes {
		if change.Resource == typeName && change.Action != "read" {
			return false, true
		}
	}
	modes := map[string]bool{}
	for _, block := range f.Config {
		modes[block.Mode] = modes[block.Mode] || block.Type == typeName
	}
	return saysDataSource.MatchString(f.Title) || modes["data"] && !modes["resource"], false
}
