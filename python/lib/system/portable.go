package system

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
	"gilscope/python/vm"
)

// A portable is a function that is nothing but its code, so that any interpreter can call it.
type portable struct{ code *compile.Code }

var portableType = object.NewType("_multiprocessing.Code")

func (*portable) Type() *object.Type  { return portableType }
func (*portable) Walk(*object.Walker) {}
func (*portable) Shared() bool        { return true }

// Call implements object.Callable.
func (p *portable) Call(t *object.Thread, args []object.Value, names []string) object.Value {
	thread := vm.Of(t)
	return t.CallNamed(thread.NewFunction(p.code, thread.Interpreter().Main().Dict), args, names)
}

// codeOf gives None for anything but a function of the program's with no defaults, no closure and no use of a global.
func codeOf(t *object.Thread, args []object.Value) object.Value {
	function, ok := args[0].Object().(*vm.Function)
	if !ok || function.Globals() != vm.Of(t).Interpreter().Main().Dict || len(function.Code().Captures) > 0 ||
		t.GetAttr(args[0], "__defaults__").Given() || t.GetAttr(args[0], "__kwdefaults__").Given() ||
		usesGlobals(function.Code(), function.Globals()) {
		return object.None
	}
	return object.Of(&portable{function.Code()})
}

func usesGlobals(code *compile.Code, globals *object.Dict) bool {
	return slices.ContainsFunc(code.Instructions, func(in compile.Instruction) bool {
		loads := in.Op == compile.LoadGlobal && !globals.GetName(code.Names[in.Arg]).Absent()
		return loads || in.Op == compile.StoreGlobal || in.Op == compile.DeleteGlobal
	}) || slices.ContainsFunc(code.Constants, func(constant compile.Constant) bool {
		inner, isCode := constant.(*compile.Code)
		return isCode && usesGlobals(inner, globals)
	})
}
