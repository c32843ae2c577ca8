package ctytext

import (
	"hash/maphash"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// Compare says where and how after differs from before, each Difference once. It
// passes over what a damaged value lacks.
//
// Wrapping shortens a run of spaces to one, so strings that differ only in such
// runs are reported only when nothing else differs.
func Compare(before, after cty.Value) []Difference {
	c := comparison{seen: map[Difference]bool{}, seed: maphash.MakeSeed()}
	c.values("", before, after)
	if len(c.certain) == 0 {
		return c.doubtful
	}
	return c.certain
}

type comparison struct {
	certain, doubtful []Difference
	seen              map[Difference]bool
	seed              maphash.Seed
}

func (c *comparison) add(path string, change Change) {
	if difference := (Difference{Path: path, Change: change}); !c.seen[difference] {
		c.seen[difference] = true
		c.certain = append(c.certain, difference)
	}
}

func (c *comparison) values(path string, before, after cty.Value) {
	if isNil(before) || isNil(after) {
		return
	}
	before, _ = before.Unmark()
	after, _ = after.Unmark()
	switch {
	case !before.IsKnown() && !after.IsKnown(), before.IsNull() && after.IsNull():
	case !before.IsKnown() || !after.IsKnown():
		c.add(path, UnknownAtPlan)
	case before.IsNull() && isEmpty(after), after.IsNull() && isEmpty(before):
		c.add(path, NullVsEmpty)
	case before.IsNull():
		c.add(path, ServerDefault)
	case after.IsNull():
		c.add(path, Different)
	case isSequence(before) && isSequence(after):
		c.sequences(path, before, after)
	case isKeyed(before) && isKeyed(after):
		c.keyed(path, before, after)
	case !before.Type().Equals(after.Type()):
		c.add(path, Different)
	default:
		c.primitives(path, before, after)
	}
}

func (c *comparison) primitives(path string, before, after cty.Value) {
	switch {
	case before.RawEquals(after), before.Type().IsCapsuleType():
	case before.Type() == cty.String:
		a, b := before.AsString(), after.AsString()
		if squeezeSpaces(a) != squeezeSpaces(b) {
			c.add(path, CompareStrings(a, b))
		} else if len(c.doubtful) == 0 {
			c.doubtful = []Difference{{Path: path, Change: CompareStrings(a, b)}}
		}
	case before.Type() == cty.Number && lostPrecision(before, after):
		c.add(path, NumberFormat)
	default:
		c.add(path, Different)
	}
}

// lostPrecision reports a fraction that went through a 32-bit or 64-bit float.
func lostPrecision(before, after cty.Value) bool {
	a, _ := before.AsBigFloat().Float32()
	b, _ := after.AsBigFloat().Float32()
	return a == b && !before.AsBigFloat().IsInt()
}

func (c *comparison) keyed(path string, before, after cty.Value) {
	was, now := before.AsValueMap(), after.AsValueMap()
	isObject := before.Type().IsObjectType() && after.Type().IsObjectType()
	kept := 0
	for _, key := range slices.Sorted(maps.Keys(was)) {
		if _, found := now[key]; !found {
			continue
		}
		kept++
		if isObject {
			c.values(attributePath(path, key), was[key], now[key])
		} else {
			c.values(path, was[key], now[key])
		}
	}
	switch {
	case isObject:
	case kept < len(was):
		c.add(path, Different)
	case kept < len(now):
		c.add(path, ServerDefault)
	}
}

func (c *comparison) sequences(path string, before, after cty.Value) {
	was, now := before.AsValueSlice(), after.AsValueSlice()
	if len(was) != 1 || len(now) != 1 {
		wasPrints, nowPrints := c.fingerprints(was), c.fingerprints(now)
		if slices.Equal(wasPrints, nowPrints) {
			return
		}
		was, now = unmatched(was, wasPrints, nowPrints), unmatched(now, nowPrints, wasPrints)
	}
	switch {
	case len(was) == 0 && len(now) == 0:
		if !before.Type().IsSetType() {
			c.add(path, Order)
		}
	case len(was) == 0:
		c.add(path, ServerDefault)
	case len(was) != len(now):
		c.add(path, Different)
	default:
		for i := range was {
			c.values(path, was[i], now[i])
		}
	}
}

// unmatched returns the elements that have no equal on the other side.
func unmatched(elements []cty.Value, own, other []uint64) []cty.Value {
	available := make(map[uint64]int, len(other))
	for _, fingerprint := range other {
		available[fingerprint]++
	}
	var left []cty.Value
	for i, fingerprint := range own {
		if available[fingerprint]--; available[fingerprint] < 0 {
			left = append(left, elements[i])
		}
	}
	return left
}

func (c *comparison) fingerprints(values []cty.Value) []uint64 {
	fingerprints := make([]uint64, len(values))
	for i, value := range values {
		var hash maphash.Hash
		hash.SetSeed(c.seed)
		writeValue(&hash, value)
		fingerprints[i] = hash.Sum64()
	}
	return fingerprints
}

func writeValue(hash *maphash.Hash, value cty.Value) {
	value, _ = value.Unmark()
	switch {
	case !value.IsKnown():
		hash.WriteString("?")
	case value.IsNull():
		hash.WriteString("~")
	case value.CanIterateElements():
		hash.WriteString("{")
		for key, element := range value.Elements() {
			if isKeyed(value) {
				hash.WriteString(key.AsString())
			}
			writeValue(hash, element)
		}
	case value.Type() == cty.String:
		hash.WriteString(`"` + value.AsString())
	case value.Type().IsPrimitiveType():
		hash.WriteString(value.GoString())
	}
	hash.WriteString("\x00")
}
