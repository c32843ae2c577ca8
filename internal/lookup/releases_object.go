package lookup

import (
	"slices"
	"sort"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage/evidence"
)

// pastedObject is the type of a block's value, as an error printed it.
type pastedObject struct {
	path string
	typ  cty.Type
	// inSet reports that the error calls it an element of a set.
	inSet bool
}

// pastedObject returns the first whole object that an error prints for a block of the type at fault.
func (q *query) pastedObject() (pastedObject, bool) {
	for _, d := range q.facts.Diagnostics {
		if d.Resource != q.result.Resource || d.Resource == "" || d.Attribute == "" || d.Problem == "" {
			continue
		}
		for _, value := range d.Values {
			if !value.Complete || value.Value == cty.NilVal {
				continue
			}
			if typ := memberType(value.Value.Type()); typ.IsObjectType() && len(typ.AttributeTypes()) > 0 {
				return pastedObject{d.Attribute, typ, d.Problem == evidence.SetElement}, true
			}
		}
	}
	return pastedObject{}, false
}

func memberType(typ cty.Type) cty.Type {
	if typ.IsCollectionType() {
		return typ.ElementType()
	}
	return typ
}

// narrowByObject keeps the releases whose schema has just the keys and types of a pasted
// object. They are one run, so bisection finds its ends in few schemas. A release is after
// the run if the newest release differs from the object in all the ways that it does.
func (q *query) narrowByObject() {
	object, ok := q.pastedObject()
	if !ok || len(q.candidates) < 2 {
		return
	}
	known, unsure := map[int][]string{}, false
	differences := func(i int) []string {
		if _, read := known[i]; !read {
			found, complete := object.differences(q.typeAt(q.candidates[i]))
			known[i], unsure = found, unsure || !complete
		}
		return known[i]
	}
	newest := differences(len(q.candidates) - 1)
	isBefore := func(i int) bool {
		return slices.ContainsFunc(differences(i), func(d string) bool { return !slices.Contains(newest, d) })
	}
	from := sort.Search(len(q.candidates), func(i int) bool { return unsure || !isBefore(i) })
	if unsure || from == len(q.candidates) || len(differences(from)) > 0 {
		return
	}
	// Searching the whole list again reuses the schemas that the first search read.
	end := sort.Search(len(q.candidates), func(i int) bool { return i > from && len(differences(i)) > 0 })
	if !unsure {
		q.narrow(q.candidates[from:end], "the keys and types of the pasted object")
	}
}

// differences names each way in which a schema departs from the object. It reports
// whether the schema was read well enough to tell.
func (o pastedObject) differences(t *provider.Type) (found []string, complete bool) {
	if t == nil {
		return []string{"no type"}, true
	}
	block, ok := t.Attribute(o.path)
	if !ok {
		return []string{"no block"}, t.Lacks(o.path)
	}
	if o.inSet && block.Kind != "set" {
		found = append(found, "no set")
	}
	pasted := map[string]string{}
	addKinds(pasted, o.path, o.typ)
	complete = !block.Partial && block.Kind != ""
	for _, a := range t.Attributes {
		if !strings.HasPrefix(a.Path, o.path+".") {
			continue
		}
		kind, has := pasted[a.Path]
		switch parent := a.Path[:strings.LastIndexByte(a.Path, '.')]; {
		case !has && pasted[parent+"."] != "":
			found = append(found, "also "+a.Path)
		case has && kind != "" && a.Kind != "" && a.Kind != "dynamic" && a.Kind != kind:
			found = append(found, a.Kind+" "+a.Path)
		}
	}
	for path := range pasted {
		if _, has := t.Attribute(path); !has && !strings.HasSuffix(path, ".") {
			found, complete = append(found, "no "+path), complete && t.Lacks(path)
		}
	}
	return found, complete
}

// addKinds records the kind of each key of an object, by its path, and under "PATH." that
// all the keys of the object at PATH are known.
func addKinds(kinds map[string]string, path string, object cty.Type) {
	kinds[path+"."] = "object"
	for name, typ := range object.AttributeTypes() {
		kinds[path+"."+name] = kindOf(typ)
		if member := memberType(typ); member.IsObjectType() {
			addKinds(kinds, path+"."+name, member)
		}
	}
}

// kindOf names a type as provider.Attribute does, or is empty.
func kindOf(typ cty.Type) string {
	switch {
	case typ.IsPrimitiveType():
		return typ.FriendlyName()
	case typ.IsListType():
		return "list"
	case typ.IsSetType():
		return "set"
	case typ.IsMapType():
		return "map"
	case typ.IsObjectType():
		return "object"
	}
	return ""
}
