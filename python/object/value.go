// Package object is Python's data model: values, types, attributes, operators,
// iteration, calls and exceptions.
//
// # Types
//
// All that a type does is in its methods, under Python's own names: the type of
// lists has a native __add__ as a class has one in Python. Native types are made
// while the process starts, never change afterwards, and are shared by all runs.
// The instance of a class that derives from one wraps a native value, which [As] finds.
//
// # Failures
//
// Native code fails by a panic with an [*Exception], a [*Refusal] or a [*Limit].
// Only the first can be caught, by Python code or by [Thread.Try].
//
// # State
//
// A run's state is all in objects, which [Object.Walk] reaches, so that it can be
// measured and copied. A native function keeps none in a closure or a Go variable.
package object

import (
	"math"
	"math/big"
	"unsafe"
)

// An Object is a value that lives in the heap. Its Go type must be a pointer to a struct.
type Object interface {
	Type() *Type
	// Walk shows the walker each field that refers to other objects, and each slice that can change.
	Walk(w *Walker)
}

// A Value is any Python value, in two words. Two values are == if Python's "is"
// holds. The zero Value is absent: an unbound variable, or an argument left out.
//
// For None, a bool, a float or an integer of 64 bits, p points to a tag and n is
// the number. Otherwise they are the two words of an Object. The first of those
// points to a table of methods, which Go never frees or moves.
type Value struct {
	n uint64
	p unsafe.Pointer
}

var tags [4]byte

const (
	intTag = iota
	boolTag
	floatTag
	noneTag
)

// The constants.
var (
	None           = Value{0, unsafe.Pointer(&tags[noneTag])}
	False          = Value{0, unsafe.Pointer(&tags[boolTag])}
	True           = Value{1, unsafe.Pointer(&tags[boolTag])}
	NotImplemented = Of(&singleton{NotImplementedType})
	Ellipsis       = Of(&singleton{EllipsisType})
)

type singleton struct{ class *Type }

func (s *singleton) Type() *Type { return s.class }
func (*singleton) Walk(*Walker)  {}
func (*singleton) Shared() bool  { return true }

// Of returns the value of an object.
func Of(o Object) Value { return *(*Value)(unsafe.Pointer(&o)) }

// Int returns an int.
func Int[N ~int | ~int64](n N) Value { return Value{uint64(n), unsafe.Pointer(&tags[intTag])} }

// Int64 is Int for the interpreter's loop, in which Go inlines only the smallest functions.
func Int64(n int64) Value { return Value{uint64(n), unsafe.Pointer(&tags[intTag])} }

// Float returns a float.
func Float(x float64) Value { return Value{math.Float64bits(x), unsafe.Pointer(&tags[floatTag])} }

// Bool returns True or False.
func Bool(b bool) Value {
	var n uint64
	if b {
		n = 1
	}
	return Value{n, unsafe.Pointer(&tags[boolTag])}
}

// A BigInt is an int that does not fit in 64 bits. It never changes.
type BigInt struct{ N *big.Int }

// Big returns an int of any size, which keeps n.
func Big(n *big.Int) Value {
	if n.IsInt64() {
		return Int64(n.Int64())
	}
	return Of(&BigInt{n})
}

// Type implements Object.
func (*BigInt) Type() *Type { return IntType }

// Walk implements Object.
func (b *BigInt) Walk(w *Walker) { w.Bytes(b.N.BitLen() / 8) }

// Absent reports whether v is the zero Value.
func (v Value) Absent() bool { return v.p == nil }

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.p == unsafe.Pointer(&tags[noneTag]) }

// Given reports whether v is neither absent nor None.
func (v Value) Given() bool { return !v.Absent() && !v.IsNone() }

// IsInt reports whether v is exactly an int, and fits in 64 bits.
func (v Value) IsInt() bool { return v.p == unsafe.Pointer(&tags[intTag]) }

// IsBool reports whether v is True or False.
func (v Value) IsBool() bool { return v.p == unsafe.Pointer(&tags[boolTag]) }

// IsFloat reports whether v is exactly a float.
func (v Value) IsFloat() bool { return v.p == unsafe.Pointer(&tags[floatTag]) }

// IsObject reports whether v is other than None, a bool, a float or an int of 64 bits.
func (v Value) IsObject() bool { return uintptr(v.p)-uintptr(unsafe.Pointer(&tags)) > noneTag }

// HasGoTypeOf reports whether v is an object of the same Go type as another.
func (v Value) HasGoTypeOf(other Value) bool { return v.n == other.n && v.IsObject() }

// IsCharacter reports whether v came from Character, so that any other such value equals it only if it is the same.
func (v Value) IsCharacter() bool {
	return uintptr(v.p)-uintptr(unsafe.Pointer(&characters)) < unsafe.Sizeof(characters)
}

// Int returns the number of a value that IsInt or IsBool.
func (v Value) Int() int64 { return int64(v.n) }

// Float returns the number of a value that IsFloat.
func (v Value) Float() float64 { return math.Float64frombits(v.n) }

// Object returns the object of v, or nil if it has none.
func (v Value) Object() Object {
	if !v.IsObject() {
		return nil
	}
	return v.Unchecked()
}

// Unchecked returns the object of a value that IsObject.
func (v Value) Unchecked() Object { return *(*Object)(unsafe.Pointer(&v)) }

// Type returns type(v).
func (v Value) Type() *Type {
	switch {
	case v.IsObject():
		return v.Unchecked().Type()
	case v.IsInt():
		return IntType
	case v.IsFloat():
		return FloatType
	case v.IsBool():
		return BoolType
	}
	return NoneType
}

// TypeName returns type(v).__name__.
func (v Value) TypeName() string { return v.Type().Name }

// Is reports whether the type of v is class, or derives from it.
func (v Value) Is(class *Type) bool { return v.Type().Derives(class) }

// Native returns the value that v wraps if its class derives from a native type such as int or list, and otherwise v.
func (v Value) Native() Value {
	if instance, ok := v.Object().(*Instance); ok && instance.extra != nil && !instance.extra.native.Absent() {
		return instance.extra.native
	}
	return v
}

// As returns the object of v, or the one that it wraps, if that has the Go type T.
func As[T any](v Value) (T, bool) {
	if o, ok := v.Object().(T); ok {
		return o, true
	}
	native := v.Native().Object()
	o, ok := native.(T)
	if derived, isDerived := native.(*DerivedDict); isDerived && !ok {
		o, ok = any(derived.Dict).(T)
	}
	return o, ok
}

// To is As for a value whose type is known, such as the first argument of a method.
func To[T any](v Value) T {
	if o, ok := v.Object().(T); ok {
		return o
	}
	o, _ := As[T](v)
	return o
}

// AsInt returns the number of any instance of int, such as a bool, if it fits in 64 bits.
func (v Value) AsInt() (int64, bool) {
	v = v.Native()
	return v.Int(), v.IsInt() || v.IsBool()
}

// AsBig returns the number of any instance of int. The caller must not change it.
func (v Value) AsBig() (*big.Int, bool) {
	if n, ok := v.AsInt(); ok {
		return big.NewInt(n), true
	}
	if b, ok := As[*BigInt](v); ok {
		return b.N, true
	}
	return nil, false
}

// AsFloat returns the number of any instance of float.
func (v Value) AsFloat() (float64, bool) {
	v = v.Native()
	return v.Float(), v.IsFloat()
}

// AsString returns the text of any instance of str.
func (v Value) AsString() (string, bool) {
	if s, ok := v.Object().(*Str); ok {
		return s.text, true
	}
	if s, ok := v.Native().Object().(*Str); ok {
		return s.text, true
	}
	return "", false
}

// OrNone returns v, or None if it is absent.
func (v Value) OrNone() Value {
	if v.Absent() {
		return None
	}
	return v
}
