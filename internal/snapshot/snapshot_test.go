package snapshot

import (
	"errors"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"
	"time"
)

type generated struct {
	Flag    bool
	Small   int8
	Weights []float32
	Pair    [2]string
	Lists   map[uint32][]int64
	Nested  map[string]struct{ Value *uint16 }
}

type hidden struct {
	generated generated
	at, never time.Time
	next      *hidden
}

func TestValuesComeBackWhole(t *testing.T) {
	whole := func(g generated, seconds int32) bool {
		want := hidden{generated: g, at: time.Unix(int64(seconds), 5).UTC(), never: time.Time{}, next: &hidden{}}
		data := Append(nil, &want)
		short := NewReader(data[:len(data)-1-int(uint32(seconds))%len(data)])
		Read[hidden](short)
		r := NewReader(data)
		return reflect.DeepEqual(Read[hidden](r), want) && r.Err() == nil && errors.Is(short.Err(), ErrTruncated)
	}
	if err := quick.Check(whole, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(Append(nil, &generated{Flag: true, Lists: map[uint32][]int64{1: {2}}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		first := Read[generated](NewReader(data))
		r := NewReader(Append(nil, &first))
		if Read[generated](r); r.Err() != nil {
			t.Error(r.Err())
		}
	})
}
