package provider

import (
	"strings"

	"github.com/tftriage/tftriage/internal/provider/static"
)

// isSDK reports a struct of the plugin SDK's schema package.
func isSDK(s *static.Struct, name string) bool {
	return s.Type.Name == name && strings.HasSuffix(s.Type.Package, "/helper/schema")
}

func (b *builder) sdkResource(resource *static.Struct) {
	b.Position = resource.Position()
	b.open = !b.sdkSchema("", resource)
	b.Importer, b.Timeouts = answer(resource.Field("Importer")), answer(resource.Field("Timeouts"))
	if resource.Open {
		b.Importer, b.Timeouts = doubt(b.Importer), doubt(b.Timeouts)
	}
	b.ModifiesPlan = answer(resource.Field("CustomizeDiff")) != No
	_, b.Deprecation = message(resource.Field("DeprecationMessage"))
	b.Data = true
	for _, name := range []string{"Create", "Read", "Update", "Delete"} {
		functions := []static.Value{resource.Field(name), resource.Field(name + "Context"), resource.Field(name + "WithoutTimeout")}
		b.operation(strings.ToLower(name), functions...)
		for _, f := range functions {
			b.Data = b.Data && (name == "Read" || static.IsZero(f))
		}
	}
	if importer, ok := resource.Field("Importer").(*static.Struct); ok {
		b.operation("import", importer.Field("State"), importer.Field("StateContext"))
	}
	b.planOperations(resource.Field("CustomizeDiff"), maxWrapping)
	b.operation("upgrade", resource.Field("MigrateState"))
}

// doubt turns a No into Unknown.
func doubt(a Answer) Answer {
	if a == No {
		return Unknown
	}
	return a
}

// planOperations records each function that a CustomizeDiff combines.
func (b *builder) planOperations(value static.Value, levels int) {
	var parts []static.Value
	switch value := value.(type) {
	case *static.Opaque:
		parts = value.Args
	case *static.List:
		parts = value.Items()
	case *static.Func:
		b.operation("plan", value)
		if value.IsClosure() {
			parts = b.eval.Captured(value)
		}
	}
	for _, part := range parts {
		if levels > 0 && b.eval.Spend(1) {
			b.planOperations(static.Force(part), levels-1)
		}
	}
}

// sdkSchema adds the attributes of a resource or of a block, and reports whether it read them all.
func (b *builder) sdkSchema(parent string, resource *static.Struct) bool {
	definitions := resource.Field("Schema")
	if build, ok := resource.Field("SchemaFunc").(*static.Func); ok {
		definitions = b.eval.Call(build)
	} else if !static.IsZero(resource.Field("SchemaFunc")) {
		return false
	}
	return b.attributes(parent, definitions) && !resource.Open
}

// typedResource reads a struct that gives its schema through Arguments and Attributes,
// as azurerm's do. Their wrapper gives each of them timeouts, and each resource an importer.
func (b *builder) typedResource(resource *static.Struct) {
	b.Position = resource.Type.Position()
	b.Data = b.release.hasMethod(resource, "Create") == No
	arguments := b.attributes("", b.release.callMethod(resource, "Arguments"))
	b.open = !b.attributes("", b.release.callMethod(resource, "Attributes")) || !arguments
	if b.Timeouts = Yes; !b.Data {
		b.Importer = Yes
	}
	b.ModifiesPlan = b.release.hasMethod(resource, "CustomizeDiff") != No
	if text, ok := b.release.callMethod(resource, "DeprecationMessage").(static.String); ok {
		b.Deprecation = string(text)
	} else if successor, ok := b.release.callMethod(resource, "DeprecatedInFavourOfResource").(static.String); ok {
		b.Deprecation = "Deprecated in favour of `" + string(successor) + "`."
	}
	b.methodOperations(resource, "CustomImporter", "CustomizeDiff", "StateUpgraders")
}

func (b *builder) methodOperations(resource *static.Struct, importer, planner, upgrader string) {
	for _, name := range []string{"Create", "Read", "Update", "Delete"} {
		b.operation(strings.ToLower(name), b.eval.Member(resource, name))
	}
	b.operation("import", b.eval.Member(resource, importer))
	b.operation("plan", b.eval.Member(resource, planner))
	b.operation("upgrade", b.eval.Member(resource, upgrader))
}

var sdkKinds = map[string]string{
	"TypeString": "string", "TypeBool": "bool", "TypeInt": "number", "TypeFloat": "number",
	"TypeList": "list", "TypeSet": "set", "TypeMap": "map",
}

func symbolName(v static.Value) string {
	if symbol, ok := v.(*static.Opaque); ok {
		return symbol.Name
	}
	return ""
}

func (b *builder) sdkAttribute(a *Attribute, definition *static.Struct) {
	field := definition.Field
	a.Kind = sdkKinds[symbolName(field("Type"))]
	b.flags(a, definition, "Deprecated")
	a.Removed, _ = message(field("Removed"))
	a.ForceNew = isTrue(field("ForceNew"))
	a.MayForceNew = !a.ForceNew && !static.IsZero(field("ForceNew"))
	if a.Default = constantText(field("Default")); !static.IsZero(field("DefaultFunc")) {
		a.Default = DynamicDefault
	}
	if limit, ok := field("MaxItems").(static.Number); ok {
		a.MaxItems = int(limit)
	}
	a.SuppressesDiff = !static.IsZero(field("DiffSuppressFunc")) || !static.IsZero(field("StateFunc"))
	a.OwnHash = !static.IsZero(field("Set")) && !strings.HasPrefix(symbolName(field("Set")), "Hash")
	validators := []static.Value{field("ValidateFunc"), field("ValidateDiagFunc")}
	comparers := []static.Value{field("DiffSuppressFunc"), field("DiffSuppressOnRefresh"), field("StateFunc"), field("Set")}

	switch element, _ := field("Elem").(*static.Struct); {
	case element == nil:
		a.Partial = a.Kind != "map" && !static.IsZero(field("Elem")) && sdkKinds[symbolName(field("Elem"))] == ""
	case !isSDK(element, "Resource"):
		a.Element = sdkKinds[symbolName(element.Field("Type"))]
		a.SuppressesDiff = a.SuppressesDiff || !static.IsZero(element.Field("DiffSuppressFunc")) || !static.IsZero(element.Field("StateFunc"))
		validators = append(validators, element.Field("ValidateFunc"), element.Field("ValidateDiagFunc"))
		comparers = append(comparers, element.Field("DiffSuppressFunc"), element.Field("StateFunc"))
	case a.Kind != "map": // the SDK takes a map of resources for one of strings
		a.Element = "object"
		a.Block = a.Settable() && symbolName(field("ConfigMode")) != "SchemaConfigModeAttr"
		first := len(b.Attributes)
		a.Partial = !b.sdkSchema(a.Path, element)
		// The SDK asks a block's function about each difference inside it too.
		for i := first; i < len(b.Attributes) && a.SuppressesDiff; i++ {
			b.Attributes[i].SuppressesDiff = true
		}
	}
	a.Partial = a.Partial || definition.Open
	b.findAllowed(a, validators)
	a.Code.Validation, a.Code.Comparison = b.fingerprint(a, validators...), b.fingerprint(a, comparers...)
	a.Code.Default = b.fingerprint(a, field("Default"), field("DefaultFunc"))
	a.Code.Limits = b.fingerprint(a, field("MinItems"), field("MaxItems"))
	a.Code.Companions = b.fingerprint(a, field("ConflictsWith"), field("RequiredWith"), field("ExactlyOneOf"), field("AtLeastOneOf"))
}
