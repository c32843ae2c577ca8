package schema

import (
	"go/ast"
	"regexp"
	"strings"
)

// traitFields maps the fields of the SDK's and the framework's structs to traits.
var traitFields = map[string]trait{
	"Type": valueType, "Required": required, "Optional": optional, "Computed": computed,
	"ForceNew": forceNew, "Sensitive": sensitive,
	"Deprecated": deprecated, "DeprecationMessage": deprecated,
	"Default": defaultValue, "DefaultFunc": defaultValue,
	"ValidateFunc": validation, "ValidateDiagFunc": validation, "Validators": validation,
	"DiffSuppressFunc": comparison, "DiffSuppressOnRefresh": comparison, "StateFunc": comparison,
	"Set": comparison, "CustomType": comparison,
	"PlanModifiers": planning,
	"MinItems":      itemLimits, "MaxItems": itemLimits,
	"ConflictsWith": companions, "RequiredWith": companions, "ExactlyOneOf": companions,
}

var frameworkType = regexp.MustCompile(`^(String|Bool|Number|Dynamic|Int|Float|List|Set|Map|Object|Single)(?:32|64)?(?:Nested)?(?:Attribute|Block)$`)

// isAttributeMap recognises map[string]*schema.Schema and its framework kin.
func isAttributeMap(literal *ast.CompositeLit) bool {
	mapType, ok := literal.Type.(*ast.MapType)
	if !ok {
		return false
	}
	element := nameOf(mapType.Value)
	return (element == "Schema" || element == "Attribute" || element == "Block") && qualifier(mapType.Value) != "identityschema"
}

// isDefinition recognises the literal for one attribute. The framework's Schema,
// which is a whole resource's, has no Type.
func isDefinition(literal *ast.CompositeLit) bool {
	name := nameOf(literal.Type)
	if name != "Schema" {
		return frameworkType.MatchString(name)
	}
	for _, element := range literal.Elts {
		if field, ok := element.(*ast.KeyValueExpr); ok && nameOf(field.Key) == "Type" {
			return strings.HasPrefix(nameOf(field.Value), "Type")
		}
	}
	return false
}

func parseAttributes(attributes *ast.CompositeLit) []*node {
	var nodes []*node
	for _, element := range attributes.Elts {
		if entry, ok := element.(*ast.KeyValueExpr); ok {
			if name := attributeName(entry.Key); name != "" {
				nodes = append(nodes, parseAttribute(name, entry.Value))
			}
		}
	}
	return nodes
}

func parseAttribute(path string, value ast.Expr) *node {
	n := &node{path: path}
	literal, ok := unwrap(value).(*ast.CompositeLit)
	if !ok {
		if call, ok := value.(*ast.CallExpr); ok {
			if inline, ok := call.Fun.(*ast.FuncLit); ok {
				var outline Outline
				if outline.scan(inline.Body, majors{}); outline.definition != nil {
					outline.definition.path = path
					return outline.definition
				}
			}
		}
		n.traits[helperCall] = summarise(value)
		n.addChildren(value)
		return n
	}
	n.defined = true
	if kind := frameworkType.FindStringSubmatch(nameOf(literal.Type)); kind != nil {
		n.traits[valueType] = strings.ToLower(kind[1])
	}
	n.setFields(literal)
	return n
}

func (n *node) setFields(literal *ast.CompositeLit) {
	for _, element := range literal.Elts {
		if field, ok := element.(*ast.KeyValueExpr); ok {
			n.setField(nameOf(field.Key), field.Value)
		}
	}
}

func (n *node) setField(field string, value ast.Expr) {
	t, isTrait := traitFields[field]
	switch {
	case field == "Elem" || field == "NestedObject" || field == "Schema" || field == "Attributes" || field == "Blocks":
		n.addChildren(value)
	case !isTrait:
	case t == valueType:
		// The first type is the attribute's; a later one is its elements'.
		if n.traits[t] == "" {
			n.traits[t] = strings.ToLower(strings.TrimPrefix(nameOf(value), "Type"))
		}
	case t == deprecated:
		n.traits[t] = "true"
	case t == planning:
		n.setPlanModifiers(value)
	case t >= required && t <= sensitive:
		if n.traits[t] = summarise(value); n.traits[t] == "false" && !n.amends {
			n.traits[t] = ""
		}
	case field == "CustomType" && strings.Contains(summarise(value), "NestedObject"):
	default:
		n.traits[t] += field + ":" + summarise(value) + ";"
		n.mentions[t] = append(n.mentions[t], referenced(value)...)
	}
}

// setPlanModifiers tells the framework's RequiresReplace, which is the SDK's
// ForceNew, from other modifiers.
func (n *node) setPlanModifiers(value ast.Expr) {
	modifiers := []ast.Expr{value}
	if list, ok := value.(*ast.CompositeLit); ok {
		modifiers = list.Elts
	}
	for _, modifier := range modifiers {
		if summary := summarise(modifier); summary == "RequiresReplace" {
			n.traits[forceNew] = "true"
		} else {
			n.traits[planning] += summary + ";"
			n.mentions[planning] = append(n.mentions[planning], referenced(modifier)...)
		}
	}
}

func (n *node) addChildren(value ast.Expr) {
	switch value := unwrap(value).(type) {
	case *ast.CompositeLit:
		if isAttributeMap(value) {
			n.children = append(n.children, parseAttributes(value)...)
		} else {
			n.setFields(value)
		}
	case *ast.CallExpr:
		if inline, ok := value.Fun.(*ast.FuncLit); ok {
			var outline Outline
			outline.scan(inline.Body, majors{})
			n.children = append(n.children, outline.root.children...)
			return
		}
		n.helpers = append(n.helpers, nameOf(value.Fun))
		for _, argument := range value.Args {
			if literal, ok := argument.(*ast.CompositeLit); ok && isAttributeMap(literal) || !ok && mayNameSchema(summarise(argument)) {
				n.addChildren(argument)
			}
		}
	case *ast.SelectorExpr:
		if call, ok := value.X.(*ast.CallExpr); ok {
			n.addChildren(call)
		} else {
			n.helpers = append(n.helpers, value.Sel.Name)
		}
	case *ast.Ident:
		n.helpers = append(n.helpers, value.Name)
	}
}
