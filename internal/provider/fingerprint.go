package provider

import (
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/provider/static"
	"github.com/tftriage/tftriage/internal/source"
)

// maxFingerprintDepth stops at recursive values.
const maxFingerprintDepth = 5

// fingerprint sums up values without their packages, places or layout. It is empty if
// none is set. The provider's own functions among them are added to the attribute's.
func (b *builder) fingerprint(a *Attribute, values ...static.Value) string {
	values = slices.DeleteFunc(slices.Clone(values), func(v static.Value) bool { return v == static.Value(static.Zero{}) })
	if len(values) == 0 {
		return ""
	}
	sum := fnv.New64a()
	b.describe(sum, a, values, maxFingerprintDepth)
	return fmt.Sprintf("%x", sum.Sum64())
}

func (b *builder) describe(w io.Writer, a *Attribute, values []static.Value, levels int) {
	for _, value := range values {
		if levels == 0 || !b.eval.Spend(1) {
			return
		}
		switch value := static.Force(value).(type) {
		case *static.Opaque:
			fmt.Fprint(w, value.Name, "(")
			b.describe(w, a, value.Args, levels-1)
		case *static.List:
			b.describe(w, a, value.Items(), levels-1)
		case *static.Struct:
			fmt.Fprint(w, value.Type.Name, "{")
			b.describe(w, a, value.Fields(), levels-1)
		case *static.Func:
			b.describeFunction(w, a, value, levels)
		default:
			if text := constantText(value); b.eval.SpendOn(text) {
				fmt.Fprint(w, text, ",")
			}
		}
	}
}

func (b *builder) describeFunction(w io.Writer, a *Attribute, f *static.Func, levels int) {
	name := f.Decl.Name()
	if strings.HasPrefix(f.Decl.File, "vendor/") {
		fmt.Fprint(w, name, "(")
	} else if b.eval.SpendOn(f.Text()) {
		fmt.Fprint(w, source.Digest(f.Text()))
		// A literal inside the schema is in the declaration of the whole schema.
		if !slices.Contains(a.Code.Functions, name) && (!f.IsClosure() || !f.Decl.Holds(a.Position)) {
			a.Code.Functions = append(a.Code.Functions, name)
		}
	}
	if f.IsClosure() {
		b.describe(w, a, b.eval.Captured(f), levels-1)
	}
}
