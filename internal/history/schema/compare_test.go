package schema

import (
	"slices"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/provider"
)

type (
	attribute = provider.Attribute
	code      = provider.Code
)

func typeOf(attributes ...attribute) *provider.Type {
	slices.SortFunc(attributes, func(a, b attribute) int { return strings.Compare(a.Path, b.Path) })
	return &provider.Type{Complete: true, Attributes: attributes}
}

func TestDescribe(t *testing.T) {
	ttl := func(a attribute) *provider.Type {
		a.Path, a.Kind = "ttl", "number"
		return typeOf(a)
	}
	rule := func(kind string, inside ...string) *provider.Type {
		attributes := []attribute{{Path: "rule", Kind: kind}}
		for _, name := range inside {
			attributes = append(attributes, attribute{Path: "rule." + name, Kind: "string"})
		}
		return typeOf(attributes...)
	}
	allowing := func(fingerprint string, values ...string) *provider.Type {
		return ttl(attribute{Allowed: values, Code: code{Validation: fingerprint}})
	}
	unread := func(call string) *provider.Type {
		return typeOf(attribute{Path: "rule", Partial: true, Code: code{Definition: call}})
	}
	for _, test := range []struct {
		before, after *provider.Type
		want          string
	}{
		{typeOf(), rule("list", "port"), "added `rule`"},
		{rule("list", "port", "a", "b"), rule("list"), "removed `rule.a` and 2 other attributes"},
		{rule("list"), rule("set"), "changed `rule` from list to set"},
		{ttl(attribute{Computed: true}), ttl(attribute{Code: code{Comparison: "a"}}), "removed `Computed` from `ttl`, and changed how `ttl` is compared"},
		{ttl(attribute{}), ttl(attribute{ForceNew: true, Code: code{Planning: "a"}}), "made `ttl` `ForceNew`, and changed how `ttl` is planned"},
		{ttl(attribute{Optional: true}), ttl(attribute{Required: true}), "made `ttl` required"},
		{ttl(attribute{}), ttl(attribute{Deprecated: true, Code: code{Default: "a"}}), "deprecated `ttl`, and changed the default of `ttl`"},
		{allowing("a"), allowing("b"), "changed the validation of `ttl`"},
		{allowing("a", "1"), allowing("b", "1", "2"), "changed the validation of `ttl`"},
		{unread("a"), unread("b"), "changed the definition of `rule`"},

		{allowing("a", "1", "2"), allowing("b", "2", "1"), ""},
		{rule("list", "port"), unread("a"), ""},
		{rule("list", "port"), typeOf(attribute{Path: "rule", Kind: "list", Partial: true}), ""},
		{rule("list"), &provider.Type{}, ""},
		{nil, rule("list"), ""},
	} {
		if got := Describe(Compare(test.before, test.after)); got != test.want {
			t.Errorf("%+v\nto %+v:\ngot  %q\nwant %q", test.before, test.after, got, test.want)
		}
	}
}
