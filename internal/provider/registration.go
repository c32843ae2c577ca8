package provider

import (
	"go/ast"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/provider/static"
)

// registration is a type's name, with the values of which one may define it.
type registration struct {
	name   string
	values []static.Value
}

var (
	typeName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,150}$`)
	// tableLiteral matches a table with entries of its own, and not one that only merges others.
	tableLiteral = regexp.MustCompile(`map\[string\](?:\*\w+\.Resource|\w*Resource(?:Func|Factory))\{\s*[^\s}]`)
	// handlesRequests matches the first line of a function that runs when Terraform asks for something.
	handlesRequests = regexp.MustCompile(`Resource(?:Data|Diff|Func)\b|(?:Request|Response)\b`)
	// otherMetadata matches the Metadata method of what is neither a resource nor a data source.
	otherMetadata   = regexp.MustCompile(`(?:rovider|ephemeral|action|function)\.Metadata`)
	constructor     = regexp.MustCompile(`^func \w+\(.*\) \w+\.(?:Resource|DataSource)(?:With\w+)? \{`)
	constructorList = regexp.MustCompile(`\) \[\]func\(\) \w+\.(?:Resource|DataSource) \{`)
)

// registrations returns the types that a declaration names. Providers do that in a table
// or a call, with the name beside the constructor, or in a method of the type itself.
func (r *Release) registrations(d Declaration) []registration {
	found, known := r.registered[d.Decl]
	if known || d.IsType {
		return found
	}
	eval := r.values()
	r.renew()
	header := d.Header()
	receiver, method, _ := strings.Cut(d.Name(), ".")
	switch {
	case method == "ResourceType" || method == "Metadata" && !otherMetadata.MatchString(header):
		if t, ok := eval.Declared(d, receiver).(static.Type); ok && !r.isSwitchedOff(d, receiver) {
			found = r.selfNamed(eval.NewValue(t))
		}
	case constructorList.MatchString(header):
		if list, ok := r.resultOf(d).(*static.List); ok {
			found = r.selfNamed(list.Items()...)
		}
	case constructor.MatchString(header) && !strings.Contains(header, ") func("):
		found = r.selfNamed(r.resultOf(d))
	case strings.HasPrefix(header, "func ") && handlesRequests.MatchString(header):
	case r.typePrefix() != "" && strings.Contains(d.Text, `"`+r.typePrefix()+"_") && strings.Contains(strings.ToLower(d.Text), "source"),
		strings.Contains(d.Text, "map[string]") && strings.Contains(d.Text, "Resource") && tableLiteral.MatchString(d.Text):
		for _, pair := range eval.Pairs(d, r.typePrefix()) {
			if typeName.MatchString(pair.Name) {
				found = append(found, registration{pair.Name, pair.Values})
			}
		}
	}
	r.registered[d.Decl] = found
	return found
}

// resultOf returns what a declared function or method gives, whatever its arguments.
func (r *Release) resultOf(d Declaration) static.Value {
	eval := r.values()
	receiver, method, isMethod := strings.Cut(d.Name(), ".")
	value := eval.Declared(d, receiver)
	if t, ok := value.(static.Type); ok && isMethod {
		return r.callMethod(eval.NewValue(t), method)
	}
	if f, ok := value.(*static.Func); ok {
		return eval.Call(f)
	}
	return static.Unknown
}

// callMethod returns Unknown if there is no such method.
func (r *Release) callMethod(s *static.Struct, name string, args ...static.Value) static.Value {
	if method, ok := r.values().Member(s, name).(*static.Func); ok {
		return r.values().Call(method, args...)
	}
	return static.Unknown
}

// selfNamed asks implementations, or their constructors, for their names.
func (r *Release) selfNamed(values ...static.Value) []registration {
	var found []registration
	for _, value := range values {
		r.renew()
		s := r.definition(value, maxWrapping)
		if s == nil {
			continue
		}
		// A struct that is made without its constructor can lack the end of its name.
		if name := r.nameOf(s); typeName.MatchString(name) && !strings.HasSuffix(name, "_") {
			found = append(found, registration{name, []static.Value{s}})
		}
	}
	return found
}

func (r *Release) nameOf(s *static.Struct) string {
	if name, ok := r.callMethod(s, "ResourceType").(static.String); ok {
		return string(name)
	}
	const placeholder = "{provider}"
	request := static.NewStruct(map[string]static.Value{"ProviderTypeName": static.String(placeholder)})
	response := static.NewStruct(nil)
	r.callMethod(s, "Metadata", static.Unknown, request, response)
	name, _ := response.Field("TypeName").(static.String)
	switch own := strings.TrimPrefix(string(name), placeholder); {
	case name == placeholder:
		return r.typePrefix()
	case own == string(name) && strings.HasPrefix(own, r.typePrefix()):
		return own
	default: // some providers add the prefix, or its underscore, in a wrapper
		return r.typePrefix() + "_" + strings.TrimPrefix(own, "_")
	}
}

// isSwitchedOff reports a struct that its package lists only under a feature flag which is off.
func (r *Release) isSwitchedOff(d Declaration, structName string) bool {
	mentioned := false
	for _, list := range r.Declarations(path.Join(path.Dir(d.File), "registration.go")) {
		if _, isFunc := list.Syntax().(*ast.FuncDecl); !isFunc || !slices.Contains(list.Uses(), structName) {
			continue
		}
		items, ok := r.resultOf(list).(*static.List)
		if !ok || items.Open || slices.ContainsFunc(items.Items(), func(item static.Value) bool {
			s, ok := item.(*static.Struct)
			return ok && s.Type.Name == structName
		}) {
			return false
		}
		mentioned = true
	}
	return mentioned
}

// maxWrapping bounds the constructors and descriptions around a type's definition.
const maxWrapping = 4

// definition unwraps a value to the SDK's Resource, or to a struct with a schema method. It may return nil.
func (r *Release) definition(value static.Value, levels int) *static.Struct {
	if levels == 0 {
		return nil
	}
	switch value := static.Force(value).(type) {
	case static.Tuple:
		return r.definition(value[0], levels-1)
	case *static.Func:
		if value.Params() <= 1 {
			return r.definition(r.values().Call(value), levels-1)
		}
	case *static.Struct:
		if isSDK(value, "Resource") || r.hasMethod(value, "Schema", "GetSchema", "Arguments") == Yes {
			return value
		}
		for _, field := range []string{"Resource", "DataSource", "Schema", "Factory"} {
			if s := r.definition(value.Field(field), levels-1); s != nil {
				return s
			}
		}
	}
	return nil
}

// hasMethod answers whether a struct has one of the methods.
func (r *Release) hasMethod(s *static.Struct, names ...string) Answer {
	answer := No
	for _, name := range names {
		if _, isField := s.Field(name).(static.Zero); !isField {
			continue
		}
		switch r.values().Member(s, name).(type) {
		case *static.Func:
			return Yes
		case *static.Opaque:
			answer = Unknown
		}
	}
	return answer
}

var providerName = regexp.MustCompile(`terraform-provider-([a-z0-9]+)`)

// typePrefix is the provider's name as its types start with it, or empty if nothing tells.
func (r *Release) typePrefix() string {
	if r.prefix != nil {
		return *r.prefix
	}
	r.prefix = new(string)
	main, _ := r.Read("main.go")
	text := r.modulePath() + "\n" + main
	match := providerName.FindStringSubmatchIndex(text)
	if match != nil {
		*r.prefix = text[match[2]:match[3]]
	}
	// A name of several words can become one or lose some, so the provider's own word decides.
	if match == nil || strings.HasPrefix(text[match[3]:], "-") {
		for _, s := range r.frameworkProviders() {
			response := static.NewStruct(nil)
			r.callMethod(s, "Metadata", static.Unknown, static.Unknown, response)
			if name, ok := response.Field("TypeName").(static.String); ok {
				*r.prefix = string(name)
			}
		}
	}
	return *r.prefix
}
