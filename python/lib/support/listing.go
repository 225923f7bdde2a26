package support

import (
	"gilscope/python/object"
	"gilscope/python/vm"
)

// instructions lists the line, name and argument of each instruction of a function.
func instructions(t *object.Thread, args []object.Value) object.Value {
	var entries []object.Value
	for _, entry := range argument[*vm.Function](args[0]).Code().Listing() {
		t.Charge(frameCost)
		entries = t.Append(entries, object.NewTuple(object.Int(entry.Line), object.String(entry.Op), object.String(entry.Arg)))
	}
	return object.NewList(entries)
}
