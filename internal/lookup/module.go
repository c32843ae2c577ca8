package lookup

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage/evidence"
)

// moduleQuery reads the module's own clone.
type moduleQuery struct {
	*history.Query
	// reported is the reporter's release of the module, or nil.
	reported *record.Release
}

func (q *query) openModule() moduleQuery {
	m := moduleQuery{Query: q.source.Module.Query(q.ctx, q.at)}
	for _, version := range q.facts.Versions.Module {
		if r := m.FindRelease(version); r != nil && (m.reported == nil || m.reported.Before(r)) {
			m.reported = r
		}
	}
	return m
}

// checkModule explains a refused input, and a provider that the module allows but cannot use.
func (q *query) checkModule() error {
	refusals := q.facts.Refusals()
	if q.source.Module == nil || len(refusals) == 0 {
		return nil
	}
	m := q.openModule()
	q.checkInputs(m, refusals)
	q.checkMinimum(m, refusals)
	return m.Close()
}

// pathsInModule finds a refused argument in the module's own file, which shows its block.
func (q *query) pathsInModule(r evidence.Refusal) []string {
	if q.source.Module == nil || r.File == "" {
		return nil
	}
	m := q.openModule()
	defer m.Close() // checkModule reads the same file, and reports a failure
	paths, _ := m.uses(r)
	return paths
}

// commit is the reporter's release of the module, or else its default branch.
func (m moduleQuery) commit() string {
	if m.reported != nil {
		return m.reported.Commit
	}
	if m.Tip() < 0 {
		return ""
	}
	return m.Commits[m.Tip()].Hash
}

// uses reports whether the file that an error names is ours: other modules have files of the
// same name, so ours must use what was refused. It returns the paths of a refused argument.
func (m moduleQuery) uses(r evidence.Refusal) (paths []string, used bool) {
	if m.commit() == "" || r.File == "" {
		return nil, false
	}
	for _, b := range hclBlocks(m.ProviderAt(m.commit()), r.File) {
		if len(b.Labels) == 2 && b.Labels[0] == r.Resource {
			used, paths = true, append(paths, pathsOf(b.Body, "", r.Name)...)
		}
	}
	return paths, used && (r.Name == "" || len(paths) > 0)
}

func pathsOf(body *hclsyntax.Body, parent, name string) []string {
	var paths []string
	if body.Attributes[name] != nil {
		paths = append(paths, childPath(parent, name))
	}
	for _, b := range body.Blocks {
		inside := parent
		if b.Type == "dynamic" && len(b.Labels) == 1 {
			inside = childPath(parent, b.Labels[0])
		} else if b.Type != "content" || parent == "" {
			inside = childPath(parent, b.Type)
		}
		if inside == childPath(parent, name) {
			paths = append(paths, inside)
		}
		paths = append(paths, pathsOf(b.Body, inside, name)...)
	}
	return paths
}

// hclBlocks returns the top-level blocks of a file, or none if it does not parse.
func hclBlocks(code *provider.Release, file string) hclsyntax.Blocks {
	text, _ := code.Read(file)
	parsed, diagnostics := hclsyntax.ParseConfig([]byte(strings.TrimPrefix(text, "\ufeff")), file, hcl.InitialPos)
	body, ok := parsed.Body.(*hclsyntax.Body)
	if !ok || diagnostics.HasErrors() {
		return nil
	}
	return body.Blocks
}

// configFiles lists the configuration in one directory.
func configFiles(code *provider.Release, dir string) []string {
	var files []string
	for _, e := range code.Dir(path.Clean(dir)) {
		if !e.Dir && slices.Contains([]string{".tf", ".tofu"}, path.Ext(e.Name)) {
			files = append(files, path.Join(dir, e.Name))
		}
	}
	return files
}

// stringValue returns a literal string, or nothing.
func stringValue(expr hcl.Expression) string {
	if value, diagnostics := expr.Value(nil); !diagnostics.HasErrors() && value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return ""
}
