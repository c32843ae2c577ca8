// Package snapshot saves plain data, and loads it in a later run of the same binary.
//
// Unlike encoding/gob it keeps unexported fields, so an index needs no second, exported
// copy of its types that could fall behind. The format has no names and no version: whoever
// stores a snapshot must also store which binary wrote it, and a checksum.
//
// Plain data are booleans, numbers, strings, time.Time, and structs, arrays, slices, maps and
// pointers of those. Two pointers to one value come back as two values. Any other type panics.
package snapshot

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"time"
	"unsafe"
)

var timeType = reflect.TypeFor[time.Time]()

// Append adds a value to a snapshot.
func Append[T any](data []byte, value *T) []byte {
	return appendValue(data, reflect.ValueOf(value).Elem())
}

func appendValue(data []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case v.CanUint():
		return binary.AppendUvarint(data, v.Uint())
	case v.CanInt():
		return binary.AppendVarint(data, v.Int())
	case v.CanFloat():
		return binary.AppendUvarint(data, math.Float64bits(v.Float()))
	case kind == reflect.String:
		return append(binary.AppendUvarint(data, uint64(v.Len())), v.String()...)
	case v.Type() == timeType:
		t := v.Interface().(time.Time)
		return binary.AppendVarint(binary.AppendVarint(data, t.Unix()), int64(t.Nanosecond()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			data = appendValue(data, field(v, i))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			data = appendValue(data, v.Index(i))
		}
	case v.IsZero(): // False, or nil.
		return append(data, 0)
	case kind == reflect.Bool:
		return append(data, 1)
	case kind == reflect.Pointer:
		return appendValue(append(data, 1), v.Elem())
	case kind == reflect.Slice:
		data = binary.AppendUvarint(data, uint64(v.Len())+1)
		for i := range v.Len() {
			data = appendValue(data, v.Index(i))
		}
	case kind == reflect.Map:
		data = binary.AppendUvarint(data, uint64(v.Len())+1)
		key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		for entries := v.MapRange(); entries.Next(); {
			key.SetIterKey(entries)
			element.SetIterValue(entries)
			data = appendValue(appendValue(data, key), element)
		}
	default:
		panic("snapshot: cannot save a " + v.Type().String())
	}
	return data
}

// field gives access to a struct's field, even an unexported one.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
}

// ErrTruncated is a snapshot that ends before its last value does.
var ErrTruncated = errors.New("the snapshot is cut short")

// Reader reads values in the order in which they were appended.
type Reader struct {
	data []byte
	err  error
}

// NewReader returns a Reader of a snapshot.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Err reports whether any value so far was incomplete.
func (r *Reader) Err() error { return r.err }

// Read returns the next value.
func Read[T any](r *Reader) (value T) {
	r.fill(reflect.ValueOf(&value).Elem())
	return value
}

func (r *Reader) fill(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanUint():
		v.SetUint(next(r, binary.Uvarint))
	case v.CanInt():
		v.SetInt(next(r, binary.Varint))
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(next(r, binary.Uvarint)))
	case kind == reflect.String:
		size := r.bounded(next(r, binary.Uvarint))
		v.SetString(string(r.data[:size]))
		r.data = r.data[size:]
	case v.Type() == timeType:
		v.Set(reflect.ValueOf(time.Unix(next(r, binary.Varint), next(r, binary.Varint)).UTC()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			r.fill(field(v, i))
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			r.fill(v.Index(i))
		}
	default:
		if head := next(r, binary.Uvarint); head != 0 {
			r.fillNonZero(v, r.bounded(head-1))
		}
	}
}

func (r *Reader) fillNonZero(v reflect.Value, size int) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		r.fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), size, size))
		for i := range size {
			r.fill(v.Index(i))
		}
	default:
		v.Set(reflect.MakeMapWithSize(v.Type(), size))
		for range size {
			key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			r.fill(key)
			r.fill(element)
			v.SetMapIndex(key, element)
		}
	}
}

func next[N int64 | uint64](r *Reader, decode func([]byte) (N, int)) N {
	number, size := decode(r.data)
	if size <= 0 {
		r.data, r.err = nil, ErrTruncated
		return 0
	}
	r.data = r.data[size:]
	return number
}

// bounded refuses a length that the rest of the data cannot hold, before it is allocated.
func (r *Reader) bounded(length uint64) int {
	if length > uint64(len(r.data)) {
		r.data, r.err = nil, ErrTruncated
		return 0
	}
	return int(length)
}
