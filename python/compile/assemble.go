package compile

import (
	"math"
	"math/big"
)

// assemble turns the steps into the code's instructions.
func (c *compiler) assemble() {
	for i := range c.steps {
		s := &c.steps[i]
		if s.target != nil {
			s.Arg = s.target.index
		}
	}
	for i := range c.steps {
		c.shorten(i)
		s := &c.steps[i]
		if s.role == leaveHandler && c.exitsSoon(int(s.Arg)) {
			s.role = plain
		}
		c.returnInPlace(i)
	}
	unbound, reached := c.flow()
	index := make([]int32, len(c.steps)+1)
	for i := range c.steps {
		index[i+1] = index[i]
		if reached[i] {
			index[i+1]++
		}
	}
	code := c.code
	code.Instructions = make([]Instruction, 0, index[len(c.steps)])
	constants, handlers := map[any]int32{}, map[int32]int32{NoHandler: NoHandler}
	for i, s := range c.steps {
		if !reached[i] {
			continue
		}
		s.Check = c.checkAfter(i)
		switch {
		case s.target != nil:
			s.Arg = index[s.Arg]
		case s.Op == LoadConst || s.Op == MakeFunction:
			s.Arg = code.intern(constants, s.value)
		case s.Op == LoadFast:
			s.Unbound = s.Arg >= trackedSlots || unbound[i]>>s.Arg&1 != 0
		}
		if _, ok := handlers[s.Handler]; !ok {
			h := c.handlers[s.Handler]
			handlers[s.Handler] = int32(len(code.Handlers))
			code.Handlers = append(code.Handlers, Handler{index[h.label.index], h.depth})
		}
		s.Handler = handlers[s.Handler]
		code.MaxStack = max(code.MaxStack, int(s.Depth), int(s.Depth+s.Effect(false)))
		code.Instructions = append(code.Instructions, s.Instruction)
	}
}

func (c *compiler) checkAfter(i int) Check {
	in := &c.steps[i].Instruction
	backward := in.Op.IsJump() && int(in.Arg) <= i
	var next *Instruction
	switch {
	case backward: // a loop keeps its check
	case in.Op == Jump || in.Op.IsJump() && c.dialect == Python310:
		next = &c.steps[in.Arg].Instruction
	case !in.Op.IsJump() && i+1 < len(c.steps):
		next = &c.steps[i+1].Instruction
	}
	return c.dialect.check(in, next, backward)
}

// shorten makes a jump to a jump go straight to the end, as CPython does. Until
// 3.9 that saves a check, so an "if" at the end of a loop changes its ticks.
func (c *compiler) shorten(i int) {
	s := &c.steps[i]
	if s.target == nil || s.Op == ForIter || s.role == orPop || s.role == matchException {
		return
	}
	for int(s.Arg) > i {
		via := &c.steps[s.Arg]
		if via.Op != Jump || via.role != plain || via.Arg == s.Arg {
			return
		}
		if s.Op != Jump && c.dialect <= Python39 && int(via.Arg) <= i && !c.checksSoon(int(via.Arg)) {
			return // every loop must keep a check, or a run could not be stopped
		}
		s.Arg = via.Arg
		if s.Op == Jump && s.role == plain {
			s.role = absolute
		}
	}
}

// returnInPlace gives a jump to the end of the body its own return, so that
// the last line of the body does not seem to run when it is passed over.
func (c *compiler) returnInPlace(i int) {
	s := c.steps[i]
	if s.target == nil || c.steps[s.Arg].role != implicitNone || c.steps[s.Arg].Line == s.Line {
		return
	}
	c.steps[i].Arg = int32(len(c.steps))
	for _, copied := range c.steps[s.Arg : s.Arg+2] {
		copied.Line = s.Line
		c.steps = append(c.steps, copied)
	}
}

// checksSoon reports whether a check comes in the first few steps from one, before any branch.
func (c *compiler) checksSoon(from int) bool {
	for i := from; i < min(from+8, len(c.steps)); i++ {
		if c.checkAfter(i) == Always {
			return true
		}
		if c.steps[i].target != nil {
			break
		}
	}
	return false
}

// exitsSoon reports whether the code from a step is so short that CPython copies it in the place of a jump to it.
func (c *compiler) exitsSoon(from int) bool {
	const most = 4
	for i := from; c.steps[i].target == nil; i++ {
		length := i - from + 1
		if c.steps[i].Op == Return && c.steps[i-1].Op == LoadConst { // RETURN_CONST
			length--
		}
		if length > most+1 || !c.steps[i].Op.FallsThrough() {
			return length <= most
		}
	}
	return false
}

// trackedSlots is how many slots flow follows. Any other may be unbound.
const trackedSlots = 64

// flow finds the steps that can be reached, and for each the slots that may have no value.
func (c *compiler) flow() (unbound []uint64, reached []bool) {
	unbound, reached = make([]uint64, len(c.steps)), make([]bool, len(c.steps))
	var pending []int32
	visit := func(i int32, slots uint64) {
		if !reached[i] || slots&^unbound[i] != 0 {
			reached[i] = true
			unbound[i] |= slots
			pending = append(pending, i)
		}
	}
	start := uint64(math.MaxUint64) << c.code.parameters()
	for _, slot := range c.code.Cells {
		start &^= 1 << slot
	}
	visit(0, start)
	for len(pending) > 0 {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		s, slots := &c.steps[i], unbound[i]
		if s.Handler != NoHandler {
			visit(c.handlers[s.Handler].label.index, slots)
		}
		switch s.Op {
		case StoreFast, LoadFast:
			slots &^= 1 << s.Arg
		case DeleteFast:
			slots |= 1 << s.Arg
		default:
		}
		if s.target != nil {
			visit(s.Arg, slots)
		}
		if s.Op.FallsThrough() {
			visit(i+1, slots)
		}
	}
	return unbound, reached
}

func (code *Code) parameters() int {
	n := code.Positional + code.KeywordOnly
	if code.VarArgs {
		n++
	}
	if code.VarKeywords {
		n++
	}
	return n
}

// intern returns a constant's index. Equal numbers and strings share one.
func (code *Code) intern(known map[any]int32, value Constant) int32 {
	var key any = value
	switch value := value.(type) {
	case float64:
		key = math.Float64bits(value) // 0.0 is not -0.0
	case *big.Int:
		key = [1]string{value.Text(16)}
	case Tuple:
		key = len(code.Constants)
	}
	index, ok := known[key]
	if !ok {
		index = int32(len(code.Constants))
		known[key] = index
		code.Constants = append(code.Constants, value)
	}
	return index
}
