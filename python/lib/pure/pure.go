// Package pure is the native modules that only compute: they need no clock and no
// scheduler. What is C in CPython is here, so that the same calls are atomic. The
// rules of package builtin hold here too.
package pure

import (
	"gilscope/python/builtin"
	"gilscope/python/object"
)

type (
	// A Value is any Python value.
	Value = object.Value
	// A Thread is the context of a native call.
	Thread = object.Thread
)

// Modules makes each module, for one run. Its types are defined when it is first made.
var Modules = map[string]func() *object.Module{
	"math":         builtin.NewModule("math", fillMath),
	"itertools":    builtin.NewModule("itertools", fillItertools),
	"operator":     builtin.NewModule("operator", fillOperator),
	"bisect":       builtin.NewModule("bisect", fillBisect),
	"_heapq":       builtin.NewModule("_heapq", fillHeapq),
	"_random":      builtin.NewModule("_random", fillRandom),
	"_collections": builtin.NewModule("_collections", fillCollections),
	"_functools":   builtin.NewModule("_functools", fillFunctools),
	"_json":        builtin.NewModule("_json", fillJSON),
	"_sre":         builtin.NewModule("_sre", fillRegex),
}

func kind(class *object.Type) builtin.Kind { return builtin.Kind{Class: class} }

// showCall returns name(args, keywords), where keywords is a dict or absent.
func showCall(t *Thread, name string, args []Value, keywords Value) Value {
	var out builtin.Builder
	out.Add(t, name, "(")
	separator := ""
	for _, v := range args {
		out.Add(t, separator, t.Repr(v))
		separator = ", "
	}
	if !keywords.Absent() {
		for key, v := range builtin.DictOf(keywords).All() {
			out.Add(t, separator, t.Str(key), "=", t.Repr(v))
			separator = ", "
		}
	}
	out.Add(t, ")")
	return out.Str()
}
