package builtin

import (
	"gilscope/python/cost"
	"gilscope/python/object"
)

// A Work is a class of work that grows with a call's input.
type Work cost.Class

// The classes of work. Package cost gives the unit of each.
const (
	Move    = Work(cost.Byte)
	Scan    = Work(cost.Character)
	Copy    = Work(cost.Reference)
	Compare = Work(cost.Match)
	Order   = Work(cost.Order)
	Make    = Work(cost.Object)
	Digit   = Work(cost.Limb)
	Print   = Work(cost.Numeral)
)

// mostUnits is far past any limit, and short of an overflow.
const mostUnits = 1 << 36

// Charge spends the time of n units.
func (w Work) Charge(t *Thread, n int) { t.Spend(min(int64(n), mostUnits) * t.Costs.Table[w]) }

// Count counts n units against the limit on work, where CPython would do none.
func (w Work) Count(t *Thread, n int) { t.Work(min(int64(n), mostUnits) * t.Costs.Table[w]) }

// NewItems returns room for n values, which the caller is to fill.
func NewItems(t *Thread, n int) []Value {
	t.Allocate(object.Times(int64(n), object.ValueSize))
	Copy.Charge(t, n)
	return make([]Value, n)
}

// CloneItems returns the values of some slices, one after another.
func CloneItems(t *Thread, first []Value, more ...Value) []Value {
	items := NewItems(t, len(first)+len(more))
	copy(items[copy(items, first):], more)
	return items
}

// reserve precedes the making of a str or bytes that can be far longer than its inputs.
func reserve(t *Thread, size int) {
	t.AllocateString(size)
	Move.Charge(t, size)
}

// NewStr returns a str that is at most a few times as long as the inputs that it was made from.
func NewStr(t *Thread, s string) Value {
	reserve(t, len(s))
	return object.String(s)
}

// NewBytes is NewStr for bytes.
func NewBytes(t *Thread, data string) Value {
	reserve(t, len(data))
	return object.NewBytes(data)
}

// A Builder makes a text within the limit on its size. A short one needs no allocation.
type Builder struct {
	size  int
	short [112]byte
	long  []byte
}

// Add appends parts.
func (b *Builder) Add(t *Thread, parts ...string) {
	for _, part := range parts {
		Move.Charge(t, len(part))
		size := b.size + len(part)
		switch {
		case size <= len(b.short):
			copy(b.short[b.size:], part)
		case size > cap(b.long):
			t.AllocateString(size)
			b.long = append(make([]byte, 0, min(2*size, t.Limits.StringBytes)), b.bytes()...)
			fallthrough
		default:
			b.long = append(b.long, part...)
		}
		b.size = size
	}
}

func (b *Builder) bytes() []byte {
	if b.long == nil {
		return b.short[:b.size]
	}
	return b.long
}

func (b *Builder) String() string { return string(b.bytes()) }

// Str returns the text as a str.
func (b *Builder) Str() Value { return object.Text(b.bytes()) }
