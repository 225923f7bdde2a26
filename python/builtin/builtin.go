// Package builtin is Python's built-in functions, and the methods of its built-in
// types, with the results and messages of CPython 3.13.
//
// Every native function keeps three rules. It charges for its [Work] and its memory
// before it does anything that can be large. It runs no Python code unless CPython's
// would, so the same calls are atomic. And after anything that may run Python code,
// such as a comparison or a conversion to an index, it looks at its container afresh:
// that code, or another thread, may have changed it.
package builtin

import (
	"sync"

	"gilscope/python/object"
)

type (
	// A Value is any Python value.
	Value = object.Value
	// A Thread is the context of a native call.
	Thread = object.Thread
)

func init() {
	defineInt()
	defineIntConversions()
	defineFloat()
	defineStr()
	defineSearches()
	defineBytes()
	defineByteArray()
	defineTuple()
	defineList()
	defineRange()
	defineSlice()
	defineDict()
	DefineViews(object.DictType)
	defineSets()
	defineIterators()
}

// Module returns the module builtins, for one run.
var Module = NewModule("builtins", func(m *object.Module) {
	m.Add(object.IntType, object.BoolType, object.FloatType, object.StrType, object.BytesType, byteArrayType, object.ListType,
		object.TupleType, object.DictType, object.SetType, frozenSetType, object.RangeType, object.SliceType,
		enumerateType, zipType, mapType, filterType, reversedType)
	m.Set("xrange", object.Of(object.RangeType))
	addFunctions(m)
	addAggregates(m)
	addIntrospection(m)
})

// NewModule returns a function that gives each run a copy of a module, which is filled only once.
func NewModule(name string, fill func(*object.Module)) func() *object.Module {
	original := sync.OnceValue(func() *object.Module {
		m := object.NewModule(name)
		fill(m)
		return m
	})
	return func() *object.Module {
		m := original()
		copier := object.NewCopier(nil)
		object.Ref(copier, &m)
		copier.Finish()
		return m
	}
}

// Mutator defines a method that may change its object.
func Mutator(class *object.Type, signature string, body object.Func) *object.Native {
	method := class.Define(signature, body)
	method.Writes = true
	return method
}

// Procedure defines a method that may change its object, and returns None.
func Procedure(class *object.Type, signature string, body func(t *Thread, args []Value)) {
	Mutator(class, signature, func(t *Thread, args []Value) Value {
		body(t, args)
		return object.None
	})
}

// Field defines a read-only attribute of the instances whose Go type is T.
func Field[T any](class *object.Type, name string, get func(T) Value) {
	class.DefineField(name, func(_ *Thread, self Value) Value { return get(object.To[T](self)) }, nil)
}

// check raises a ValueError for an error in CPython's words.
func check[T any](result T, err error) T {
	raise(err)
	return result
}

func raise(err error) {
	if err != nil {
		panic(object.ValueError.Errorf("%s", err))
	}
}
