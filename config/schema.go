package config

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// settingsSchema describes the settings file. ParseSettings checks files against
// it and docs/triage.schema.json is a copy, so editors and the bot agree.
func settingsSchema() *jsonschema.Schema {
	schema := schemaOf(reflect.TypeFor[Settings]())
	schema.Schema = "http://json-schema.org/draft-07/schema#"
	schema.Title = "tftriage settings"
	schema.Description = "The settings of one repository, in " + SettingsPath + "."
	return schema
}

// schemaOf reads the yaml, doc, range and choices tags of a type.
func schemaOf(t reflect.Type) *jsonschema.Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Struct:
		return structSchema(t)
	case reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: schemaOf(t.Elem())}
	case reflect.Slice:
		list := &jsonschema.Schema{Type: "array", Items: schemaOf(t.Elem())}
		if list.Items.Type == "object" {
			return list
		}
		// As in a workflow file, one value stands for a list of one.
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{list, schemaOf(t.Elem())}}
	case reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case reflect.Int:
		return &jsonschema.Schema{Type: "integer"}
	default:
		return &jsonschema.Schema{Type: "string", Enum: choicesOf(t)}
	}
}

func structSchema(t reflect.Type) *jsonschema.Schema {
	schema := &jsonschema.Schema{
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if key == "" || key == "-" {
			continue
		}
		property := schemaOf(field.Type)
		property.Description = cmp.Or(field.Tag.Get("doc"), definitionDocs[t.Name()+"."+key])
		if low, high, ok := strings.Cut(field.Tag.Get("range"), ","); ok {
			property.Minimum, property.Maximum = bound(low), bound(high)
		}
		if choices, ok := field.Tag.Lookup("choices"); ok {
			property.Enum = enum(strings.Split(choices, ",")...)
		}
		schema.Properties[key] = property
		schema.PropertyOrder = append(schema.PropertyOrder, key)
	}
	return schema
}

func bound(tag string) *float64 {
	n, _ := strconv.ParseFloat(tag, 64)
	return &n
}

// choicesOf returns the values of a string type that has only a few.
func choicesOf(t reflect.Type) []any {
	switch t {
	case reflect.TypeFor[Mode]():
		return enum(Live, CommandsOnly, Shadow, Off)
	case reflect.TypeFor[Section]():
		return enum(SectionPulls, SectionDuplicates, SectionWorkarounds, SectionRequest, SectionLabels,
			SectionRelated, SectionHistory, SectionHint, SectionCommands, SectionSource)
	case reflect.TypeFor[When]():
		return enum(WhenFindings, WhenClassified)
	}
	return nil
}

func enum[T ~string](values ...T) []any {
	var choices []any
	for _, value := range values {
		choices = append(choices, string(value))
	}
	return choices
}
