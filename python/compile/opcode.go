package compile

// An Opcode is what an instruction does.
type Opcode uint8

// The opcodes. Each has a picture of the stack before and after it, with the top
// on the right. Arg is in <>, and Aux follows it. A target is the index of an instruction.
const (
	// Nop stands for an instruction of CPython's that this machine has no use for,
	// such as RESUME or SETUP_LOOP. It may be a check point.
	Nop  Opcode = iota //          - Nop -
	Pop                //          x Pop -
	Copy               //      x ... Copy<n> x ... x      1 is the top
	Swap               //    x ... y Swap<n> y ... x

	LoadConst    //     - LoadConst<constant> x
	LoadFast     //     - LoadFast<slot> x                of a cell's slot, the cell itself
	StoreFast    //     x StoreFast<slot> -
	DeleteFast   //     - DeleteFast<slot> -              fails if there is no value
	MakeCell     //     - MakeCell<slot> -                a new empty cell, for a comprehension
	LoadDeref    //     - LoadDeref<slot> x
	StoreDeref   //     x StoreDeref<slot> -
	DeleteDeref  //     - DeleteDeref<slot> -
	LoadGlobal   //     - LoadGlobal<name> x              or else a builtin; a module's own code uses these too
	StoreGlobal  //     x StoreGlobal<name> -
	DeleteGlobal //     - DeleteGlobal<name> -
	LoadName     //     - LoadName<name> x                from a class body's namespace, or else as LoadGlobal
	StoreName    //     x StoreName<name> -
	DeleteName   //     - DeleteName<name> -
	LoadAttr     //     x LoadAttr<name> x.name
	StoreAttr    //   v x StoreAttr<name> -
	DeleteAttr   //     x DeleteAttr<name> -
	LoadItem     //   x i LoadItem x[i]
	StoreItem    // v x i StoreItem -
	DeleteItem   //   x i DeleteItem -

	Unary   //   x Unary<Operator> z
	Binary  // x y Binary<Operator> z
	InPlace // x y InPlace<Operator> z
	Compare // x y Compare<Operator> z

	BuildTuple  //         x1 ... xn BuildTuple<n> tuple
	BuildList   //         x1 ... xn BuildList<n> list
	BuildSet    //         x1 ... xn BuildSet<n> set
	BuildDict   //   k1 v1 ... kn vn BuildDict<n> dict
	BuildSlice  // start stop [step] BuildSlice<2 or 3> slice
	BuildString //         s1 ... sn BuildString<n> string
	Format      //          x [spec] Format<0, 's', 'r' or 'a'><1 with a spec> string
	ListAppend  //        list ... x ListAppend<n> list ...    the list is the nth from the top afterwards
	SetAdd      //         set ... x SetAdd<n> set ...
	DictAdd     //      dict ... k v DictAdd<n> dict ...
	ListExtend  //     list iterable ListExtend list
	SetUpdate   //      set iterable SetUpdate set
	DictUpdate  //      dict mapping DictUpdate dict
	DictMerge   //  f args dict more DictMerge f args dict     a repeated key is an error in the call of f
	Unpack      //          iterable Unpack<n> xn ... x1
	UnpackStar  //          iterable UnpackStar<m><n> yn ... y1 list xm ... x1

	Jump        //        - Jump<target> -
	JumpIfFalse //        x JumpIfFalse<target> -
	JumpIfTrue  //        x JumpIfTrue<target> -
	GetIter     // iterable GetIter iterator
	ForIter     // iterator ForIter<target> iterator x         at the end it pops the iterator, and jumps

	// In a call, Code.Keywords[Aux] names the last of the n arguments.
	Call         //             f x1 ... xn Call<n><keywords> z
	LoadMethod   //                       x LoadMethod<name> f self    or x.name, and a mark for no self
	CallMethod   //        f self x1 ... xn CallMethod<n><keywords> z
	CallStar     //       f iterable [dict] CallStar<1 with a dict> z
	MakeFunction // [defaults] [kwdefaults] MakeFunction<constant><HasDefaults | HasKeywordDefaults> f
	// BuildClass pushes __build_class__(body, name, *bases, **keywords). The body
	// returns None, or the cell of __class__ for it to fill.
	BuildClass // - BuildClass f
	Return     // x Return -

	Yield        //        x Yield sent
	YieldFrom    //        x YieldFrom result       x is any iterable
	Await        //        x Await result
	GetAsyncIter // iterable GetAsyncIter iterator
	GetAsyncNext // iterator GetAsyncNext iterator awaitable
	EndAsyncFor  // iterator exception EndAsyncFor -    raises again unless it is StopAsyncIteration

	Raise   // [exception [cause]] Raise<0, 1 or 2> -
	Reraise //           exception Reraise -        adds nothing to the traceback or the context
	// PushExcept makes an exception the one being handled, and PopExcept restores the earlier one, or None.
	PushExcept     //               exception PushExcept earlier exception
	PopExcept      //                 earlier PopExcept -
	MatchException //         exception class MatchException exception bool
	EnterWith      //                 manager EnterWith<1 if async> exit entered    exit is bound
	ExitWith       //  exit earlier exception ExitWith exit earlier exception exit(type, exception, traceback)

	Import     //      - Import<name><1 for the module itself, 0 for its top package> module
	ImportFrom // module ImportFrom<name> module x

	CallIntrinsic // x1 ... xn CallIntrinsic<Intrinsic><n> z
)

// The bits of MakeFunction's Aux.
const (
	HasDefaults        = 1 << iota // a tuple
	HasKeywordDefaults             // a dict
)

// An Operator is the argument of Unary, Binary, InPlace or Compare.
type Operator int32

// The operators.
const (
	Add Operator = iota
	Subtract
	Multiply
	Divide
	FloorDivide
	Modulo
	Power
	MatrixMultiply
	ShiftLeft
	ShiftRight
	And
	Or
	Xor

	Less
	LessEqual
	Equal
	NotEqual
	Greater
	GreaterEqual
	Is
	IsNot
	In
	NotIn

	Negative
	Positive
	Invert
	Not
)

// An Intrinsic is a rare operation, which CallIntrinsic calls.
type Intrinsic int32

// The intrinsics, with their arguments and results.
const (
	ImportStar     Intrinsic = iota // (module) None
	ListToTuple                     // (list) tuple
	AssertionError                  // () the class, whatever the global of that name is
	Length                          // (x) len(x)
	IsSequence                      // (x) whether a sequence pattern can match: not for str or bytes
	IsMapping                       // (x) whether a mapping pattern can match
	// MatchKeys (mapping, tuple of keys) gives a tuple of their values, or None if one is missing.
	MatchKeys
	// MatchClass (x, class, number of positional patterns, tuple of attribute names)
	// gives a tuple of the values to match, or None.
	MatchClass
	// SplitGroup (exception or None, class) gives the tuple (rest, match) for an except*
	// clause. Either may be None. A match is always a group, and becomes the exception being handled.
	SplitGroup
	// MergeGroups (caught exception, list of those raised by the clauses and then
	// the rest, which may be None) gives what leaves a try with except*, or None.
	MergeGroups
)

// IsJump reports whether Arg is a target.
func (op Opcode) IsJump() bool {
	return op == Jump || op == JumpIfFalse || op == JumpIfTrue || op == ForIter
}

// FallsThrough reports whether the next instruction can follow.
func (op Opcode) FallsThrough() bool {
	return op != Jump && op != Return && op != Raise && op != Reraise
}

// Effect returns by how much an instruction deepens the stack, when it jumps or when it does not.
func (in *Instruction) Effect(jumps bool) int32 {
	switch in.Op {
	case Nop, Swap, DeleteFast, MakeCell, DeleteDeref, DeleteGlobal, DeleteName, LoadAttr, Unary, Jump, GetIter,
		Yield, YieldFrom, Await, GetAsyncIter, MatchException:
		return 0
	case Copy, LoadConst, LoadFast, LoadDeref, LoadGlobal, LoadName, LoadMethod, BuildClass, GetAsyncNext,
		PushExcept, EnterWith, ExitWith, Import, ImportFrom:
		return 1
	case Pop, StoreFast, StoreDeref, StoreGlobal, StoreName, DeleteAttr, LoadItem, Binary, InPlace, Compare,
		ListAppend, SetAdd, ListExtend, SetUpdate, DictUpdate, DictMerge, JumpIfFalse, JumpIfTrue, Return,
		Reraise, PopExcept:
		return -1
	case StoreAttr, DeleteItem, DictAdd, EndAsyncFor:
		return -2
	case StoreItem:
		return -3
	case BuildTuple, BuildList, BuildSet, BuildSlice, BuildString:
		return 1 - in.Arg
	case BuildDict:
		return 1 - 2*in.Arg
	case Format:
		return -in.Aux
	case Unpack:
		return in.Arg - 1
	case UnpackStar:
		return in.Arg + in.Aux
	case ForIter:
		if jumps {
			return -1
		}
		return 1
	case Call, Raise:
		return -in.Arg
	case CallMethod, CallStar:
		return -in.Arg - 1
	case MakeFunction:
		return 1 - in.Aux&HasDefaults - in.Aux&HasKeywordDefaults/HasKeywordDefaults
	case CallIntrinsic:
		return 1 - in.Aux
	}
	panic("compile: an opcode has no stack effect")
}
