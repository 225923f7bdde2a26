package compile_test

import (
	"fmt"
	"slices"

	. "gilscope/python/compile"
)

// verify checks what the machine relies on, in a Code and those within it.
func verify(code *Code) error {
	for i := range code.Instructions {
		if err := verifyInstruction(code, i); err != nil {
			in := code.Instructions[i]
			return fmt.Errorf("%s, line %d, instruction %d %+v: %w", code.Name, in.Line, i, in, err)
		}
	}
	if loopsUnchecked(code) {
		return fmt.Errorf("%s has a loop with no check point", code.Name)
	}
	for _, constant := range code.Constants {
		inner, ok := constant.(*Code)
		if !ok {
			continue
		}
		for i, slot := range inner.Captures {
			if name := inner.Locals[len(inner.Locals)-len(inner.Captures)+i]; code.Locals[slot] != name {
				return fmt.Errorf("%s captures %s as %s", inner.Name, code.Locals[slot], name)
			}
		}
		if err := verify(inner); err != nil {
			return err
		}
	}
	return nil
}

func verifyInstruction(code *Code, i int) error {
	in := code.Instructions[i]
	arrives := func(at, depth int32) bool {
		return int(at) < len(code.Instructions) && code.Instructions[at].Depth == depth && depth >= 0 && int(depth) <= code.MaxStack
	}
	slotted := slices.Contains([]Opcode{LoadFast, StoreFast, DeleteFast, MakeCell, LoadDeref, StoreDeref, DeleteDeref}, in.Op)
	fault := ""
	switch {
	case in.Op.FallsThrough() && !arrives(int32(i+1), in.Depth+in.Effect(false)):
		fault = "the next instruction"
	case in.Op.IsJump() && !arrives(in.Arg, in.Depth+in.Effect(true)):
		fault = "the target"
	case in.Op == Return && in.Depth != 1:
		fault = "the depth at a return"
	case slotted && int(in.Arg) >= len(code.Locals):
		fault = "the slot"
	case in.Line < 1:
		fault = "the line"
	case in.Handler != NoHandler:
		if h := code.Handlers[in.Handler]; !arrives(h.Target, h.Depth+1) || h.Depth > in.Depth {
			fault = "the handler"
		}
	}
	if fault != "" {
		return fmt.Errorf("%s is wrong", fault)
	}
	return nil
}

// loopsUnchecked reports whether some cycle of jumps can go round with no check.
func loopsUnchecked(code *Code) bool {
	const open, closed = 1, 2
	state := make([]uint8, len(code.Instructions))
	var visit func(i int32) bool
	visit = func(i int32) bool {
		if state[i] != 0 {
			return state[i] == open
		}
		state[i] = open
		in := code.Instructions[i]
		cycle := in.Check != Always &&
			(in.Op.FallsThrough() && visit(i+1) || in.Op.IsJump() && in.Check != IfJumped && visit(in.Arg))
		state[i] = closed
		return cycle
	}
	for i := range state {
		if visit(int32(i)) {
			return true
		}
	}
	return false
}
