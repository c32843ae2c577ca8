package provider

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/provider/static"
)

// Limits for recursive definitions. The largest real type has about 30,000 attributes.
const (
	maxAttributes = 50_000
	maxNesting    = 24
	// stepsPerAttribute counts an Attribute's memory against the evaluator's steps.
	stepsPerAttribute = 4
)

// builder turns the values that define a type into a Type.
type builder struct {
	*Type
	release *Release
	eval    *static.Evaluator
	// open reports that attributes at the top level may have been missed.
	open bool
}

func (r *Release) newBuilder(name string) *builder {
	return &builder{Type: &Type{Name: name, Importer: No, Timeouts: No, Attributes: []Attribute{}}, release: r, eval: r.values()}
}

func (b *builder) finish() *Type {
	slices.SortStableFunc(b.Attributes, func(x, y Attribute) int { return strings.Compare(x.Path, y.Path) })
	b.Attributes = slices.CompactFunc(b.Attributes, func(x, y Attribute) bool { return x.Path == y.Path })
	if b.eval.Exhausted() {
		b.open = true
		for i := range b.Attributes {
			b.Attributes[i].Partial = true
		}
	}
	b.completeAtTop = !b.open
	b.Complete = !b.open && !slices.ContainsFunc(b.Attributes, func(a Attribute) bool { return a.Partial })
	return b.Type
}

var attributeName = regexp.MustCompile(`^[a-z0-9_]{1,150}$`)

// attributes adds those in a map of definitions, and reports whether it read them all.
func (b *builder) attributes(parent string, value static.Value) bool {
	definitions, ok := value.(*static.Map)
	if !ok || strings.Count(parent, ".") > maxNesting {
		return value == static.Value(static.Zero{})
	}
	whole := !definitions.Open
	for _, name := range definitions.Keys() {
		// Names reach comments, so only identifiers are kept.
		if !attributeName.MatchString(name) {
			whole = false
			continue
		}
		a := Attribute{Path: strings.TrimPrefix(parent+"."+name, "."), Position: definitions.Position(name)}
		if !b.hasRoom(a.Path) {
			return false
		}
		b.define(&a, definitions.Get(name))
		b.Attributes = append(b.Attributes, a)
	}
	return whole
}

// hasRoom counts one more attribute, and reports whether the limits allow it.
func (b *builder) hasRoom(path string) bool {
	return len(b.Attributes) < maxAttributes && b.eval.Spend(stepsPerAttribute) && b.eval.SpendOn(path)
}

func (b *builder) define(a *Attribute, value static.Value) {
	definition, _ := value.(*static.Struct)
	call, _ := value.(*static.Opaque)
	switch {
	case definition != nil && isSDK(definition, "Schema"):
		b.sdkAttribute(a, definition)
	case definition != nil && frameworkKind.MatchString(definition.Type.Name):
		b.frameworkAttribute(a, definition)
	case call != nil && len(call.Args) > 0 && strings.Contains(call.Package, "terraform-plugin-framework-timeouts"):
		a.Kind, a.Optional, a.Block = "object", true, strings.HasPrefix(call.Name, "Block")
		for _, operation := range []string{"Create", "Read", "Update", "Delete"} {
			options, _ := static.Force(call.Args[len(call.Args)-1]).(*static.Struct)
			if options == nil && (operation == "Read" || strings.HasSuffix(call.Name, "All")) || options != nil && isTrue(options.Field(operation)) {
				b.Attributes = append(b.Attributes, Attribute{Path: a.Path + "." + strings.ToLower(operation), Kind: "string", Optional: true, Position: a.Position})
			}
		}
	default:
		a.Partial, a.Code.Definition = true, b.fingerprint(a, value)
	}
}

// flags reads the fields that the SDK and the framework share.
func (b *builder) flags(a *Attribute, definition *static.Struct, deprecation string) {
	a.Required, a.Optional = isTrue(definition.Field("Required")), isTrue(definition.Field("Optional"))
	a.Computed, a.Sensitive = isTrue(definition.Field("Computed")), isTrue(definition.Field("Sensitive"))
	a.Deprecated, a.Deprecation = message(definition.Field(deprecation))
}

// operation records the first of some functions that the provider's own code declares.
func (b *builder) operation(name string, candidates ...static.Value) {
	for _, candidate := range candidates {
		f, ok := candidate.(*static.Func)
		// A wrapper that many types share holds the type's own function.
		for wrapped := 0; ok && f.IsClosure() && wrapped < maxWrapping; wrapped++ {
			captured := b.eval.Captured(f)
			inner := slices.IndexFunc(captured, func(v static.Value) bool {
				g, ok := v.(*static.Func)
				return ok && g.Params() == f.Params()
			})
			if inner < 0 {
				break
			}
			f = captured[inner].(*static.Func)
		}
		if ok && !strings.HasPrefix(f.Decl.File, "vendor/") {
			b.Operations = append(b.Operations, Operation{Name: name, Function: f.Decl.Name(), Position: f.Decl.Position})
			return
		}
	}
}

func isTrue(v static.Value) bool { return v == static.Value(static.Bool(true)) }

// message reads a text that is empty when it does not apply. One that is made from
// parts which are not known is there, with no text.
func message(v static.Value) (present bool, text string) {
	known, _ := v.(static.String)
	return !static.IsZero(v) && v != static.Unknown, string(known)
}

// answer says whether a field is set.
func answer(v static.Value) Answer {
	switch {
	case static.IsZero(v):
		return No
	case v == static.Unknown:
		return Unknown
	}
	return Yes
}

// constantText writes a constant as HCL does.
func constantText(v static.Value) string {
	switch v := v.(type) {
	case static.Zero:
		return ""
	case static.String:
		return strconv.Quote(string(v))
	case static.Bool:
		return strconv.FormatBool(bool(v))
	case static.Number:
		return strconv.FormatFloat(float64(v), 'f', -1, 64)
	}
	return DynamicDefault
}
