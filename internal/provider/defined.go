package provider

import (
	"regexp"

	"github.com/tftriage/tftriage/internal/provider/static"
)

var sdkConstructor = regexp.MustCompile(`^func \w+\(\) \*\w+\.Resource \{`)

// TypeIn is Type for a caller that knows the type's own files. It is much quicker, and
// also reads a type whose registration cannot be followed.
func (r *Release) TypeIn(files []string, name string, data bool) *Type {
	var constructed []*Type
	for _, file := range files {
		for _, d := range r.Declarations(file) {
			if !sdkConstructor.MatchString(d.Text) {
				continue
			}
			// A block's constructor has the same signature, but no operations.
			t := r.readType(registration{name: name, values: []static.Value{r.values().Declared(d, d.Name())}})
			if t != nil && len(t.Operations) > 0 {
				constructed = append(constructed, t)
			}
		}
	}
	if len(constructed) == 1 {
		return constructed[0]
	}
	for _, file := range files {
		if t := r.typeIn(file, typeKey{name, data}); t != nil {
			return t
		}
	}
	return r.Type(name, data)
}

// Forget frees what was read of a commit, for a caller that passes through many.
func (r *Reader) Forget(commit string) {
	r.At(commit).refund()
	delete(r.releases, commit)
}
