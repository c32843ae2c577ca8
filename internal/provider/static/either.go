package static

import "slices"

// either is the value of something that is a or b, depending on a condition that is not known.
func (e *Evaluator) either(a, b Value) Value {
	a, b = Force(a), Force(b)
	if _, isZero := b.(Zero); isZero {
		a, b = b, a
	}
	switch b := b.(type) {
	case Tuple:
		e.nesting++
		defer func() { e.nesting-- }()
		if !e.Spend(len(b)) {
			return Unknown
		}
		merged := slices.Clone(b)
		if a, ok := a.(Tuple); ok && len(a) == len(b) {
			for i := range merged {
				merged[i] = e.either(a[i], b[i])
			}
		}
		return merged
	case *List:
		return &List{items: b.items, Open: a != Value(b) || b.Open}
	case *Map:
		if a, ok := a.(*Map); ok && a != b && e.Spend(len(a.keys)+len(b.keys)) {
			merged := &Map{entries: map[string]entry{}, Open: true, depth: b.depth}
			merged.copyFrom(a)
			merged.copyFrom(b)
			return merged
		}
	}
	switch b.(type) {
	case *Map, *Struct, *Func:
		// A nil in place of one of these is the path of an error.
		if a == Value(Zero{}) {
			return b
		}
	}
	if a == b || IsZero(a) && IsZero(b) {
		return b
	}
	return Unknown
}
