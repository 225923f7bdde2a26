package vm

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// A lowerer turns stack code into register code. Each op carries the costs and
// the check point of the instructions that it stands for, and there is one
// lowering, watched or not, so time does not depend on how the ops are run.
type lowerer struct {
	machine *Machine
	code    *code
	source  []compile.Instruction
	facts   []facts
	pc      int
	// chief is the instruction being lowered, which pc passes if it absorbs later ones.
	chief *compile.Instruction

	stack  []operand
	spares []register
	sites  []site
	// cost is that of the instructions since the last op, and block the first op that a jump cannot pass over.
	cost  object.Fuel
	block int
}

// maxOpCost leaves room in Fuel, however many instructions need no op.
const maxOpCost = 1e8

type facts struct {
	isTarget, inLoop bool
	firstOp          int
}

func (t *Thread) lower(c *code) {
	t.Work(int64(len(c.source.Instructions)) * 50_000)
	t.machine.lower(c)
}

// lower makes the ops of some code.
func (m *Machine) lower(c *code) {
	source := c.source
	l := lowerer{machine: m, code: c, source: source.Instructions, facts: survey(source)}
	c.locals = len(source.Locals)
	c.size = c.locals + source.MaxStack + 1 // so that even an empty list of arguments starts within the frame
	c.ops, l.sites = make([]op, 0, len(l.source)*3/4+1), make([]site, 0, len(l.source)*3/4+1)
	for ; l.pc < len(l.source); l.pc++ {
		if l.facts[l.pc].isTarget {
			l.startBlock()
		}
		l.chief = &l.source[l.pc]
		if l.cost%object.Tick > maxOpCost {
			l.emit(op{code: opNop})
		}
		l.charge()
		if l.chief.Handler != compile.NoHandler {
			l.protect(int(source.Handlers[l.chief.Handler].Depth))
		}
		l.instruction(l.chief)
	}
	l.link()
	m.addStores(c)
	if source.Kind == compile.Function && source.KeywordOnly == 0 && !source.VarArgs && !source.VarKeywords && len(source.Cells) == 0 {
		c.arity = source.Positional
	}
}

func survey(code *compile.Code) []facts {
	all := make([]facts, len(code.Instructions))
	for _, handler := range code.Handlers {
		all[handler.Target].isTarget = true
	}
	loopStart := len(all)
	for pc, in := range slices.Backward(code.Instructions) {
		if in.Op.IsJump() {
			all[in.Arg].isTarget = true
			if int(in.Arg) <= pc {
				loopStart = min(loopStart, int(in.Arg))
			}
		}
		all[pc].inLoop = pc >= loopStart
	}
	return all
}

// protect settles the places that a handler keeps.
func (l *lowerer) protect(depth int) { l.settle(0, min(depth, len(l.stack))) }

func (l *lowerer) startBlock() {
	if l.pc > 0 && l.source[l.pc-1].Op.FallsThrough() {
		l.settle(0, len(l.stack))
		if l.cost != 0 && len(l.code.ops) > l.block {
			l.code.ops[len(l.code.ops)-1].cost += l.cost
			l.cost = 0
		} else if l.cost != 0 {
			l.emit(op{code: opNop})
		}
	}
	l.reset(int(l.source[l.pc].Depth))
	l.block = len(l.code.ops)
	l.facts[l.pc].firstOp = l.block
}

// charge adds the cost of the instruction at pc to the next op.
func (l *lowerer) charge() {
	l.cost += object.Fuel(instructionCost(l.machine.Costs.Table, l.code.source, l.pc))
	if l.source[l.pc].Check == compile.Always {
		l.cost += l.machine.tick
	}
}

// ahead returns a later instruction, if the present op could stand for it too.
func (l *lowerer) ahead(n int) *compile.Instruction {
	if l.pc+n >= len(l.source) || l.facts[l.pc+n].isTarget || l.source[l.pc+n].Handler != l.chief.Handler {
		return nil
	}
	return &l.source[l.pc+n]
}

func (l *lowerer) storesAhead(n int) bool {
	in := l.ahead(n)
	return in != nil && in.Op == compile.StoreFast && in.Check == compile.Never && !l.uses(slotRegister(in.Arg))
}

// absorb makes the next op stand for the next instruction too.
func (l *lowerer) absorb() *compile.Instruction {
	l.pc++
	l.charge()
	return &l.source[l.pc]
}

func (l *lowerer) emit(o op) {
	o.cost, l.cost = l.cost, 0
	l.code.ops = append(l.code.ops, o)
	l.sites = append(l.sites, site{Instruction: l.chief, pc: int32(l.pc)})
}

// finish emits the op that does the work of the chief instruction, and returns its site.
func (l *lowerer) finish(o op) *site {
	if l.machine.config.FreeThreaded && o.code >= opLoadGlobal && o.code <= opStoreItem && o.code != opLoadMethod {
		l.code.ops, l.sites = append(l.code.ops, op{code: opGuard}), append(l.sites, site{Instruction: l.chief, pc: int32(l.pc)})
	}
	o.check = l.chief.Check
	l.emit(o)
	return &l.sites[len(l.sites)-1]
}

func (l *lowerer) finishNamed(o op) { l.finish(o).name = l.code.source.Names[l.chief.Arg] }

// skip ends an instruction that needs no op, unless it is a check point or all that there is of its line.
func (l *lowerer) skip() {
	in, next := l.chief, l.source[min(l.pc+1, len(l.source)-1)]
	alone := in.Line != next.Line && (len(l.sites) == l.block || l.sites[len(l.sites)-1].Line != in.Line)
	if in.Check != compile.Never || alone && next.Depth == 0 {
		l.finish(op{code: opNop})
	}
}

var arithmetic = map[compile.Operator]opcode{
	compile.Add: opAdd, compile.Subtract: opSubtract, compile.Multiply: opMultiply, compile.Divide: opDivide,
	compile.FloorDivide: opFloorDivide, compile.Modulo: opModulo, compile.And: opAnd, compile.Xor: opXor, compile.ShiftRight: opShiftRight,
}

func (l *lowerer) instruction(in *compile.Instruction) {
	top := len(l.stack) - 1
	switch in.Op {
	case compile.Nop:
		l.skip()
	case compile.Pop:
		l.pop()
	case compile.Copy:
		l.stack = append(l.stack, l.stack[top+1-int(in.Arg)])
		l.skip()
	case compile.Swap:
		l.stack[top], l.stack[top+1-int(in.Arg)] = l.stack[top+1-int(in.Arg)], l.stack[top]
		l.skip()
	case compile.LoadConst:
		l.stack = append(l.stack, operand{constant: l.machine.constant(l.code.source.Constants[in.Arg])})
		l.skip()
	case compile.LoadFast:
		l.push(slotRegister(in.Arg))
		if in.Unbound {
			l.finish(op{code: opBound, b: slotRegister(in.Arg)})
		} else {
			l.skip()
		}
	case compile.StoreFast:
		l.vacate(slotRegister(in.Arg))
		l.move(slotRegister(in.Arg), l.stack[top])
		l.stack = l.stack[:top]
		l.skip()
	case compile.LoadDeref:
		l.finish(op{code: opLoadCell, b: slotRegister(in.Arg), a: l.result()}).name = l.code.source.Locals[in.Arg]
	case compile.StoreDeref:
		l.finish(op{code: opStoreCell, b: slotRegister(in.Arg), c: l.take(1)[0]}).name = l.code.source.Locals[in.Arg]
	case compile.LoadGlobal:
		l.finishNamed(op{code: opLoadGlobal, a: l.result()})
	case compile.StoreGlobal:
		l.finishNamed(op{code: opStoreGlobal, b: l.take(1)[0]})
	case compile.LoadAttr:
		l.finishNamed(op{code: opLoadAttr, b: l.take(1)[0], a: l.result()})
	case compile.StoreAttr:
		r := l.take(2)
		l.finishNamed(op{code: opStoreAttr, a: r[0], b: r[1]})
	case compile.LoadItem:
		l.binary(opLoadItem)
	case compile.StoreItem:
		r := l.take(3)
		l.finish(op{code: opStoreItem, a: r[0], b: r[1], c: r[2]})
	case compile.Unary:
		l.finish(op{code: opUnary, b: l.take(1)[0], a: l.result()})
	case compile.Binary, compile.InPlace:
		code, ok := arithmetic[compile.Operator(in.Arg)]
		if !ok {
			code = opBinary
		}
		l.binary(code)
	case compile.Compare:
		l.compare(in)
	case compile.ListAppend:
		item := l.take(1)[0]
		l.finish(op{code: opAppend, b: l.stack[top-int(in.Arg)].register, c: item})
	case compile.Return:
		l.finish(op{code: opReturn, b: l.take(1)[0]})
	case compile.Yield:
		l.code.cleansUp = l.code.cleansUp || !l.code.library && cleansUp(l.code.source, in)
		l.finish(op{code: opYield, b: l.take(1)[0], a: l.result()})
	case compile.YieldFrom, compile.Await:
		l.finish(op{code: opDelegate, b: l.take(1)[0], a: l.result()})
	case compile.Jump, compile.JumpIfFalse, compile.JumpIfTrue, compile.ForIter:
		l.jump(in)
	case compile.LoadMethod, compile.Call, compile.CallMethod:
		l.call(in)
	default:
		l.other(in)
	}
}

func (l *lowerer) pop() {
	popped := l.stack[len(l.stack)-1]
	l.stack = l.stack[:len(l.stack)-1]
	if slices.ContainsFunc(l.code.loops, func(o loop) bool { return int32(l.pc) < o.end && popped == operand{register: o.iterator} }) {
		l.finish(op{code: opDrop, b: popped.register})
	} else {
		l.skip()
	}
}

func (l *lowerer) binary(code opcode) {
	r := l.take(2)
	l.finish(op{code: code, b: r[0], c: r[1], a: l.result()})
}

// comparisons gives the jump for each operator, and whether it takes the operands or the outcome the other way round.
var comparisons = map[compile.Operator]struct {
	code             opcode
	swapped, negated bool
}{
	compile.Less: {code: opJumpLess}, compile.Greater: {code: opJumpLess, swapped: true},
	compile.LessEqual: {code: opJumpLessEqual}, compile.GreaterEqual: {code: opJumpLessEqual, swapped: true},
	compile.Equal: {code: opJumpEqual}, compile.NotEqual: {code: opJumpEqual, negated: true},
	compile.Is: {code: opJumpIs}, compile.IsNot: {code: opJumpIs, negated: true},
	compile.In: {code: opJumpIn}, compile.NotIn: {code: opJumpIn, negated: true},
}

func (l *lowerer) compare(in *compile.Instruction) {
	next := l.ahead(1)
	if next == nil || next.Op != compile.JumpIfFalse && next.Op != compile.JumpIfTrue {
		l.binary(opCompare)
		return
	}
	l.settle(0, len(l.stack)-2)
	r, kind := l.take(2), comparisons[compile.Operator(in.Arg)]
	if kind.swapped {
		r[0], r[1] = r[1], r[0]
	}
	l.absorb()
	site := l.finish(op{code: kind.code, a: register(next.Arg), b: r[0], c: r[1], sense: (next.Op == compile.JumpIfTrue) != kind.negated})
	site.swapped, site.checked = kind.swapped, in.Check == compile.Always
	l.code.ops[len(l.code.ops)-1].check = next.Check
	l.block = len(l.code.ops)
}

// jump leaves the index of the target instruction in the op, for link.
func (l *lowerer) jump(in *compile.Instruction) {
	switch in.Op {
	case compile.Jump:
		l.settle(0, len(l.stack))
		l.finish(op{code: opJump, a: register(in.Arg)})
	case compile.ForIter:
		l.settle(0, len(l.stack))
		iterator := l.home(len(l.stack) - 1)
		l.code.loops = append(l.code.loops, loop{int32(l.pc), in.Arg, iterator})
		l.finish(op{code: opForIter, b: iterator, c: register(in.Arg), a: l.result()})
	default:
		l.settle(0, len(l.stack)-1)
		l.finish(op{code: opJumpTruth, a: register(in.Arg), b: l.take(1)[0], sense: in.Op == compile.JumpIfTrue})
	}
	l.block = len(l.code.ops)
}

func (l *lowerer) call(in *compile.Instruction) {
	depth := len(l.stack)
	if in.Op == compile.LoadMethod {
		receiver := l.stack[depth-1]
		l.stack = l.stack[:depth-1]
		if l.uses(l.home(depth-1)) || l.uses(l.home(depth)) {
			l.stack = append(l.stack, receiver)
			l.settle(0, depth)
		} else {
			l.stack = append(l.stack, receiver)
		}
		l.finishNamed(op{code: opLoadMethod, a: l.home(depth - 1), b: l.take(1)[0]})
		l.push(l.home(depth - 1))
		l.push(l.home(depth))
		return
	}
	count := int(in.Arg)
	if in.Op == compile.CallMethod {
		count++
	}
	first := depth - count - 1
	l.settle(first, depth)
	l.stack = l.stack[:first]
	l.finish(op{code: opCall, b: l.home(first), c: register(count), a: l.result()}).keywords = l.code.source.Keywords[in.Aux]
}

// other lowers a rarer instruction.
func (l *lowerer) other(in *compile.Instruction) {
	depth := len(l.stack)
	if in.Op == compile.Unpack && in.Arg == 2 && l.storesAhead(1) && l.storesAhead(2) && l.ahead(1).Arg != l.ahead(2).Arg {
		l.finish(op{code: opUnpackTwo, b: l.take(1)[0], a: l.result(), c: l.result()})
		return
	}
	after := depth + int(in.Effect(false))
	o := op{code: opStack, b: l.home(depth)}
	if makesOne(in.Op) {
		l.settle(after-1, depth)
		l.stack = l.stack[:after-1]
		o.a = l.result()
	} else {
		l.settle(0, depth)
		l.reset(after)
	}
	l.finish(o)
}

// link resolves the jumps, and chooses what the quick loop does with each op.
func (l *lowerer) link() {
	c := l.code
	// Pointers go one op past either end, and Go's collector requires that they stay within the allocation.
	c.ops = append(make([]op, 1, len(c.ops)+2), c.ops...)[1:]
	for i := range c.ops {
		o := &c.ops[i]
		o.site = &l.sites[i]
		distance := func(target register) register { return register(l.facts[target].firstOp-i) * opSize }
		switch {
		case o.code == opForIter:
			o.c = distance(o.c)
		case o.code >= opJump && o.code < opForIter:
			o.a = distance(o.a)
		}
		o.cost = max(o.cost, 1) // a spent budget must stop the quick loop
		switch {
		case o.code == opJump && o.plus(o.a).code == opForIter:
			o.fast = opLoop
		case o.code == opStack && o.site.Op == compile.Unpack && o.check == compile.Never:
			o.fast = opUnpack
		case o.code == opStack && makesOne(o.site.Op) && (o.site.Op != compile.Format || !l.machine.config.FreeThreaded):
			o.fast = opMake
		case o.code == opCall && len(o.site.keywords) > 0, findsByName(o.code):
		default:
			o.fast = o.code
		}
	}
	c.handlers = make([]*op, len(c.source.Handlers))
	for i, handler := range c.source.Handlers {
		c.handlers[i] = &c.ops[l.facts[handler.Target].firstOp]
	}
}
