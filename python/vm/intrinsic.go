package vm

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
)

func (t *Thread) intrinsic(f *frame, intrinsic compile.Intrinsic, args []Value) Value {
	switch intrinsic {
	case compile.ImportStar:
		t.importStar(f.code.globals, args[0])
		return object.None
	case compile.ListToTuple:
		return object.TupleOf(object.To[*object.List](args[0]).Items)
	case compile.AssertionError:
		return object.Of(object.AssertionError)
	case compile.Length:
		return object.Int(t.Len(args[0]))
	case compile.IsSequence:
		return object.Bool(args[0].Type().Sequence || derivesFromABC(args[0], "Sequence"))
	case compile.IsMapping:
		return object.Bool(args[0].Type().Mapping || derivesFromABC(args[0], "Mapping"))
	case compile.MatchKeys:
		return t.matchKeys(args[0], object.To[*object.Tuple](args[1]).Items)
	case compile.MatchClass:
		return t.matchClass(args[0], args[1], int(args[2].Int()), object.To[*object.Tuple](args[3]).Items)
	case compile.SplitGroup:
		return t.splitGroup(args[0], args[1])
	case compile.MergeGroups:
		return t.mergeGroups(object.To[*object.Exception](args[0]), object.To[*object.List](args[1]).Items)
	}
	panic("vm: an intrinsic is unknown")
}

func derivesFromABC(v Value, name string) bool {
	return slices.ContainsFunc(v.Type().MRO, func(c *object.Type) bool { return c.Name == name && c.Module() == "collections.abc" })
}

func (t *Thread) matchKeys(mapping Value, keys []Value) Value {
	missing := t.Call(object.Of(object.ObjectType))
	values := make([]Value, len(keys))
	for i, key := range keys {
		if slices.ContainsFunc(keys[:i], func(other Value) bool { return t.Equal(key, other) }) {
			panic(object.ValueError.Errorf("mapping pattern checks duplicate key (%s)", t.Repr(key)))
		}
		values[i] = t.CallMethod(mapping, "get", key, missing)
		if values[i] == missing {
			return object.None
		}
	}
	return object.TupleOf(values)
}

// matchesItself lists the native types for which a pattern's one argument stands for the whole subject.
var matchesItself = []string{"bytearray", "bytes", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple"}

func (t *Thread) matchClass(subject, pattern Value, positional int, keywords []Value) Value {
	class, ok := pattern.Object().(*object.Type)
	if !ok {
		panic(object.TypeError.Errorf("called match pattern must be a class"))
	}
	if !t.IsInstance(subject, pattern) {
		return object.None
	}
	var values, names []Value
	if positional > 0 {
		declared := t.LookupAttr(pattern, "__match_args__")
		if tuple, ok := declared.Object().(*object.Tuple); ok {
			names = tuple.Items[:min(positional, len(tuple.Items))]
		} else if !declared.Absent() {
			panic(object.TypeError.Errorf("%s.__match_args__ must be a tuple (got %s)", class.Name, declared.TypeName()))
		} else if slices.ContainsFunc(class.MRO, func(c *object.Type) bool { return !c.IsClass() && slices.Contains(matchesItself, c.Name) }) {
			values = []Value{subject}
		}
		accepted := len(names) + len(values)
		if positional > accepted {
			panic(object.TypeError.Errorf("%s() accepts %s (%d given)", class.Name, object.Count(accepted, "positional sub-pattern"), positional))
		}
	}
	names = slices.Concat(names, keywords)
	for i, name := range names {
		if slices.ContainsFunc(names[:i], func(other Value) bool { return t.Equal(name, other) }) {
			panic(object.TypeError.Errorf("%s() got multiple sub-patterns for attribute %s", class.Name, t.Repr(name)))
		}
		v := t.LookupAttr(subject, object.AttributeName(name))
		if v.Absent() {
			return object.None
		}
		values = append(values, v)
	}
	return object.NewTuple(values...)
}
