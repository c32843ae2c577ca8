package evidence

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
)

// Refusal is a type, an argument or a value that the installed provider or module did not
// accept. All its strings are pasted until a schema confirms them.
type Refusal struct {
	// Problem is NotOneOf or one of the Unsupported problems.
	Problem Problem
	// Resource is empty if the error names no type.
	Resource        string
	Data            bool
	InProviderBlock bool
	// Name is the argument, block or attribute, without its block's path. It is empty for a type.
	Name string
	// Paths are the dotted paths that the error or the configuration gives it.
	Paths []string
	// Indented reports that the quoted line is indented as if it were in a nested block.
	Indented bool
	// Value is the one that NotOneOf refuses.
	Value string
	// File is a path in an installed module, or the directory of a module that refused an input.
	File string
	// InState marks a type that only the state still holds.
	InState bool
}

const (
	maxRefusals = 8
	// maxRefusalText bounds the bytes of prose and of output that are searched.
	maxRefusalText = 32 << 10
)

var (
	refusedName = regexp.MustCompile(`(?i)(?:(argument) named|(blocks?) of type|(attribute) named)\W{1,4}([a-z][a-z0-9_]*)\W{1,3}(?:(?:is|are) not|isn't|$|Did you)`)
	refusedType = regexp.MustCompile(`(?i)(?:not|n't)\s+support\s+(?:the\s+)?(resource(?:\s+type)?|data\s+source)\W{1,4}([a-z0-9]+_[a-z0-9_]+)`)
	typeInState = regexp.MustCompile(`(?i)no\s+schema\s+available\s+for\s+(?:\S*?\.)??(data\.)?([a-z0-9]+_[a-z0-9_]+)\.[\w-]+(?:\[\S*\])?(?:\s|$)|` +
		`(?:unsupported|unknown)\s+resource\s+type\W{1,4}([a-z0-9]+_[a-z0-9_]+)`)
	// sourceLine matches an error's place and the start of the line that it quotes.
	sourceLine = regexp.MustCompile(`on (\S+) line \d+, in (resource|data|module|provider) "([\w-]+)"[^\n]{0,200}?:\s+\d+:( *)(?:dynamic +")?(\w+)`)
	installed  = regexp.MustCompile(`\.terraform/modules/[^/]+/(.+)`)
	reference  = regexp.MustCompile(`\b(data\.)?([a-z0-9]+_[a-z0-9_]+)\.[\w-]+((?:\[[^\]\n]{0,80}\]|\.[\w*]+)+)`)
	index      = regexp.MustCompile(`\[[^\]]*\]|\.(?:\d+|\*)`)
)

// Refusals lists what the errors refuse, each once.
func (f Facts) Refusals() []Refusal {
	text := head(f.Output, maxRefusalText) + "\n" + head(f.Prose, maxRefusalText) + "\n" + f.Title
	var all []Refusal
	add := func(r Refusal) {
		// An ephemeral resource can share its name with a resource, whose schema is another.
		if len(all) < maxRefusals && !strings.Contains(text, `in ephemeral "`+r.Resource+`"`) && !slices.ContainsFunc(all, func(known Refusal) bool {
			return known.Name == r.Name && known.Value == r.Value && (known.Resource == r.Resource || r.Resource == "")
		}) {
			all = append(all, r)
		}
	}
	for _, d := range f.Diagnostics[:min(len(f.Diagnostics), 4*maxRefusals)] {
		if r, ok := f.refusalIn(d, text); ok {
			add(r)
		}
	}
	if len(all) > 0 {
		return all
	}
	// What follows finds an error that was cut, retyped or only put in the title.
	for _, m := range refusedType.FindAllStringSubmatch(text, maxRefusals) {
		add(Refusal{Problem: UnsupportedResource, Resource: m[2], Data: lower(m[1])[0] == 'd'})
	}
	for _, m := range typeInState.FindAllStringSubmatch(text, maxRefusals) {
		add(Refusal{Problem: UnsupportedResource, Resource: m[2] + m[3], Data: m[1] != "", InState: true})
	}
	for _, m := range refusedName.FindAllStringSubmatch(text, maxRefusals) {
		d := Diagnostic{Problem: UnsupportedArgument, Attribute: m[4]}
		if m[2] != "" {
			d.Problem = UnsupportedBlock
		} else if m[3] != "" {
			d.Problem = UnsupportedAttribute
		}
		if r, ok := f.refusalIn(d, text); ok {
			add(r)
		}
	}
	return all
}

func (f Facts) refusalIn(d Diagnostic, text string) (Refusal, bool) {
	r := Refusal{
		Problem: d.Problem, Resource: d.Resource, Data: strings.Contains("."+d.Address, ".data."+d.Resource),
		InProviderBlock: d.InProviderBlock, Name: attr.Leaf(d.Attribute),
	}
	switch d.Problem {
	case UnsupportedResource:
		r.Name, r.Data = "", strings.Contains(d.Summary, "data source")
		if m := refusedType.FindStringSubmatch(head(d.Summary+" "+d.Detail, maxMessage)); m != nil {
			r.Resource = m[2]
		}
		r.locate(text)
		return r, r.Resource != ""
	case NotOneOf:
		r.Value, r.Paths = refusedValue(d), []string{d.Attribute}
		return r, r.Name != "" && r.Value != ""
	case UnsupportedAttribute:
		r.Resource = "" // the error's own resource only holds the reference
		r.follow(text + "\n" + f.expressions())
	case UnsupportedArgument, UnsupportedBlock, UnsupportedInput:
		if r.locate(text); strings.Contains(d.Attribute, ".") {
			r.Paths = []string{d.Attribute}
		} else {
			r.findInConfig(f.Config)
		}
	default:
		return r, false
	}
	return r, r.Name != ""
}

// locate reads the source line that the error quotes.
func (r *Refusal) locate(text string) {
	for _, m := range sourceLine.FindAllStringSubmatch(text, 4*maxRefusals) {
		file, mode, label, indent, first := strings.ReplaceAll(m[1], `\`, "/"), m[2], m[3], m[4], m[5]
		if r.Resource != "" && label != r.Resource || r.Name != "" && first != r.Name {
			continue
		}
		if inside := installed.FindStringSubmatch(file); inside != nil && mode != "module" {
			r.File = inside[1]
		}
		switch mode {
		case "module":
			r.Problem = UnsupportedInput
		case "provider":
			r.InProviderBlock = true
		default:
			r.Resource, r.Data = label, mode == "data"
		}
		if r.Problem == UnsupportedResource {
			return
		}
		// Terraform puts one space before the line, and the top level is indented by two.
		if r.Name, r.Indented = first, len(indent) > 3; len(indent) == 3 {
			r.Paths = []string{first}
		}
		return
	}
}

// findInConfig finds the blocks of the pasted configuration in which the name is written.
func (r *Refusal) findInConfig(config []Block) {
	var paths names
	for _, b := range config {
		if r.Resource != "" && b.Type != r.Resource || r.InProviderBlock && b.Mode != "provider" || r.Problem == UnsupportedInput && b.Mode != "module" {
			continue
		}
		for _, path := range b.paths() {
			if attr.Leaf(path) != r.Name {
				continue
			}
			if b.Mode == "module" {
				if r.Resource == "" && r.File == "" {
					r.Problem, r.File = UnsupportedInput, b.moduleDir()
					return
				}
				continue
			}
			if r.Resource == "" || len(paths) == 0 && len(r.Paths) == 0 {
				r.Resource, r.Data, r.InProviderBlock = b.Type, b.Mode == "data", b.Mode == "provider"
			}
			paths.add(path)
		}
	}
	if len(paths) > 0 && r.File == "" && (len(r.Paths) == 0 || !paths.has(r.Name)) {
		r.Paths = paths
	}
}

func (b Block) paths() []string {
	paths := slices.Clone(b.Blocks)
	for _, a := range b.Arguments {
		paths = append(paths, a.Path)
	}
	return paths
}

var subdirectory = regexp.MustCompile(`[^:]//([\w./-]+)`)

// moduleDir is the directory that a module block calls, within the module's repository.
func (b Block) moduleDir() string {
	for _, a := range b.Arguments {
		if m := subdirectory.FindStringSubmatch(a.Expression); m != nil && a.Path == "source" {
			return strings.TrimSuffix(m[1], "/")
		}
	}
	return ""
}

func (f Facts) expressions() string {
	var all strings.Builder
	for _, b := range f.Config {
		for _, a := range b.Arguments {
			all.WriteString(a.Expression + "\n")
		}
	}
	return all.String()
}

// follow finds the reference that reads the attribute, which names its type and path.
func (r *Refusal) follow(text string) {
	for _, m := range reference.FindAllStringSubmatch(text, 500) {
		steps := strings.Split(strings.TrimPrefix(index.ReplaceAllString(m[3], ""), "."), ".")
		if i := slices.Index(steps, r.Name); i >= 0 {
			r.Resource, r.Data, r.Paths = m[2], m[1] != "", []string{strings.Join(steps[:i+1], ".")}
			return
		}
	}
}
