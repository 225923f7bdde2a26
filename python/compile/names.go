package compile

import (
	"math/bits"
	"strconv"
	"strings"
)

// A history gives the names of an instruction, each from the dialect that brought it in.
// Several names are several instructions. An empty one is none.
type history map[Dialect]string

func (h history) in(d Dialect) string {
	for ; d > Python27; d-- {
		if name, ok := h[d]; ok {
			return name
		}
	}
	return h[Python27]
}

// always is for a name that has not changed. A feature that 2.7 lacks has the first names that it had.
func always(name string) history { return history{Python27: name} }

var opcodeNames = map[Opcode]history{
	Pop:          always("POP_TOP"),
	DeleteFast:   always("DELETE_FAST"),
	LoadDeref:    always("LOAD_DEREF"),
	StoreDeref:   always("STORE_DEREF"),
	DeleteDeref:  always("DELETE_DEREF"),
	LoadGlobal:   always("LOAD_GLOBAL"),
	StoreGlobal:  always("STORE_GLOBAL"),
	DeleteGlobal: always("DELETE_GLOBAL"),
	LoadName:     always("LOAD_NAME"),
	StoreName:    always("STORE_NAME"),
	DeleteName:   always("DELETE_NAME"),
	LoadAttr:     always("LOAD_ATTR"),
	StoreAttr:    always("STORE_ATTR"),
	DeleteAttr:   always("DELETE_ATTR"),
	LoadItem:     {Python27: "BINARY_SUBSCR", Python314: "BINARY_OP"},
	StoreItem:    always("STORE_SUBSCR"),
	DeleteItem:   always("DELETE_SUBSCR"),

	BuildTuple:  always("BUILD_TUPLE"),
	BuildList:   always("BUILD_LIST"),
	BuildSet:    always("BUILD_SET"),
	BuildDict:   always("BUILD_MAP"),
	BuildSlice:  always("BUILD_SLICE"),
	BuildString: always("BUILD_STRING"),
	Format:      {Python27: "FORMAT_VALUE", Python313: "FORMAT_SIMPLE"},
	ListAppend:  always("LIST_APPEND"),
	SetAdd:      always("SET_ADD"),
	DictAdd:     always("MAP_ADD"),
	ListExtend:  always("LIST_EXTEND"),
	SetUpdate:   always("SET_UPDATE"),
	DictUpdate:  always("DICT_UPDATE"),
	DictMerge:   always("DICT_MERGE"),
	Unpack:      always("UNPACK_SEQUENCE"),
	UnpackStar:  always("UNPACK_EX"),

	GetIter:    always("GET_ITER"),
	ForIter:    always("FOR_ITER"),
	LoadMethod: {Python27: "LOAD_METHOD", Python312: "LOAD_ATTR"},
	CallStar:   {Python27: "CALL_FUNCTION_VAR", Python39: "CALL_FUNCTION_EX"},
	MakeFunction: {
		Python27: "LOAD_CONST MAKE_FUNCTION", Python39: "LOAD_CONST LOAD_CONST MAKE_FUNCTION", Python311: "LOAD_CONST MAKE_FUNCTION",
	},
	BuildClass: {Python27: "BUILD_CLASS", Python39: "LOAD_BUILD_CLASS"},

	Yield:        always("YIELD_VALUE"),
	YieldFrom:    {Python27: "GET_YIELD_FROM_ITER LOAD_CONST YIELD_FROM", Python311: "GET_YIELD_FROM_ITER LOAD_CONST SEND"},
	Await:        {Python27: "GET_AWAITABLE LOAD_CONST YIELD_FROM", Python311: "GET_AWAITABLE LOAD_CONST SEND"},
	GetAsyncIter: always("GET_AITER"),
	GetAsyncNext: always("GET_ANEXT"),
	EndAsyncFor:  always("END_ASYNC_FOR"),

	Raise:          always("RAISE_VARARGS"),
	Reraise:        {Python27: "END_FINALLY", Python39: "RERAISE"},
	PushExcept:     {Python27: "DUP_TOP", Python311: "PUSH_EXC_INFO"},
	PopExcept:      always("POP_EXCEPT"),
	MatchException: {Python27: "COMPARE_OP", Python311: "CHECK_EXC_MATCH"},
	EnterWith:      {Python27: "SETUP_WITH", Python311: "BEFORE_WITH", Python314: "COPY LOAD_SPECIAL SWAP SWAP LOAD_SPECIAL CALL"},
	ExitWith:       {Python27: "WITH_CLEANUP", Python39: "WITH_EXCEPT_START"},

	Import:     {Python27: "LOAD_CONST LOAD_CONST IMPORT_NAME", Python314: "LOAD_SMALL_INT LOAD_CONST IMPORT_NAME"},
	ImportFrom: always("IMPORT_FROM"),
}

var roleNames = map[role]history{
	resume:             {Python311: "RESUME"},
	setupLoop:          always("SETUP_LOOP"),
	setupExcept:        {Python27: "SETUP_EXCEPT", Python39: "SETUP_FINALLY"},
	setupFinally:       always("SETUP_FINALLY"),
	popBlock:           always("POP_BLOCK"),
	endFinally:         always("END_FINALLY"),
	makeComprehension:  opcodeNames[MakeFunction],
	enterComprehension: {Python27: "CALL_FUNCTION", Python311: "CALL"},
	leaveComprehension: always("RETURN_VALUE"),
	plainMethod:        always("LOAD_ATTR"),
}

var intrinsicNames = map[Intrinsic]history{
	ImportStar:     {Python27: "IMPORT_STAR", Python312: "CALL_INTRINSIC_1"},
	ListToTuple:    {Python27: "LIST_TO_TUPLE", Python312: "CALL_INTRINSIC_1"},
	AssertionError: {Python27: "LOAD_GLOBAL", Python39: "LOAD_ASSERTION_ERROR", Python314: "LOAD_COMMON_CONSTANT"},
	Length:         always("GET_LEN"),
	IsSequence:     always("MATCH_SEQUENCE"),
	IsMapping:      always("MATCH_MAPPING"),
	MatchKeys:      always("MATCH_KEYS"),
	MatchClass:     always("MATCH_CLASS"),
	SplitGroup:     always("CHECK_EG_MATCH"),
	MergeGroups:    {Python27: "PREP_RERAISE_STAR", Python312: "CALL_INTRINSIC_2"},
}

func (d Dialect) name(in *Instruction) string {
	switch {
	case roleNames[in.role] != nil:
		return roleNames[in.role].in(d)
	case in.role == moduleName:
		return strings.Replace(opcodeNames[in.Op].in(d), "GLOBAL", "NAME", 1)
	case in.Op == MakeFunction && d >= Python313:
		return opcodeNames[in.Op].in(d) + strings.Repeat(" SET_FUNCTION_ATTRIBUTE", bits.OnesCount32(uint32(in.Aux)))
	case in.Op == CallIntrinsic:
		return intrinsicNames[Intrinsic(in.Arg)].in(d)
	case in.Op == Format && d >= Python313:
		name := []string{"FORMAT_SIMPLE", "FORMAT_WITH_SPEC"}[in.Aux]
		if in.Arg != 0 {
			return "CONVERT_VALUE " + name
		}
		return name
	}
	return opcodeNames[in.Op].in(d)
}

var operatorNames = map[Operator]string{
	Add: "ADD", Subtract: "SUBTRACT", Multiply: "MULTIPLY", Divide: "TRUE_DIVIDE", FloorDivide: "FLOOR_DIVIDE", Modulo: "MODULO",
	Power: "POWER", MatrixMultiply: "MATRIX_MULTIPLY", ShiftLeft: "LSHIFT", ShiftRight: "RSHIFT", And: "AND", Or: "OR", Xor: "XOR",
	Negative: "NEGATIVE", Positive: "POSITIVE", Invert: "INVERT", Not: "NOT",
}

func (d Dialect) operatorName(op Opcode, operator Operator) (name, arg string) {
	switch {
	case operator == Positive && d >= Python312:
		return "CALL_INTRINSIC_1", "INTRINSIC_UNARY_POSITIVE"
	case operator == Not && d >= Python313:
		return "TO_BOOL UNARY_NOT", ""
	case op == Unary:
		return "UNARY_" + operatorNames[operator], ""
	case op == Compare && (d == Python27 || operator < Is):
		return "COMPARE_OP", operator.Symbol()
	case op == Compare && operator < In:
		return "IS_OP", operator.Symbol()
	case op == Compare:
		return "CONTAINS_OP", operator.Symbol()
	case op == InPlace && d >= Python311:
		return "BINARY_OP", operator.Symbol() + "="
	case d >= Python311:
		return "BINARY_OP", operator.Symbol()
	case op == InPlace:
		return "INPLACE_" + operatorNames[operator], ""
	}
	return "BINARY_" + operatorNames[operator], ""
}

func (d Dialect) shuffleName(in *Instruction) (name, arg string) {
	switch {
	case d >= Python311 && in.Op == Copy:
		return "COPY", strconv.Itoa(int(in.Arg))
	case d >= Python311:
		return "SWAP", strconv.Itoa(int(in.Arg))
	case in.Op == Swap && in.Arg == 2:
		return "ROT_TWO", ""
	case in.Op == Swap:
		return "ROT_THREE", ""
	case in.Arg == 1:
		return "DUP_TOP", ""
	}
	return history{Python27: "DUP_TOPX", Python39: "DUP_TOP_TWO"}.in(d), ""
}

func (d Dialect) jumpName(r role, backward bool) string {
	switch {
	case r == breakLoop && d == Python27:
		return "BREAK_LOOP"
	case backward && d >= Python311 || r == leaveHandler:
		return "JUMP_BACKWARD"
	case backward || r != plain && d <= Python39:
		return "JUMP_ABSOLUTE"
	}
	return "JUMP_FORWARD"
}
