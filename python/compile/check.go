package compile

// A role says which of CPython's instructions one of ours stands for, where the opcode does not.
type role uint8

const (
	plain role = iota
	// hidden has no instruction of its own in CPython, and is no check point.
	hidden
	resume // the start of a frame, and its return from a yield
	pass
	setupLoop
	setupExcept
	setupFinally
	popBlock
	endFinally
	// Until 3.11 a comprehension is a function, which is made and called.
	makeComprehension
	enterComprehension
	leaveComprehension
	globalConstant // True and False are globals in 2.7
	breakLoop
	continueLoop
	absolute      // a jump that took over the target of another
	orPop         // the jump of "and", "or" and a < b < c, which keeps its operand
	exceptClauses // the handler that they make up
	matchException
	leaveHandler // 3.12 moves handlers to the end of the code, so this jump goes backward
	moduleName   // a global that a module's own code reaches by name, as a class body would
	plainMethod  // a method that CPython loads as any other attribute
	callee       // a local that is loaded to be called
	implicitNone // what a body returns at its end
	exitCall     // the call of a with statement's __exit__
)

// check says whether the dialect's interpreter looks at the GIL after an instruction.
// next is the instruction that the check would come before, or nil if that is not known.
func (d Dialect) check(in, next *Instruction, backward bool) Check {
	switch {
	case in.role == hidden:
		return Never
	case d >= Python311:
		return d.checkSince311(in, backward)
	case d != Python27 && next != nil && next.defersCheck():
		return Never
	case d == Python310:
		return check310(in, backward)
	}
	return d.checkUntil39(in, backward)
}

// defersCheck reports whether 3.9 and 3.10 skip the check before an instruction,
// so that a signal cannot come between taking a resource and the try that frees it.
func (in *Instruction) defersCheck() bool {
	return in.role == setupExcept || in.role == setupFinally || in.Op == EnterWith
}

// checkUntil39 has a check after everything but a small set of fast instructions.
func (d Dialect) checkUntil39(in *Instruction, backward bool) Check {
	switch in.Op {
	case Nop:
		return when(in.role != pass, Always)
	case LoadConst:
		return when(in.role == globalConstant, Always)
	case LoadFast, StoreFast, Pop, Copy, Swap, MakeCell, Return, Raise, Reraise, Yield:
		return Never
	case Compare:
		return when(d == Python27 || Operator(in.Arg) < Is, Always)
	case Jump:
		return when(backward || in.role != plain, Always)
	case JumpIfFalse, JumpIfTrue:
		return IfNotBool
	default:
		return Always
	}
}

// check310 has checks where a frame or a handler starts, after calls, and at most jumps that are taken.
func check310(in *Instruction, backward bool) Check {
	switch in.Op {
	case Nop:
		return when(in.role == resume || in.role == enterComprehension || in.role == leaveComprehension, Always)
	case Call, CallMethod, CallStar, PushExcept:
		return Always
	case Jump:
		return when(backward, Always)
	case JumpIfFalse, JumpIfTrue:
		return when(in.role != orPop && in.role != matchException, IfJumped)
	default:
		return Never
	}
}

// checkSince311 has checks where a frame starts, at backward jumps, and after calls into C.
func (d Dialect) checkSince311(in *Instruction, backward bool) Check {
	switch in.Op {
	case Nop:
		return when(in.role == resume || in.role == enterComprehension, Always)
	case Call, CallMethod:
		if in.role == exitCall && d <= Python313 { // even an __exit__ in Python is called through C
			return Always
		}
		return IfNative
	case CallStar:
		if d == Python311 {
			return Always
		}
		return IfNative
	case EnterWith: // an ordinary call from 3.14, whose check 3.15 leaves out
		return when(d == Python314, IfNative)
	case Jump:
		return when(backward || in.role == leaveHandler, Always)
	case JumpIfFalse, JumpIfTrue:
		return when(backward, IfJumped)
	default:
		return Never
	}
}

func when(condition bool, check Check) Check {
	if condition {
		return check
	}
	return Never
}
