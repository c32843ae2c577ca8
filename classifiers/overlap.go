package classifiers

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// Resources are compared in pairs, so only so much of a configuration is read.
const (
	maxComparedBlocks    = 40
	maxComparedArguments = 100
	maxComparedLength    = 200
)

var interpolation = regexp.MustCompile(`\$\{[^}]*\}`)

// find returns a clue for the first overlap that involves a resource at fault.
func (o *Overlap) find(facts evidence.Facts) []*clue {
	var resources []evidence.Block
	for _, block := range facts.Config {
		if block.Mode == "resource" && len(resources) < maxComparedBlocks {
			block.Arguments = block.Arguments[:min(len(block.Arguments), maxComparedArguments)]
			resources = append(resources, block)
		}
	}
	identities := make([]identity, len(resources))
	identityOf := func(i int) identity {
		if identities[i] == nil {
			identities[i] = o.identify(resources[i])
		}
		return identities[i]
	}
	for i, a := range resources {
		inline := o.inlineParts(a)
		for j, b := range resources {
			if a.Type != b.Type && len(inline) == 0 || len(facts.Resources) > 0 && !shareAny(facts.Resources, []string{a.Type, b.Type}) {
				continue
			}
			attribute, found := inline[b.Type]
			found = found && sharesOwner(a, b, attribute)
			// The same name twice is one resource, before and after an edit.
			if !found && len(o.Identity) > 0 && i < j && a.Type == b.Type && a.Name != b.Name {
				attribute, found = o.sameObject(identityOf(i), identityOf(j))
			}
			if found {
				return []*clue{{trust: trustOutput, resource: a.Type, attribute: attribute, rival: b.Type, rivalAddress: b.Address()}}
			}
		}
	}
	return nil
}

// inlineParts maps each standalone type that competes with a block to the part it competes for.
func (o *Overlap) inlineParts(block evidence.Block) map[string]string {
	if len(o.Inline) == 0 {
		return nil
	}
	parts := map[string]string{}
	add := func(key, part string) {
		for _, standalone := range o.Inline[key] {
			parts[standalone] = part
		}
	}
	add(block.Type, "")
	for _, part := range slices.Backward(block.Blocks) {
		add(block.Type+"."+part, part)
	}
	for _, argument := range slices.Backward(block.Arguments) {
		add(block.Type+"."+argument.Path, argument.Path)
	}
	return parts
}

// sharesOwner reports whether a standalone resource is tied to the owner: by
// referring to it or, where the owner holds a whole list, by naming the same parent.
func sharesOwner(owner, standalone evidence.Block, part string) bool {
	if part != "" {
		address := owner.Type + "." + owner.Name
		return slices.ContainsFunc(standalone.Arguments, func(argument evidence.Argument) bool {
			return strings.Contains(argument.Expression, address+".") || strings.Contains(argument.Expression, address+"[")
		})
	}
	shared := false
	for _, ours := range owner.Arguments {
		for _, theirs := range standalone.Arguments {
			if ours.Path == theirs.Path && ours.Expression != theirs.Expression {
				return false
			}
			shared = shared || ours.Path == theirs.Path
		}
	}
	return shared
}

// identity holds the expressions that say which remote object a resource manages.
type identity map[string][]string

func (o *Overlap) identify(block evidence.Block) identity {
	found := identity{}
	for _, argument := range block.Arguments {
		if matchesAny(o.Identity, argument.Path) || matchesAny(o.Scope, argument.Path) {
			found[argument.Path] = append(found[argument.Path], argument.Expression)
		}
	}
	return found
}

// sameObject returns the argument by which two resources can name one object.
func (o *Overlap) sameObject(a, b identity) (argument string, same bool) {
	if len(a) != len(b) {
		return "", false
	}
	for _, path := range slices.Sorted(maps.Keys(a)) {
		if !slices.ContainsFunc(a[path], func(ours string) bool {
			return slices.ContainsFunc(b[path], func(theirs string) bool { return canAgree(ours, theirs) })
		}) {
			return "", false
		}
		if matchesAny(o.Identity, path) {
			argument = path
		}
	}
	return argument, argument != ""
}

func canAgree(a, b string) bool {
	if len(a) > maxComparedLength || len(b) > maxComparedLength {
		return false
	}
	if a == b {
		// These differ from instance to instance, and stars and x's hide what differs.
		return !slices.ContainsFunc([]string{"each.", "count.", "***", "xxx", "redacted"}, func(sign string) bool {
			return strings.Contains(strings.ToLower(a), sign)
		})
	}
	return expandsTo(a, b) || expandsTo(b, a)
}

// expandsTo reports whether a quoted template can give a quoted literal. A template
// that is nothing but an interpolation could give anything, and is no evidence.
func expandsTo(template, literal string) bool {
	const leastFixed = len(`"abc"`)
	if !strings.HasPrefix(template, `"`) || !strings.Contains(template, "${") || strings.Contains(literal, "${") {
		return false
	}
	pieces := interpolation.Split(template, -1)
	rest, found := strings.CutPrefix(literal, pieces[0])
	if !found || len(pieces) < 2 || len(strings.Join(pieces, "")) < leastFixed {
		return false
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		if _, rest, found = strings.Cut(rest, piece); !found {
			return false
		}
	}
	return strings.HasSuffix(rest, pieces[len(pieces)-1])
}
