package provider

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/provider/static"
)

// frameworkKind matches the framework's structs for attributes and blocks. Before
// its version 1 there was one of each, with no kind in the name.
var frameworkKind = regexp.MustCompile(`^(String|Bool|Number|Dynamic|Int|Float|List|Set|Map|Object|Single|)(?:32|64)?(Nested)?(Attribute|Block)$`)

var frameworkKinds = map[string]string{
	"String": "string", "Bool": "bool", "Number": "number", "Int": "number", "Float": "number", "Dynamic": "dynamic",
	"List": "list", "Set": "set", "Map": "map", "Object": "object", "Single": "object",
}

// typeWord matches the kind in names such as Int64Type, ListNestedAttributes and BlockNestingModeSet.
var typeWord = regexp.MustCompile(`String|Bool|Number|Dynamic|Int|Float|List|Set|Map|Object|Single`)

func (b *builder) frameworkResource(resource *static.Struct) {
	b.frameworkSchema(resource)
	b.Data = b.release.hasMethod(resource, "Create", "NewResource") != Yes
	if !b.Data {
		b.Importer = b.release.hasMethod(resource, "ImportState")
		if b.release.hasMethod(resource, "Create") != Yes {
			b.Importer = doubt(b.Importer)
		}
	}
	if slices.ContainsFunc(b.Attributes, func(a Attribute) bool { return a.Path == "timeouts" }) {
		b.Timeouts = Yes
	} else if b.open || b.release.hasMethod(resource, "ResourceType") == Yes { // azurerm's wrapper adds the block
		b.Timeouts = Unknown
	}
	b.ModifiesPlan = b.release.hasMethod(resource, "ModifyPlan") != No
	b.methodOperations(resource, "ImportState", "ModifyPlan", "UpgradeState")
}

func (b *builder) frameworkSchema(owner *static.Struct) {
	b.Framework, b.Position = true, owner.Type.Position()
	response := static.NewStruct(nil)
	b.release.callMethod(owner, "Schema", static.Unknown, static.Unknown, response)
	value := response.Field("Schema")
	if results, ok := b.release.callMethod(owner, "GetSchema").(static.Tuple); ok {
		value = static.Force(results[0])
	}
	schema, ok := value.(*static.Struct)
	if b.open = !ok || response.Open; ok {
		b.open = !b.frameworkMembers("", schema) || b.open
		_, b.Deprecation = message(schema.Field("DeprecationMessage"))
	}
}

// frameworkMembers adds the attributes and blocks of an object, and reports whether it read them all.
func (b *builder) frameworkMembers(parent string, object *static.Struct) bool {
	attributes := object.Field("Attributes")
	if call, ok := attributes.(*static.Opaque); ok && isTerraformLibrary(call.Package) && len(call.Args) > 0 {
		attributes = static.Force(call.Args[0]) // tfsdk.ListNestedAttributes(...)
	}
	whole := b.attributes(parent, attributes)
	return b.attributes(parent, object.Field("Blocks")) && whole && !object.Open
}

func kindOf(v static.Value) string {
	name := symbolName(v)
	if s, ok := v.(*static.Struct); ok {
		name = s.Type.Name
	}
	return frameworkKinds[typeWord.FindString(name)]
}

func (b *builder) frameworkAttribute(a *Attribute, definition *static.Struct) {
	field := definition.Field
	parts := frameworkKind.FindStringSubmatch(definition.Type.Name)
	a.Kind = frameworkKinds[parts[1]]
	for _, name := range []string{"Type", "NestingMode", "Attributes"} {
		if a.Kind == "" {
			a.Kind = kindOf(field(name))
		}
	}
	b.flags(a, definition, "DeprecationMessage")
	if a.Block = parts[3] == "Block"; a.Block {
		a.Optional = true
	}
	a.Element = kindOf(field("ElementType"))
	a.Partial = !b.frameworkMembers(a.Path, definition)
	if object, ok := field("NestedObject").(*static.Struct); ok {
		a.Element, a.Partial = "object", !b.frameworkMembers(a.Path, object) || a.Partial
	} else if !static.IsZero(field("NestedObject")) {
		a.Partial = true
	}
	// A collection with no plain kind of element may hold objects, whose type a Go struct gives.
	holdsObjects := a.Element == "object" || a.Element == "" && (a.Kind == "list" || a.Kind == "set" || a.Kind == "map")
	if parts[2] == "" && parts[1] != "" && parts[3] == "Attribute" && (a.Kind == "object" || holdsObjects) {
		a.Partial = !b.objectMembers(*a, definition) || a.Partial
	}
	if call, ok := field("Default").(*static.Opaque); ok && strings.HasPrefix(call.Name, "Static") && len(call.Args) == 1 {
		a.Default = constantText(static.Force(call.Args[0]))
	} else {
		a.Default = constantText(field("Default"))
	}
	b.planModifiers(a, field("PlanModifiers"))
	// A custom type of a plain value can define which values are equal.
	if parts[2] == "" && a.Element == "" && !static.IsZero(field("CustomType")) {
		a.SuppressesDiff, a.Code.Comparison = true, b.fingerprint(a, field("CustomType"))
	}
	if validators, ok := field("Validators").(*static.List); ok {
		b.findAllowed(a, validators.Items())
	}
	a.Code.Validation, a.Code.Default = b.fingerprint(a, field("Validators")), b.fingerprint(a, field("Default"))
}

// objectMembers adds the members of an attribute that has an object type and no nested
// schema. They have no flags of their own. It reports whether it read them all.
func (b *builder) objectMembers(parent Attribute, definition *static.Struct) bool {
	members, ok := definition.Field("AttributeTypes").(*static.Map)
	if element, isStruct := definition.Field("ElementType").(*static.Struct); isStruct {
		members, ok = element.Field("AttrTypes").(*static.Map)
	}
	if !ok {
		return false
	}
	for _, name := range members.Keys() {
		if !b.hasRoom(parent.Path) {
			return false
		}
		if kind := kindOf(members.Get(name)); attributeName.MatchString(name) {
			b.Attributes = append(b.Attributes, Attribute{
				Path: parent.Path + "." + name, Kind: kind, Optional: parent.Settable(), Computed: parent.Computed, Position: members.Position(name),
				Partial: kind != "string" && kind != "bool" && kind != "number",
			})
		}
	}
	return !members.Open
}

func (b *builder) planModifiers(a *Attribute, value static.Value) {
	list, ok := value.(*static.List)
	if !ok {
		a.MayForceNew = !static.IsZero(value)
		return
	}
	var others []static.Value
	for _, modifier := range list.Items() {
		switch name := symbolName(modifier); {
		case name == "RequiresReplace":
			a.ForceNew = true
			continue
		case strings.HasPrefix(name, "RequiresReplace"):
			a.MayForceNew = true
		case !strings.HasPrefix(name, "Use"): // the provider's own modifier can do anything
			a.MayForceNew, a.SuppressesDiff = true, true
		}
		others = append(others, modifier)
	}
	a.MayForceNew = (a.MayForceNew || list.Open) && !a.ForceNew
	a.Code.Planning = b.fingerprint(a, others...)
}
