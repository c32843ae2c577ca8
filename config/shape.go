package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/tftriage/tftriage/internal/spelling"
)

// checker compares a YAML document with a schema. Unlike a general validator it
// knows lines, suggests names and forgives letter case.
type checker struct {
	problems Problems
	// lines holds the line of each path, such as "upstreams[0]".
	lines map[string]int
	// budget is the number of bytes that aliases may still expand to.
	budget int
}

func newChecker() *checker {
	return &checker{lines: map[string]int{}, budget: 4 * MaxSettingsSize}
}

func (c *checker) report(line int, path, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if path != "" {
		message = path + ": " + message
	}
	c.problems = append(c.problems, Problem{line, message})
}

// value returns a copy of the node in the schema's own spelling and without
// aliases, or nil if the node is empty or wrong.
func (c *checker) value(node *yaml.Node, schema *jsonschema.Schema, path string) *yaml.Node {
	if _, known := c.lines[path]; !known {
		c.lines[path] = node.Line
	}
	if node = c.expand(node); node == nil {
		return nil
	}
	if len(schema.AnyOf) > 0 {
		schema = schema.AnyOf[0]
		if node.Kind == yaml.ScalarNode && node.Style == 0 && strings.Contains(node.Value, ",") {
			c.report(node.Line, path, "write several entries as [a, b], or put one that holds a comma in quotes")
			return nil
		}
		if node.Kind == yaml.ScalarNode && !isNull(node) {
			node = &yaml.Node{Kind: yaml.SequenceNode, Line: node.Line, Content: []*yaml.Node{node}}
		}
	}
	switch {
	case (schema.Type == "object" || schema.Type == "array") && isNull(node):
		return nil // Its entries are commented out.
	case schema.Type == "object" && node.Kind == yaml.MappingNode:
		return c.mapping(node, schema, path)
	case schema.Type == "array" && node.Kind == yaml.SequenceNode:
		return c.sequence(node, schema.Items, path)
	}
	if node.Kind == yaml.ScalarNode && !isNull(node) {
		if clean := scalar(node, schema); clean != nil {
			return clean
		}
	}
	c.report(node.Line, path, "%s", mismatch(node, schema))
	return nil
}

// expand follows an alias and charges the node to the budget.
func (c *checker) expand(node *yaml.Node) *yaml.Node {
	if c.budget < 0 {
		return nil
	}
	line := node.Line
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if c.budget -= len(node.Value) + 4*len(node.Content); c.budget < 0 {
		c.problems = Problems{{line, "aliases make the file too large"}}
		return nil
	}
	return node
}

func (c *checker) sequence(node *yaml.Node, items *jsonschema.Schema, path string) *yaml.Node {
	clean := &yaml.Node{Kind: yaml.SequenceNode, Line: node.Line}
	for _, item := range node.Content {
		if isNull(item) {
			continue // A dash on its own.
		}
		if value := c.value(item, items, at(path, len(clean.Content))); value != nil {
			clean.Content = append(clean.Content, value)
		}
	}
	return clean
}

func (c *checker) mapping(node *yaml.Node, schema *jsonschema.Schema, path string) *yaml.Node {
	clean := &yaml.Node{Kind: yaml.MappingNode, Line: node.Line}
	for pair := range slices.Chunk(node.Content, 2) {
		keyNode := c.expand(pair[0])
		if keyNode == nil {
			return nil
		}
		// Class IDs and resource types, the only free keys, are lower case too.
		key, line := strings.ToLower(keyNode.Value), pair[0].Line
		valueSchema := schema.AdditionalProperties
		if schema.Properties != nil {
			valueSchema = schema.Properties[key]
		}
		switch first, repeated := c.lines[child(path, key)]; {
		case keyNode.Kind != yaml.ScalarNode || key == "" || len(key) > maxKeyLength:
			c.report(line, path, "a key must be a short name")
		case valueSchema == nil:
			c.report(line, path, "unknown key %s; %s", quote(keyNode.Value), suggest(key, schema.PropertyOrder))
		case repeated:
			c.report(line, path, "%s is already set on line %d", quote(key), first)
		default:
			c.lines[child(path, key)] = line
			if value := c.value(pair[1], valueSchema, child(path, key)); value != nil {
				clean.Content = append(clean.Content, scalarNode("!!str", key, line), value)
			}
		}
	}
	return clean
}

const maxKeyLength = 100

// scalar returns the node in the schema's spelling, or nil if it does not fit.
func scalar(node *yaml.Node, schema *jsonschema.Schema) *yaml.Node {
	word := strings.ToLower(strings.TrimSpace(node.Value))
	switch schema.Type {
	case "boolean":
		on := slices.Contains([]string{"true", "yes", "on"}, word)
		if on || slices.Contains([]string{"false", "no", "off"}, word) {
			return scalarNode("!!bool", strconv.FormatBool(on), node.Line)
		}
	case "integer":
		// Atoi reads 09 as nine, where YAML would see bad octal.
		n, err := strconv.Atoi(word)
		if err == nil && (schema.Minimum == nil || *schema.Minimum <= float64(n) && float64(n) <= *schema.Maximum) {
			return scalarNode("!!int", strconv.Itoa(n), node.Line)
		}
	case "string":
		if schema.Enum == nil && word != "" {
			return scalarNode("!!str", strings.TrimSpace(node.Value), node.Line)
		}
		if slices.Contains(choices(schema), word) {
			return scalarNode("!!str", word, node.Line)
		}
	}
	return nil
}

func scalarNode(tag, value string, line int) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: value, Line: line}
}

func isNull(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Tag == "!!null"
}

// mismatch says what the schema wanted in the node's place.
func mismatch(node *yaml.Node, schema *jsonschema.Schema) string {
	got := quote(node.Value)
	switch {
	case isNull(node):
		got = "nothing"
	case node.Kind == yaml.MappingNode:
		got = "keys with values"
	case node.Kind == yaml.SequenceNode:
		got = "a list"
	case schema.Enum != nil:
		return fmt.Sprintf("unknown value %s; %s", got, suggest(node.Value, choices(schema)))
	}
	return fmt.Sprintf("expected %s, found %s", expectation(schema), got)
}

func expectation(schema *jsonschema.Schema) string {
	switch {
	case schema.Enum != nil:
		return "one of " + strings.Join(choices(schema), ", ")
	case schema.Minimum != nil:
		return fmt.Sprintf("a whole number from %.0f to %.0f", *schema.Minimum, *schema.Maximum)
	case schema.Properties != nil:
		return "keys with values (" + strings.Join(schema.PropertyOrder, ", ") + ")"
	}
	return map[string]string{
		"object": "keys with values", "array": "a list", "boolean": "true or false", "integer": "a whole number", "string": "text",
	}[schema.Type]
}

func choices(schema *jsonschema.Schema) []string {
	var names []string
	for _, choice := range schema.Enum {
		names = append(names, fmt.Sprint(choice))
	}
	return names
}

func suggest(typed string, names []string) string {
	if name, ok := spelling.Nearest(typed, names); ok {
		return fmt.Sprintf("did you mean %q?", name)
	}
	return "expected one of " + strings.Join(names, ", ")
}

// quote makes text from the file short and safe to print.
func quote(text string) string {
	return fmt.Sprintf("%.60q", text)
}

func child(path, key string) string {
	if quoted := strconv.Quote(key); quoted != `"`+key+`"` {
		key = quoted
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

func at(path string, index int) string {
	return fmt.Sprintf("%s[%d]", path, index)
}
