package vm

import (
	"gilscope/python/object"
)

// buildClass is __build_class__.
var buildClass Value

func init() {
	buildClass = object.Of(object.NewNative("__build_class__(body, name, /, *bases, metaclass=?, **keywords)",
		func(t *object.Thread, args []Value) Value {
			return Of(t).buildClass(object.To[*Function](args[0]), args[1], args[2], args[3], args[4:])
		}))
}

func (t *Thread) buildClass(body *Function, name, meta, keywords Value, written []Value) Value {
	original := object.NewTuple(written...)
	var bases []Value
	replaced := false
	for _, base := range written {
		if _, isType := base.Object().(*object.Type); !isType {
			entries := t.LookupAttr(base, "__mro_entries__")
			if !entries.Absent() {
				bases, replaced = t.Extend(bases, t.Call(entries, original)), true
				continue
			}
		}
		bases = append(bases, base)
	}
	if meta.Absent() {
		meta = object.Of(object.TypeType)
		if len(bases) > 0 {
			meta = object.Of(bases[0].Type())
		}
	}
	if class, ok := meta.Object().(*object.Type); ok {
		meta = object.Of(object.Metaclass(class, bases))
	}
	args := []Value{name, object.NewTuple(bases...), object.Of(new(object.Dict))}
	prepare := t.LookupAttr(meta, "__prepare__")
	if !prepare.Absent() {
		args[2] = t.CallDict(prepare, args[:2], keywords)
	}
	namespace := args[2]
	t.SetItem(namespace, t.machine.constant("__qualname__"), object.String(body.qualifiedName))
	t.Enter()
	t.enter(body, nil, nil, toGo).extra = namespace
	cell := t.finish()
	t.Leave()
	if !cell.IsNone() {
		t.SetItem(namespace, t.machine.constant("__classcell__"), cell)
	}
	if replaced {
		t.SetItem(namespace, t.machine.constant("__orig_bases__"), original)
	}
	return t.CallDict(meta, args, keywords)
}
