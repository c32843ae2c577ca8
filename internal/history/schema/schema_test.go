package schema

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// code is declarations by name. The resource's own is "resource".
type code map[string]string

func (c code) Digest(name string) string { return c[name] }

func (c code) Outline(name string) *Outline {
	if c[name] == "" {
		return nil
	}
	return Parse(c[name])
}

func (c code) resolve(major int) Schema { return Resolve(c, slices.Sorted(maps.Keys(c)), major) }

func sdk(attributes string) code {
	return code{"resource": "func resource() *schema.Resource { return &schema.Resource{Schema: map[string]*schema.Schema{" + attributes + "}} }"}
}

func framework(attributes string) code {
	return code{"R.Schema": "func (R) Schema(resp *Response) { resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{" + attributes + "}} }"}
}

func (c code) with(name, declaration string) code {
	c[name] = declaration
	return c
}

func TestDescribe(t *testing.T) {
	ttl := func(fields string) code { return sdk(`"ttl": {Type: schema.TypeInt, ` + fields + `}`) }
	block := func(kind, inside string) code {
		return sdk(`"rule": {Type: schema.` + kind + `, Elem: &schema.Resource{Schema: map[string]*schema.Schema{` + inside + `}}}`)
	}
	for _, test := range []struct {
		before, after code
		want          string
	}{
		{sdk(``), block("TypeList", `"port": {}`), "added `rule`"},
		{block("TypeList", `"port": {}, "a": {}, "b": {}`), block("TypeList", ``), "removed `rule.a` and 2 other attributes"},
		{block("TypeList", ``), block("TypeSet", ``), "changed `rule` from list to set"},
		{ttl(`Computed: true`), ttl(`Computed: false, DiffSuppressFunc: same`), "removed `Computed` from `ttl`, and changed how `ttl` is compared"},
		{ttl(``), ttl(`ForceNew: true`), "made `ttl` `ForceNew`"},
		{ttl(`Optional: true`), ttl(`Required: true`), "made `ttl` required"},
		{ttl(`Default: 1`), ttl(`Default: 2, Deprecated: "no"`), "deprecated `ttl`, and changed the default of `ttl`"},
		{ttl(`ValidateFunc: validation.IntAtMost(5)`), ttl(`ValidateFunc: validation.IntAtMost(9)`), "changed the validation of `ttl`"},
		{ttl(`StateFunc: fold`).with("fold", "func fold() { a() }"), ttl(`StateFunc: fold`).with("fold", "func fold() { b() }"), "changed how `ttl` is compared"},
		{sdk(`"tags": common.Tags()`), sdk(`"tags": common.TagsForceNew()`), "changed the definition of `tags`"},
		{
			framework(`names.AttrKMSKeyID: schema.StringAttribute{}`),
			framework(`names.AttrKMSKeyID: schema.StringAttribute{PlanModifiers: []planmodifier.String{m.RequiresReplace(), m.UseStateForUnknown()}}`),
			"made `kms_key_id` `ForceNew`, and changed how `kms_key_id` is planned",
		},
		{
			framework(`"rule": schema.ListNestedAttribute{NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{"port": schema.Int64Attribute{}}}}`),
			framework(`"rule": schema.SetNestedAttribute{NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{"port": schema.Int32Attribute{Computed: true}}}}`),
			"changed `rule` from list to set, and made `rule.port` `Computed`",
		},

		{ttl(`Description: "a", ValidateFunc: validate.TTL`), ttl(`Description: "b", ValidateFunc: helpers.TTL`), ""},
		{ttl(`Computed: true`), sdk(`"ttl": ttlSchema()`).with("ttlSchema", `func ttlSchema() *schema.Schema { return &schema.Schema{Type: schema.TypeInt, Computed: true} }`), ""},
		{block("TypeList", `"port": {}`), sdk(`"rule": elsewhere.Rule()`), ""},
		{block("TypeList", `"port": {}`), sdk(`"rule": {Type: schema.TypeList, Elem: elsewhere.Rule()}`), ""},
		{ttl(``), ttl(``).with("resourceV0", `func resourceV0() any { return map[string]*schema.Schema{"old": {}} }`), ""},
		{ttl(``), ttl(``).with("flatten", `func flatten(s *schema.Schema) any { m["b"] = get(); return map[string]any{"a": 1} }`), ""},
		{sdk(``), sdk("\"@someone `x`\": {}"), ""},
	} {
		if got := Describe(Compare(test.before.resolve(1), test.after.resolve(1))); got != test.want {
			t.Errorf("%v\nto %v:\ngot  %q\nwant %q", test.before, test.after, got, test.want)
		}
	}
}

func TestResolveFollowsHelpersAndFlags(t *testing.T) {
	c := code{
		"resource": `func resource() *schema.Resource {
			r := &schema.Resource{Schema: merge(commonSchema(), map[string]*schema.Schema{
				"pool": {Type: schema.TypeList, Elem: &schema.Resource{Schema: poolSchema}},
			})}
			if !features.FivePointOh() {
				r.Schema["pool"].Elem.(*schema.Resource).Schema["legacy"] = &schema.Schema{Type: schema.TypeBool}
			} else {
				delete(r.Schema, "zone")
			}
			return r
		}`,
		"commonSchema": `func commonSchema() map[string]*schema.Schema { return map[string]*schema.Schema{"zone": {}} }`,
		"poolSchema":   `var poolSchema = map[string]*schema.Schema{"size": {}, "spare": {Elem: &schema.Resource{Schema: poolSchema}}}`,
	}
	for major, want := range map[int][]string{
		4: {"pool", "pool.legacy", "pool.size", "pool.spare", "zone"},
		5: {"pool", "pool.size", "pool.spare"},
	} {
		if diff := cmp.Diff(want, slices.Sorted(maps.Keys(c.resolve(major)))); diff != "" {
			t.Errorf("version %d: %s", major, diff)
		}
	}
}

func TestHelpersCannotMultiplyWithoutBound(t *testing.T) {
	outlines := parsed{}
	for i := range 60 {
		outlines[fmt.Sprint("h", i)] = Parse(fmt.Sprintf(`var h = map[string]*schema.Schema{"a": {Elem: h%d}, "b": {Elem: h%[1]d}}`, i+1))
	}
	if size := len(Resolve(outlines, []string{"h0"}, 1)); size == 0 || size > maxNodes {
		t.Errorf("%d attributes", size)
	}
}

type parsed map[string]*Outline

func (p parsed) Outline(name string) *Outline { return p[name] }
func (parsed) Digest(string) string           { return "" }

func TestOrderAndLayoutAreNoChange(t *testing.T) {
	attributes := []string{`"a": {Optional: true}`, `"b": {Type: schema.TypeSet, Set: hash}`, `"c": common.C()`}
	rapid.Check(t, func(t *rapid.T) {
		between := rapid.SampledFrom([]string{",", ",\n", ",\r\n\r\n", ", // note\n"}).Draw(t, "between")
		shuffled := sdk(strings.Join(rapid.Permutation(attributes).Draw(t, "order"), between))
		if changes := Compare(sdk(strings.Join(attributes, ",")).resolve(1), shuffled.resolve(1)); len(changes) > 0 {
			t.Fatal(changes)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(sdk(`"a": {Type: schema.TypeList, Elem: resource()}`)["resource"])
	f.Add(framework(`names.AttrID: schema.StringAttribute{Computed: true}`)["R.Schema"])
	f.Add(`func f() { if !features.TwoPointOh() { s["a"].ForceNew = true; delete(s, "b") } }`)
	plain := regexp.MustCompile("^[a-zA-Z0-9_.,` ]*$")
	f.Fuzz(func(t *testing.T, declaration string) {
		s := parsed{"resource": Parse(declaration)}
		resolved := Resolve(s, []string{"resource"}, 1)
		if changes := Compare(resolved, resolved); len(changes) > 0 {
			t.Errorf("differs from itself: %v", changes)
		}
		if words := Describe(Compare(Schema{}, resolved)); !plain.MatchString(words) {
			t.Errorf("unsafe in a comment: %q", words)
		}
	})
}
