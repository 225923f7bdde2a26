package vm

import (
	"slices"
)

// An operand is a place on the stack machine's stack, while code is lowered. Loading
// a local or a constant, copying and swapping only change these, and emit no op.
type operand struct {
	register register
	// constant is set instead, for one that is in no register.
	constant Value
}

// Constants that ops read are put in registers at each call. That pays for a few, and for more in a loop.
const (
	maxConstants     = 6
	maxLoopConstants = 64
)

func slotRegister(slot int32) register { return register(slot) * registerSize }

// home returns the register in which a jump, a call or a handler expects a place on the stack.
func (l *lowerer) home(depth int) register { return register(l.code.locals+depth) * registerSize }

func (l *lowerer) uses(r register) bool { return slices.Contains(l.stack, operand{register: r}) }

func (l *lowerer) newRegister() register {
	l.code.size++
	return register(l.code.size-1) * registerSize
}

// spare returns a register that holds nothing on the stack.
func (l *lowerer) spare() register {
	for _, r := range l.spares {
		if !l.uses(r) {
			return r
		}
	}
	l.spares = append(l.spares, l.newRegister())
	return l.spares[len(l.spares)-1]
}

// vacate moves what the stack has in a register elsewhere.
func (l *lowerer) vacate(r register) {
	if !l.uses(r) {
		return
	}
	spare := l.spare()
	l.move(spare, operand{register: r})
	for i := range l.stack {
		if l.stack[i] == (operand{register: r}) {
			l.stack[i].register = spare
		}
	}
}

func (l *lowerer) move(to register, from operand) {
	if from.constant.Absent() {
		l.emit(op{code: opMove, a: to, b: from.register})
	} else {
		l.emit(op{code: opConstant, a: to, k: from.constant})
	}
}

// settle puts some places of the stack in their homes.
func (l *lowerer) settle(from, to int) {
	for i := from; i < to; i++ {
		home := (operand{register: l.home(i)})
		if l.stack[i] != home {
			l.vacate(home.register)
			l.move(home.register, l.stack[i])
			l.stack[i] = home
		}
	}
}

// reset makes the stack one of some depth, all in its homes.
func (l *lowerer) reset(depth int) {
	l.stack = l.stack[:0]
	for i := range depth {
		l.push(l.home(i))
	}
}

func (l *lowerer) push(r register) { l.stack = append(l.stack, operand{register: r}) }

// take pops up to three operands, and returns their registers, the deepest first.
func (l *lowerer) take(n int) (taken [3]register) {
	first := len(l.stack) - n
	for i := first; i < len(l.stack); i++ {
		if !l.stack[i].constant.Absent() && !l.hoist(&l.stack[i]) {
			l.settle(i, i+1)
		}
	}
	for i := range n {
		taken[i] = l.stack[first+i].register
	}
	l.stack = l.stack[:first]
	return taken
}

// hoist gives a constant a register for the whole of a frame, if there is room.
func (l *lowerer) hoist(o *operand) bool {
	constants := l.code.constants
	i := slices.IndexFunc(constants, func(c constant) bool { return c.value == o.constant })
	if i < 0 {
		i = len(constants)
		if i >= maxLoopConstants || i >= maxConstants && !l.facts[l.pc].inLoop {
			return false
		}
		l.code.constants = append(l.code.constants, constant{l.newRegister(), o.constant})
	}
	*o = operand{register: l.code.constants[i].register}
	return true
}

// result returns the register for what the present instruction pushes.
// If the next one would store that in a local, it is the local, and the next one is done too.
func (l *lowerer) result() register {
	if l.storesAhead(1) {
		return slotRegister(l.absorb().Arg)
	}
	r := l.home(len(l.stack))
	if l.uses(r) {
		r = l.spare()
	}
	l.push(r)
	return r
}
