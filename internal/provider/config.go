package provider

import (
	"path"
	"regexp"
	"strings"

	"github.com/tftriage/tftriage/internal/provider/static"
)

// Config returns the schema of the provider's own block, or nil if it was not found.
func (r *Release) Config() *Type {
	t, known := r.types[typeKey{}]
	if !known {
		// The function that builds the provider also builds every type, which is slow and not wanted here.
		alone := *r
		alone.evaluator = static.New(followedCode{release: r, withoutServices: true})
		t = alone.readConfig()
		r.types[typeKey{}] = t
	}
	return t
}

var providerFunction = regexp.MustCompile(`^func \w+\(\) (?:\*schema\.|terraform\.Resource)Provider \{`)

// readConfig prefers the SDK's provider. One that has both kinds must give them the same schema.
func (r *Release) readConfig() *Type {
	b := r.newBuilder(r.typePrefix())
	// The function with the literal often has arguments, which an earlier one supplies.
	for _, d := range r.providerDeclarations() {
		if !strings.Contains(d.Text, "chema.Provider{") && !providerFunction.MatchString(d.Header()) {
			continue
		}
		r.renew()
		value := r.resultOf(d)
		if inner, ok := value.(*static.Func); ok {
			value = r.values().Call(inner)
		} else if results, ok := value.(static.Tuple); ok {
			value = static.Force(results[0])
		}
		if s, ok := value.(*static.Struct); ok && isSDK(s, "Provider") {
			b.Position = s.Position()
			b.open = !b.attributes("", s.Field("Schema"))
			b.operation("configure", s.Field("ConfigureFunc"), s.Field("ConfigureContextFunc"), s.Field("ConfigureProvider"))
			return b.finish()
		}
	}
	for _, s := range r.frameworkProviders() {
		r.renew()
		b.frameworkSchema(s)
		b.operation("configure", r.values().Member(s, "Configure"))
		return b.finish()
	}
	return nil
}

// providerDeclarations are those in the files named for the provider.
func (r *Release) providerDeclarations() []Declaration {
	var decls []Declaration
	for _, file := range r.GoFiles() {
		if base := path.Base(file); strings.Contains(base, "provider") && tableFile.MatchString(base) && !strings.Contains(file, "test") {
			decls = append(decls, r.Declarations(file)...)
		}
	}
	return decls
}

func (r *Release) frameworkProviders() []*static.Struct {
	var found []*static.Struct
	for _, d := range r.providerDeclarations() {
		if receiver, ok := strings.CutSuffix(d.Name(), ".Schema"); ok && strings.Contains(d.Header(), "rovider.SchemaRequest") {
			if t, ok := r.values().Declared(d, receiver).(static.Type); ok {
				found = append(found, r.values().NewValue(t))
			}
		}
	}
	return found
}
