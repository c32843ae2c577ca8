package allowlist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

var (
	argumentName = regexp.MustCompile(`^[a-z][a-z0-9]{0,19}(?:_[a-z0-9]{1,20}){0,6}$`)
	// addressing matches a name that speaks to the reader, as no argument does.
	addressing = regexp.MustCompile(`(?:^|_)(?:you|your|me|my|our|please|dot)(?:_|$)`)
	// plainValue fits "Premium_LRS", "west-2" and "30m", but no address, account number, ID or script.
	plainValue = regexp.MustCompile(`^(?:[A-Za-z]{1,20}\d{0,3}|\d{1,5}[a-z]{0,3})(?:[_-](?:[A-Za-z]{1,20}\d{0,3}|\d{1,3}[a-z]?)){0,2}$|^$`)
	constraint = regexp.MustCompile(`^(?:(?:~>|[<>!]?=|[<>])? ?v?\d{1,3}(?:\.(?:\d{1,3}|x)){1,2}(?:, ?|$))+$`)
	ellipsis   = regexp.MustCompile(`(?m)^[ \t]*(?:\.\.\.|…)[ \t]*$`)
)

// terraformNames are Terraform's own arguments and blocks, other than lifecycle and depends_on.
// With them a configuration can install or run code, move state, or destroy resources.
var terraformNames = []string{
	"source", "provider", "providers", "count", "for_each", "provisioner", "connection", "dynamic", "prevent_destroy", "replace_triggered_by",
	"backend", "cloud", "module", "output", "import", "moved", "removed", "resource", "data", "terraform", "required_providers",
	"provider_installation", "dev_overrides", "action_trigger",
}

var pureFunctions = []string{"lower", "upper", "trimspace", "sort", "distinct", "tostring", "tonumber", "tolist", "toset", "jsonencode", "jsondecode"}

func isArgument(name string) bool {
	return argumentName.MatchString(name) && !addressing.MatchString(name) && !slices.Contains(terraformNames, name)
}

// readConfig checks whole blocks, or a fragment of one. It returns their comments, which are prose.
func (p provider) readConfig(code string) (comments string, ok bool) {
	source := []byte(ellipsis.ReplaceAllString(code, "") + "\n")
	file, problems := hclsyntax.ParseConfig(source, "", hcl.InitialPos)
	if problems.HasErrors() {
		return "", false
	}
	tokens, _ := hclsyntax.LexConfig(source, "", hcl.InitialPos) // It has just been parsed.
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			comments += strings.Trim(string(token.Bytes), "#/* \n") + "\n"
		}
	}
	return comments, p.permitsBody(file.Body.(*hclsyntax.Body))
}

func (p provider) permitsBody(body *hclsyntax.Body) bool {
	for name, argument := range body.Attributes {
		if !p.isOwnRequirement(name, argument.Expr) && (!isArgument(name) || !p.permitsValue(argument.Expr)) {
			return false
		}
	}
	return every(body.Blocks, p.permitsBlock)
}

func (p provider) permitsBlock(block *hclsyntax.Block) bool {
	switch labels := block.Labels; block.Type {
	case "resource", "data":
		return len(labels) == 2 && p.ownsType(labels[0]) && isArgument(labels[0]) && plainValue.MatchString(labels[1]) && p.permitsBody(block.Body)
	case "provider":
		return p.name != "" && slices.Equal(labels, []string{p.name}) && p.permitsBody(block.Body)
	case "terraform":
		return len(labels)+len(block.Body.Attributes) == 0 &&
			every(block.Body.Blocks, func(inner *hclsyntax.Block) bool { return inner.Type == "required_providers" && p.permitsBlock(inner) })
	case "required_providers":
		for name, argument := range block.Body.Attributes {
			if !p.isOwnRequirement(name, argument.Expr) {
				return false
			}
		}
		return len(labels)+len(block.Body.Blocks) == 0
	default:
		return len(labels) == 0 && isArgument(block.Type) && p.permitsBody(block.Body)
	}
}

// isOwnRequirement reports an entry of required_providers that pins this provider.
func (p provider) isOwnRequirement(name string, expr hclsyntax.Expression) bool {
	object, ok := expr.(*hclsyntax.ObjectConsExpr)
	return ok && name == p.name && every(object.Items, func(item hclsyntax.ObjectConsItem) bool {
		value, _ := stringOf(item.ValueExpr)
		switch hcl.ExprAsKeyword(item.KeyExpr) {
		case "source":
			return strings.EqualFold(strings.TrimPrefix(value, "registry.terraform.io/"), p.owner+"/"+p.name)
		case "version":
			return constraint.MatchString(value)
		default:
			return false
		}
	})
}

func (p provider) permitsValue(expr hclsyntax.Expression) bool {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.SrcRange.End.Byte-e.SrcRange.Start.Byte <= len("false") // A longer number may be an account's.
	case *hclsyntax.TemplateExpr:
		text, ok := stringOf(e)
		return ok && (plainValue.MatchString(text) || constraint.MatchString(text))
	case *hclsyntax.ScopeTraversalExpr:
		return every(e.Traversal, permitsStep)
	case *hclsyntax.TupleConsExpr:
		return every(e.Exprs, p.permitsValue)
	case *hclsyntax.ObjectConsExpr:
		return every(e.Items, func(item hclsyntax.ObjectConsItem) bool {
			return isArgument(strings.ToLower(hcl.ExprAsKeyword(item.KeyExpr))) && p.permitsValue(item.ValueExpr)
		})
	case *hclsyntax.FunctionCallExpr:
		return slices.Contains(pureFunctions, e.Name) && every(e.Args, p.permitsValue)
	default:
		return false
	}
}

func permitsStep(step hcl.Traverser) bool {
	switch s := step.(type) {
	case hcl.TraverseRoot:
		return argumentName.MatchString(s.Name)
	case hcl.TraverseAttr:
		return argumentName.MatchString(s.Name) || plainValue.MatchString(s.Name)
	case hcl.TraverseIndex:
		return s.Key.Type() == cty.Number || s.Key.Type() == cty.String && plainValue.MatchString(s.Key.AsString())
	default:
		return false
	}
}

// stringOf returns the text of a string that has no interpolation.
func stringOf(expr hclsyntax.Expression) (string, bool) {
	template, ok := expr.(*hclsyntax.TemplateExpr)
	if !ok || !template.IsStringLiteral() {
		return "", false
	}
	value, _ := template.Value(nil) // A literal needs no context.
	return value.AsString(), true
}

func every[S ~[]E, E any](list S, holds func(E) bool) bool {
	return !slices.ContainsFunc(list, func(item E) bool { return !holds(item) })
}
