package compile

import (
	"math/big"

	"gilscope/python/syntax"
)

// A step is an instruction that has not been assembled.
type step struct {
	Instruction
	target *label
	value  Constant // of LoadConst and MakeFunction
}

// A label is a place to jump to.
type label struct {
	index, depth int32
	line         int32 // of a jump to it
	reached      bool
}

type handler struct {
	label *label
	depth int32
}

// add appends a step, unless nothing can reach it.
func (c *compiler) add(s step) {
	c.spend(c.position(), 1+size(s.value)/bytesPerWork)
	if c.surveying || c.unreachable {
		return
	}
	s.Line, s.Depth, s.Handler = c.line, c.depth, c.handler
	c.steps, c.lastLine, c.joined = append(c.steps, s), c.line, false
	if s.Handler != NoHandler {
		h := c.handlers[s.Handler]
		h.label.reached, h.label.depth, h.label.line = true, h.depth+1, c.line
	}
	if s.target != nil {
		s.target.reached, s.target.depth, s.target.line = true, c.depth+s.Effect(true), c.line
	}
	c.depth += s.Effect(false)
	c.unreachable = !s.Op.FallsThrough()
	c.constants++
	if s.Op != LoadConst || s.role != plain {
		c.constants = 0
	}
}

// size returns the bytes of a constant that take time to compare.
func size(value Constant) int {
	switch value := value.(type) {
	case string:
		return len(value)
	case Bytes:
		return len(value)
	case *big.Int:
		return value.BitLen() / 8
	}
	return 0
}

func (c *compiler) emit(op Opcode, arg int) { c.emitAux(op, arg, 0) }

func (c *compiler) emitAux(op Opcode, arg, aux int) {
	c.add(step{Instruction: Instruction{Op: op, Arg: int32(arg), Aux: int32(aux)}})
}

func (c *compiler) emitAs(r role, op Opcode, arg int) {
	c.add(step{Instruction: Instruction{Op: op, role: r, Arg: int32(arg)}})
}

func (c *compiler) constant(value Constant) { c.constantAs(plain, value) }

func (c *compiler) constantAs(r role, value Constant) {
	c.add(step{Instruction: Instruction{Op: LoadConst, role: r}, value: value})
}

func (c *compiler) intrinsic(which Intrinsic, args int) { c.emitAux(CallIntrinsic, int(which), args) }

// mark emits a Nop in the place of one of CPython's instructions.
func (c *compiler) mark(r role) { c.emitAs(r, Nop, 0) }

// markUntil is for an instruction that later versions do without.
func (c *compiler) markUntil(last Dialect, r role) {
	if c.dialect <= last {
		c.mark(r)
	}
}

func (c *compiler) jump(op Opcode, to *label) { c.jumpAs(plain, op, to) }

func (c *compiler) jumpAs(r role, op Opcode, to *label) {
	c.add(step{Instruction: Instruction{Op: op, role: r}, target: to})
}

// leave jumps from the end of a block, as part of its last line.
func (c *compiler) leave(to *label) {
	c.followLastLine()
	c.jump(Jump, to)
}

// place puts a label before the next instruction.
func (c *compiler) place(l *label) *label {
	l.index, c.constants = int32(len(c.steps)), 0
	c.joined = c.joined || l.reached
	if l.reached && c.unreachable {
		c.depth, c.lastLine, c.unreachable = l.depth, l.line, false
	}
	return l
}

// name returns an index into Code.Names.
func (c *compiler) name(name string) int {
	c.spend(c.position(), len(name)/bytesPerWork)
	if c.surveying {
		return 0
	}
	index, ok := c.names[name]
	if !ok {
		index = int32(len(c.code.Names))
		c.names[name] = index
		c.code.Names = append(c.code.Names, name)
	}
	return int(index)
}

func (c *compiler) at(node syntax.Node) { c.line = int32(node.Start().Line) }

// followLastLine is for instructions that have no text of their own.
func (c *compiler) followLastLine() {
	if c.lastLine > 0 {
		c.line = c.lastLine
	}
}

// followBody is like followLastLine, for the end of a statement's body. Where several
// ways meet, the last line may not have run, so the statement's own is used.
func (c *compiler) followBody(statement syntax.Node) {
	c.followLastLine()
	if c.joined {
		c.at(statement)
	}
}

// A block is a statement that has something to undo when break, continue or return leaves it.
type block struct {
	outer   *block
	nesting int
	handler int32 // the one outside the block
	// exit may be nil. If keep is true, the value to return is on top, and stays there.
	exit func(keep bool)
	// A loop has the targets of continue and break.
	next, end *label
	// sealed marks an except* clause, which nothing may leave.
	sealed bool
}

// maxBlocks is twice CPython's limit, since some statements are two blocks here.
const maxBlocks = 80

// within compiles the inside of a block.
func (c *compiler) within(b block, inside func()) {
	b.outer, b.handler = c.block, c.handler
	if b.outer != nil {
		b.nesting = b.outer.nesting + 1
	}
	if b.nesting == maxBlocks {
		syntax.Fail(c.position(), "too many statically nested blocks")
	}
	c.block = &b
	inside()
	c.block, c.handler = b.outer, b.handler
}

// protect is like within, and returns where exceptions go. They find the stack
// as it is now, less some operands that the inside uses up.
func (c *compiler) protect(b block, used int32, inside func()) *label {
	catch := &label{}
	c.within(b, func() {
		c.handler = int32(len(c.handlers))
		c.handlers = append(c.handlers, handler{catch, c.depth - used})
		inside()
	})
	return catch
}

// unwind leaves blocks, and then emits a jump or a return. With toLoop it stops inside the innermost loop.
func (c *compiler) unwind(at syntax.Node, toLoop, keep bool, then func(loop *block)) {
	inner, handler := c.block, c.handler
	if inner != nil && c.lastLine != c.line {
		c.mark(pass) // so that the line runs, before those that it leaves
	}
	for c.block != nil && (!toLoop || c.block.next == nil) {
		b := c.block
		if b.sealed {
			syntax.Fail(at, "'break', 'continue' and 'return' cannot appear in an except* block")
		}
		c.block, c.handler = b.outer, b.handler
		if b.exit != nil {
			b.exit(keep)
		}
	}
	then(c.block)
	c.block, c.handler = inner, handler
}

// raiseUnder brings up the operand beneath a value that is to be kept.
func (c *compiler) raiseUnder(keep bool) {
	if keep {
		c.emit(Swap, 2)
	}
}

// drop is the exit of a block that has one operand on the stack.
func (c *compiler) drop(keep bool) {
	c.raiseUnder(keep)
	c.emit(Pop, 0)
}
