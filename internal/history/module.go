package history

import (
	"context"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Module is the clone of a module's repository. It needs no index, and is safe
// for concurrent use.
type Module struct {
	git git.Repo
}

// OpenModule opens the clone in dir. It never writes to it.
func OpenModule(ctx context.Context, dir string) (*Module, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	return &Module{git: repo}, nil
}

// installedFile matches the place of an error in a module that Terraform installed.
var installedFile = regexp.MustCompile(`\.terraform/modules/[^/\s]+/(\S+?\.(?:tf|tofu))\b`)

// lowMinimum reports a module whose constraint allows a release of the provider
// older than the one that its code needs. It returns nil if the constraint is high
// enough, or if the error is not known to be in the module's own code.
func (m *Module) lowMinimum(ctx context.Context, provider view, facts evidence.Facts, missing []sought, neededName string) (*triage.LowMinimum, error) {
	needed := provider.release(neededName)
	if needed == nil || len(facts.Resources) == 0 {
		return nil, nil
	}
	commit, err := m.commitFor(ctx, facts.Versions.Module, provider.at)
	if commit == "" {
		return nil, err
	}
	files, err := m.git.Files(ctx, commit)
	if err != nil {
		return nil, err
	}
	blobs := m.git.Blobs(ctx)
	defer blobs.Close()
	dir, err := erringDir(files, blobs, facts.Output, missing)
	if dir == "" {
		return nil, err
	}
	name, _, _ := strings.Cut(facts.Resources[0], "_")
	var constraints []string
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if ext := path.Ext(file); path.Dir(file) != dir || ext != ".tf" && ext != ".tofu" {
			continue
		}
		content, err := blobs.Read(files[file])
		if err != nil && !errors.Is(err, git.ErrUnavailable) {
			return nil, err
		}
		constraints = append(constraints, requiredVersions(content, name)...)
	}
	allowed, err := version.NewConstraint(strings.Join(constraints, ", "))
	if err != nil {
		return nil, nil // without a valid constraint there is no minimum to call low
	}
	for _, r := range provider.released {
		if v, _ := record.ParseVersion(r.Version); r.Before(needed) && allowed.Check(v) {
			return &triage.LowMinimum{Provider: name, Allowed: strings.Join(strings.Fields(allowed.String()), " "), Needed: needed.Version}, nil
		}
	}
	return nil, nil
}

// commitFor returns the reporter's release of the module, or else its default branch at a moment.
func (m *Module) commitFor(ctx context.Context, reported []string, at time.Time) (string, error) {
	tags, err := m.git.Tags(ctx)
	if err != nil {
		return "", err
	}
	for _, tag := range tags {
		if len(reported) > 0 && strings.TrimPrefix(tag.Name, "v") == reported[0] && !tag.Time.After(at) {
			return tag.Commit, nil
		}
	}
	return m.git.HeadAt(ctx, at)
}

// erringDir finds the module's directory that holds the file which an error names,
// or returns nothing. Other modules have files of the same name, so ours must use what is missing.
func erringDir(files map[string]string, blobs *git.Blobs, output string, missing []sought) (string, error) {
	for _, match := range installedFile.FindAllStringSubmatch(strings.ReplaceAll(output, `\`, "/"), 20) {
		blob, ok := files[match[1]]
		if !ok {
			continue
		}
		content, err := blobs.Read(blob)
		if err != nil && !errors.Is(err, git.ErrUnavailable) {
			return "", err
		}
		text := string(content)
		if slices.ContainsFunc(missing, func(s sought) bool {
			return hasName(text, s.typ) && (s.attribute == "" || hasName(text, attr.Leaf(s.attribute)))
		}) {
			return path.Dir(match[1]), nil
		}
	}
	return "", nil
}

// requiredVersions returns a file's constraints on a provider or, failing that, on its beta.
func requiredVersions(content []byte, provider string) []string {
	file, diagnostics := hclsyntax.ParseConfig(content, "", hcl.InitialPos)
	body, ok := file.Body.(*hclsyntax.Body)
	if diagnostics.HasErrors() || !ok {
		return nil
	}
	var constraints []string
	for _, settings := range body.Blocks {
		for _, required := range settings.Body.Blocks {
			if settings.Type != "terraform" || required.Type != "required_providers" {
				continue
			}
			for _, name := range []string{provider, provider + "-beta"} {
				if constraint := versionIn(required.Body.Attributes[name]); constraint != "" {
					constraints = append(constraints, constraint)
					break
				}
			}
		}
	}
	return constraints
}

// versionIn reads acme = { version = ">= 1.0" }, or the older acme = ">= 1.0".
func versionIn(entry *hclsyntax.Attribute) string {
	if entry == nil {
		return ""
	}
	expr := hcl.Expression(entry.Expr)
	pairs, _ := hcl.ExprMap(expr)
	for _, pair := range pairs {
		if key, _ := pair.Key.Value(nil); key.RawEquals(cty.StringVal("version")) {
			expr = pair.Value
		}
	}
	if value, diagnostics := expr.Value(nil); !diagnostics.HasErrors() && value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return ""
}
