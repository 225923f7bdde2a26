package bytecode

import (
	"strconv"
	"strings"
)

// A Dialect is the version of CPython whose compiler and check points apply.
type Dialect uint8

// The dialects.
const (
	Python27 Dialect = iota
	Python39
	Python310
	Python311
	Python312
	Python313
	Python314
	Python315
)

// An Instruction is one line of what the dis module prints for the statement
// within a function, before the interpreter has specialised it.
type Instruction struct {
	Op, Arg string
	// Checks says whether the interpreter, after this instruction, counts a tick
	// (2.7) or looks for a request to drop the GIL (3.x).
	Checks bool

	action   action
	names    []string
	operator string
	number   int64
}

type action uint8

const (
	loadConstant action = iota
	loadLocal
	storeLocal
	loadGlobal
	storeGlobal
	unary
	binary
)

// String gives the instruction as dis does, such as "LOAD_FAST x".
func (in Instruction) String() string { return strings.TrimSpace(in.Op + " " + in.Arg) }

// Compile returns the statement's instructions. Names that are not local are globals.
func (s *Statement) Compile(dialect Dialect, isLocal func(name string) bool) ([]Instruction, error) {
	c := compiler{dialect: dialect, isLocal: isLocal, code: make([]Instruction, 0, len(s.tokens)+1)}
	if s.Operator != "" {
		c.load(s.Target)
	}
	if err := c.expression(s.value); err != nil {
		return nil, err
	}
	if s.Operator != "" {
		c.binary(s.Operator, true)
	}
	c.store(s.Target)
	return c.code, nil
}

type compiler struct {
	dialect Dialect
	isLocal func(string) bool
	code    []Instruction
	// constants counts the constants on top of the stack that may yet be folded.
	constants int
}

func (c *compiler) emit(in Instruction) {
	// Before 3.10 an instruction goes straight on to the next only if it is in a
	// small fast set. Since then only calls and jumps are check points.
	fast := in.action == loadConstant || in.action == loadLocal || in.action == storeLocal
	in.Checks = c.dialect <= Python39 && !fast
	c.code = append(c.code, in)
	if c.constants++; in.action != loadConstant {
		c.constants = 0
	}
}

func (c *compiler) constant(number int64) {
	op := "LOAD_CONST"
	switch {
	case c.dialect >= Python314 && 0 <= number && number < 256:
		op = "LOAD_SMALL_INT"
	case c.dialect >= Python315 && number == -1:
		op = "LOAD_COMMON_CONSTANT"
	}
	c.emit(Instruction{Op: op, Arg: strconv.FormatInt(number, 10), action: loadConstant, number: number})
}

func (c *compiler) load(name string) {
	if !c.isLocal(name) {
		c.emit(Instruction{Op: "LOAD_GLOBAL", Arg: name, action: loadGlobal})
		return
	}
	op := "LOAD_FAST"
	if c.dialect >= Python314 {
		op = "LOAD_FAST_BORROW"
	}
	// From 3.13, two loads of locals in a row are one instruction.
	if last := len(c.code) - 1; c.dialect >= Python313 && last >= 0 && c.code[last].Op == op {
		first := c.code[last].Arg
		c.code[last] = Instruction{Op: op + "_" + op, Arg: first + ", " + name, action: loadLocal, names: []string{first, name}}
		return
	}
	c.emit(Instruction{Op: op, Arg: name, action: loadLocal, names: []string{name}})
}

func (c *compiler) store(name string) {
	if !c.isLocal(name) {
		c.emit(Instruction{Op: "STORE_GLOBAL", Arg: name, action: storeGlobal})
		return
	}
	// A variable must own its value, so in "z = x" the reference is not borrowed.
	if last := &c.code[len(c.code)-1]; last.action == loadLocal {
		last.Op = "LOAD_FAST"
	}
	c.emit(Instruction{Op: "STORE_FAST", Arg: name, action: storeLocal})
}

func (c *compiler) expression(e *expression) error {
	switch {
	case e.name != "":
		c.load(e.name)
		return nil
	case e.operator == "":
		c.constant(e.number)
		return nil
	case e.signed:
		c.constant(-e.right.number)
		return nil
	case e.left != nil:
		if err := c.expression(e.left); err != nil {
			return err
		}
	}
	if err := c.expression(e.right); err != nil {
		return err
	}
	top := c.code[len(c.code)-1]
	// 2.7 leaves +n and -(0) alone, in case they are floats.
	unfolded := c.dialect == Python27 && (e.operator == "+" || e.operator == "-" && top.number == 0)
	switch {
	case e.left != nil && c.constants >= 2:
		result, err := operate(c.code[len(c.code)-2].number, e.operator, top.number)
		c.fold(2, result)
		return err
	case e.left != nil:
		c.binary(e.operator, false)
	case c.constants >= 1 && !unfolded:
		result, err := operateUnary(e.operator, top.number)
		c.fold(1, result)
		return err
	default:
		c.unary(e.operator)
	}
	return nil
}

// fold replaces constant operands with their result.
func (c *compiler) fold(operands int, result int64) {
	c.code = c.code[:len(c.code)-operands]
	c.constants -= operands
	if c.dialect == Python27 {
		c.constants = 0 // its peephole pass forgets earlier constants, so 1 + 2 * 3 still adds
	}
	c.constant(result)
}

func (c *compiler) unary(operator string) {
	in := Instruction{action: unary, operator: operator}
	in.Op = map[string]string{"-": "UNARY_NEGATIVE", "+": "UNARY_POSITIVE", "~": "UNARY_INVERT"}[operator]
	if operator == "+" && c.dialect >= Python312 {
		in.Op, in.Arg = "CALL_INTRINSIC_1", "INTRINSIC_UNARY_POSITIVE"
	}
	c.emit(in)
}

func (c *compiler) binary(operator string, inPlace bool) {
	name := map[string]string{
		"+": "ADD", "-": "SUBTRACT", "*": "MULTIPLY", "//": "FLOOR_DIVIDE", "%": "MODULO",
		"&": "AND", "|": "OR", "^": "XOR", "<<": "LSHIFT", ">>": "RSHIFT",
	}[operator]
	in := Instruction{Op: "BINARY_" + name, action: binary, operator: operator}
	switch modern := c.dialect >= Python311; {
	case modern && inPlace:
		in.Op, in.Arg = "BINARY_OP", operator+"="
	case modern:
		in.Op, in.Arg = "BINARY_OP", operator
	case inPlace:
		in.Op = "INPLACE_" + name
	}
	c.emit(in)
}
