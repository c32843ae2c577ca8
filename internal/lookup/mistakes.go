package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxHomes bounds the blocks that a finding offers for a misplaced argument.
const maxHomes = 3

// findMisplaced names the blocks that do have an argument.
func (c *nameCheck) findMisplaced(t target, schema *provider.Type, at *record.Release, r evidence.Refusal) bool {
	name := attr.Leaf(t.path)
	homes := slices.DeleteFunc(schema.Ending(name), func(a provider.Attribute) bool {
		return !a.Settable() && r.Problem != evidence.UnsupportedAttribute
	})
	if len(homes) == 0 {
		return false
	}
	finding := triage.Finding{Rule: rule.NameMisplaced, Effect: c.answers()}
	var blocks []string
	for _, a := range homes {
		blocks = append(blocks, parentPath(a.Path))
	}
	switch top := slices.Index(blocks, ""); {
	case top >= 0 && len(homes) == 1:
		finding.Claim = markdown.Code(name) + " belongs at the top level"
		finding.Detail = "of " + t.owner() + ", outside " + markdown.Code(parentPath(t.path)) + "."
	case top >= 0 || len(homes) > maxHomes:
		return false
	case len(r.Paths) > 0 && !slices.ContainsFunc(blocks, func(block string) bool { return strings.HasPrefix(block, parentPath(r.Paths[0])) }):
		// The same name in a neighbouring or outer block is often another setting.
		return false
	default:
		finding.Claim, finding.Detail = markdown.Code(name)+" belongs inside "+spanList(blocks, "or"), "in "+t.owner()+"."
	}
	finding.Links = c.linkTo(t.at(homes[0].Path), at)
	c.result.Missing = true
	return c.say(finding)
}

func (c *nameCheck) findMisspeltArgument(t target, schema *provider.Type, at *record.Release) bool {
	meant, found := lookalikeIn(schema, t)
	return found && c.sayMisspelt(t, t.at(childPath(parentPath(t.path), meant)), at)
}

// lookalikeIn returns the one argument of the target's block that its name is a slip away from.
func lookalikeIn(schema *provider.Type, t target) (string, bool) {
	var siblings []string
	for _, a := range schema.Attributes {
		if parentPath(a.Path) == parentPath(t.path) && !a.Deprecated && a.Settable() {
			siblings = append(siblings, attr.Leaf(a.Path))
		}
	}
	return onlyLookalike(attr.Leaf(t.path), siblings)
}

func (c *nameCheck) findMisspeltType(t target) bool {
	name, found := onlyLookalike(t.typeName, c.ProviderAt(c.newest.Commit).TypeNames(t.data))
	meant := target{typeName: name, data: t.data}
	// A type with docs exists, whether or not the reader found it.
	return found && c.pageOf(t, c.newest) == nil && c.defines(meant, c.newest.Commit) && c.sayMisspelt(t, meant, c.newest)
}

func (c *nameCheck) sayMisspelt(typed, meant target, at *record.Release) bool {
	c.result.Missing = true
	return c.say(triage.Finding{
		Rule: rule.NameMisspelt, Claim: "Did you mean " + meant.name() + "?", Effect: c.answers(), Links: c.linkTo(meant, at),
		Detail: "There is no " + typed.name() + typed.in() + " at " + c.version(at) + ".",
	})
}

var (
	betaArgument = regexp.MustCompile(`^\([^)]*\bBeta\b`)
	betaType     = regexp.MustCompile(`(?i)^This (?:resource|data ?source) is in beta, and should be used with the terraform-provider-([a-z]+-beta)\b`)
)

// findInBeta explains a name that the docs share with a beta provider, which alone has it.
func (c *nameCheck) findInBeta(t target, at *record.Release) bool {
	page := c.pageOf(t, at)
	if page == nil || c.facts.Provider == "" {
		return false
	}
	var said provider.Position
	if t.path == "" {
		if i := slices.IndexFunc(page.Notes, func(p provider.Passage) bool { return betaType.MatchString(p.Text) }); i >= 0 {
			said = page.Notes[i].Position
		}
	} else if entry, found := page.Entry(t.path); found && betaArgument.MatchString(entry.Text) && c.schemaOf(t, at.Commit).Lacks(t.path) {
		said = entry.Position
	}
	if said.Line == 0 || betaSetting(c.facts.Config, t) {
		return false
	}
	c.result.Missing = true
	return c.say(triage.Finding{
		Rule: rule.NameInBeta, Claim: t.name() + " is only in the beta provider", Effect: c.answers(),
		Detail: "at " + at.Version + ": select that one with the block's `provider` argument.",
		Links:  []triage.Link{c.link("docs", at, said)},
	})
}

// betaSetting reports a pasted block that already names its provider.
func betaSetting(config []evidence.Block, t target) bool {
	return slices.ContainsFunc(config, func(b evidence.Block) bool {
		return b.Type == t.typeName && slices.ContainsFunc(b.Arguments, func(a evidence.Argument) bool { return a.Path == "provider" })
	})
}

// findWrongSyntax explains a block that was written as an argument, or the reverse, and
// names the release that changed it if one did.
func (c *nameCheck) findWrongSyntax(targets []target, schema *provider.Type, at *record.Release, r evidence.Refusal) bool {
	asBlock := r.Problem == evidence.UnsupportedBlock
	for _, t := range targets {
		if a, _ := schema.Attribute(t.path); r.Problem == evidence.UnsupportedAttribute || a.Kind == "" || a.Block == asBlock || !a.Settable() {
			return false
		}
	}
	t := targets[0]
	a, _ := schema.Attribute(t.path)
	kind, form := "a block", attr.Leaf(t.path)+" { … }"
	if asBlock {
		value := map[string]string{"list": "[ … ]", "set": "[ … ]", "map": "{ … }", "object": "{ … }"}[a.Kind]
		if value == "" {
			value = "…"
		}
		kind, form = "an argument", attr.Leaf(t.path)+" = "+value
	}
	finding := triage.Finding{
		Rule: rule.WrongSyntax, Claim: t.name() + " is " + kind, Effect: c.answers(), Links: c.linkTo(t, at),
		Detail: "in " + t.owner() + ": write " + markdown.Code(form) + ".",
	}
	asWritten := timeline{Query: c.Query, has: func(commit string) bool {
		if old := c.schemaOf(t, commit); old != nil {
			a, found := old.Attribute(t.path)
			return found && a.Kind != "" && a.Block == asBlock
		}
		return false
	}}
	if b, found := asWritten.removedBy(at, c.lastGood()); found && c.defines(t, b.after.Commit) {
		finding.Claim = t.name() + " became " + kind
		finding.Detail = "in " + t.owner() + " " + b.after.Version + ": write " + markdown.Code(form) + "." + c.youAreOn(nil)
	} else if b, found := asWritten.addedAfter(at); found && b.after != nil && len(c.stated) > 0 {
		finding.Detail = "in " + t.owner() + " before " + b.after.Version + ": write " + markdown.Code(form) + ", or upgrade the provider." + c.youAreOn(nil)
	}
	c.result.Missing = true
	return c.say(finding)
}
