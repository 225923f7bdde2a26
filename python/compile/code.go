// Package compile turns a Python program into code for a stack machine.
//
// The machine is much like that of CPython 3.11 and later. A frame has
//
//   - slots, for its parameters, its other locals and its free variables. The slot
//     of a variable that an inner function uses holds a cell;
//   - a stack of operands, whose depth before each instruction is known;
//   - in a class body, a namespace.
//
// A table, not a stack of blocks, says where an exception goes. Comprehensions
// other than generator expressions run in the frame that contains them.
//
// A program means the same in every [Dialect]. The dialect decides the shape of
// loops, the names in a listing, and above all the check points: the places
// where that version of CPython lets another thread take the GIL.
package compile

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

// A Kind is what running some code does.
type Kind uint8

// The kinds of code.
const (
	Module Kind = iota
	ClassBody
	Function
	Generator
	Coroutine
	AsyncGenerator
)

// Code is a compiled module, class body or function. It never changes, so runs may share it.
type Code struct {
	Name, QualifiedName string
	File                string
	Line                int // of the def or class
	Kind                Kind
	Dialect             Dialect
	// Doc is the docstring, or nil.
	Doc Constant

	// The first slots are the parameters: Positional of them, which include the
	// PositionalOnly, then the KeywordOnly, then *args, and then **kwargs.
	Positional, PositionalOnly, KeywordOnly int
	VarArgs, VarKeywords                    bool

	// Locals names every slot. A comprehension's variables have slots of their
	// own, so a name may occur twice. A name that starts with "." is the compiler's.
	Locals []string
	// Cells lists the slots that get a new cell when a frame starts. It holds
	// the argument if the slot is a parameter's, and is otherwise empty.
	Cells []int
	// Captures lists the slots of the enclosing frame whose cells MakeFunction
	// keeps. They fill the last slots of this code's frames, in order.
	Captures []int

	Instructions []Instruction
	Constants    []Constant
	Names        []string   // of globals, attributes and modules
	Keywords     [][]string // of calls; the first is empty
	Handlers     []Handler
	MaxStack     int
}

// A Constant is nil for None, or a bool, int64, *big.Int (only past 64 bits),
// float64, string, Bytes, Ellipsis, Tuple or *Code.
type Constant any

// The constants that Go has no type for.
type (
	// Bytes is b"...".
	Bytes string
	// Ellipsis is "...".
	Ellipsis struct{}
	// A Tuple has only constants.
	Tuple []Constant
)

// An Instruction is one step of the machine. All of a Code's can be reached.
type Instruction struct {
	Op    Opcode
	Check Check
	// Unbound says that the slot which LoadFast reads may have no value.
	Unbound  bool
	role     role
	Arg, Aux int32
	Line     int32
	// Depth is the number of operands on the stack before the instruction.
	Depth int32
	// Handler is an index into Code.Handlers, or NoHandler.
	Handler int32
}

// NoHandler marks an instruction whose exceptions leave the frame.
const NoHandler = -1

// A Handler catches an exception: the machine cuts the stack to Depth, pushes
// the exception, and goes on at Target.
type Handler struct{ Target, Depth int32 }

// A Check says whether the interpreter, after an instruction, counts a tick
// (2.7) or looks for a request to drop the GIL (3.x).
type Check uint8

// The checks.
const (
	Never Check = iota
	Always
	// IfJumped and IfNotJumped are for the two ways out of a conditional jump.
	IfJumped
	IfNotJumped
	// IfNotBool is for a conditional jump, either way, on anything but True or False.
	IfNotBool
	// IfNative is for a call, that of __enter__ too, to anything but a Python function or a
	// method made of one. Nor is there a check after len, isinstance, type(x)
	// or list.append(x), which have instructions of their own once the interpreter has warmed up.
	IfNative
)
