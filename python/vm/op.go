package vm

import (
	"unsafe"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// Value is a Python value.
type Value = object.Value

// A register is the offset in bytes of a value in a frame.
type register int32

const registerSize = object.ValueSize

// registers are those of one frame: its locals, a home for each place on the
// operand stack, and then constants and spares. Lowering keeps every offset within them.
type registers struct{ base unsafe.Pointer }

func (r registers) at(offset register) *Value { return (*Value)(unsafe.Add(r.base, offset)) }

func (r registers) slice(offset register, n int) []Value { return unsafe.Slice(r.at(offset), n) }

// An op is an instruction of the register machine. It stands for one or more of the stack machine's.
// Unless its opcode says otherwise, it reads b and c, and writes a.
type op struct {
	// fast is what the quick loop does with it, and code what it means.
	fast, code opcode
	check      compile.Check
	// sense is the outcome on which a conditional op jumps.
	sense   bool
	a, b, c register
	cost    object.Fuel

	// The cache of an op that finds something by name. For opConstant, k is the constant.
	k       Value
	address *Value
	shape   *object.Shape

	site *site
}

const opSize = register(unsafe.Sizeof(op{}))

// plus returns the op some bytes further on.
func (ip *op) plus(offset register) *op { return (*op)(unsafe.Add(unsafe.Pointer(ip), offset)) }

// A site is what an op needs only on its slow paths.
type site struct {
	*compile.Instruction // the chief one that the op stands for
	pc                   int32
	name                 string
	keywords             []string
	// swapped says that b and c of a comparison have changed places, and checked that a check point follows it.
	swapped, checked bool
	filled           bool
	places           []place
	// trap is set while the op must tell the open reads of that name.
	trap *sharedName
}

type opcode uint8

const (
	// opSlow sends the quick loop to Thread.perform.
	opSlow opcode = iota
	// opGuard, without a GIL, sends the next op to Thread.step unless the thread owns what that uses.
	opGuard

	opNop
	opMove
	opConstant
	opBound // fails unless b has a value
	opLoadGlobal
	opStoreGlobal // of b
	opLoadCell
	opStoreCell // puts c in the cell b
	opLoadAttr
	opStoreAttr  // b.name = a
	opLoadMethod // fills a, and the register after it
	opLoadItem
	opStoreItem // b[c] = a
	opAppend    // appends c to the list b
	opUnpackTwo // a, c = b
	opAdd
	opSubtract
	opMultiply
	opDivide
	opFloorDivide
	opModulo
	opAnd
	opXor
	opShiftRight
	opBinary
	opCompare
	opUnary
	opDrop // the iterator b, of a loop that is left early

	// A jump goes a bytes further on.
	opJump
	opJumpTruth
	opJumpLess
	opJumpLessEqual
	opJumpEqual
	opJumpIs
	opJumpIn
	// opLoop is a jump to an opForIter, which jumps by c when the iterator b is at its end.
	opLoop
	opForIter

	// A call has its function in b, and then c arguments. Of a method's, the first may be absent.
	opCall
	opReturn
	opYield
	opDelegate // yield from, or await
	// opStack runs its instruction on the homes of the operand stack, which end before b.
	opStack

	// These are what the ops that find something by name become, once their caches are filled.
	opLoadSlot       // c is the index
	opLoadInherited  // from an instance's class
	opLoadOwned      // from the class or module k
	opLoadProperty   // whose getter is k
	opStoreSlot      // c is the index
	opAddSlot        // k is the longer shape
	opInstanceMethod // k is the method
	opNativeMethod   // likewise, for objects with the Go type of that at the address
	opTypedMethod    // likewise, for objects of the type that has it
	opOwnedFunction  // of the class or module k

	// These are common kinds of opStack.
	opMake // see makesOne
	opUnpack

	lastOpcode opcode = 1<<6 - 1
)
