package ctytext

import "github.com/zclconf/go-cty/cty"

var bareTypes = map[string]cty.Type{
	"String":            cty.String,
	"Number":            cty.Number,
	"Bool":              cty.Bool,
	"DynamicPseudoType": cty.DynamicPseudoType,
	"NilType":           cty.DynamicPseudoType,
	"EmptyObject":       cty.EmptyObject,
	"EmptyTuple":        cty.EmptyTuple,
}

var collectionTypes = map[string]func(cty.Type) cty.Type{"List": cty.List, "Set": cty.Set, "Map": cty.Map}

// typ reads a type. An unreadable one is cty.DynamicPseudoType.
func (p *parser) typ() cty.Type {
	name := p.name()
	if bare, ok := bareTypes[name]; ok {
		p.advance(len(prefix) + len(name))
		return bare
	}
	collection := collectionTypes[name]
	switch {
	case name == "Capsule" || name == "CapsuleWithOps":
		p.skipNested()
		return opaque
	case collection == nil && name != "Tuple" && name != "Object" && name != "ObjectWithOptionalAttrs":
		p.skipUnreadable()
		return cty.DynamicPseudoType
	case !p.enter():
		return cty.DynamicPseudoType
	}
	defer func() { p.depth-- }()
	p.advance(len(prefix) + len(name))
	p.expect("(")
	defer p.closeCall()
	switch name {
	case "Tuple":
		return p.tupleType()
	case "Object":
		return cty.Object(p.attributeTypes())
	case "ObjectWithOptionalAttrs":
		return p.objectTypeWithOptionals()
	}
	return collection(p.typ())
}

func (p *parser) tupleType() cty.Type {
	var elements []cty.Type
	if p.openLiteral("[]cty.Type") {
		p.items(func() { elements = append(elements, p.typ()) })
	}
	return cty.Tuple(elements)
}

func (p *parser) attributeTypes() map[string]cty.Type {
	attributes := map[string]cty.Type{}
	if p.openLiteral("map[string]cty.Type") {
		p.items(func() {
			name, named := p.key()
			if attribute := p.typ(); named {
				attributes[name] = attribute
			}
		})
	}
	return attributes
}

func (p *parser) objectTypeWithOptionals() cty.Type {
	attributes := p.attributeTypes()
	var optional []string
	if p.expect(","); p.openLiteral("[]string") {
		p.items(func() {
			name := cty.NormalizeString(p.stringOrExpression())
			if _, declared := attributes[name]; declared {
				optional = append(optional, name)
			} else {
				p.damaged = true
			}
		})
	}
	return cty.ObjectWithOptionalAttrs(attributes, optional)
}
